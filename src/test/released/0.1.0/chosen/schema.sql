CREATE TABLE "v" (
  "gk_pair" BIGINT NOT NULL,
  "gcid_v" INTEGER NOT NULL,
  "v" SMALLINT,
  PRIMARY KEY ("gk_pair", "gcid_v")
);
