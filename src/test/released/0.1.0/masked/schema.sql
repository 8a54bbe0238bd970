CREATE TABLE "r" (
  "gk_r" BIGINT NOT NULL,
  "n" SMALLINT,
  "url" VARCHAR(11),
  PRIMARY KEY ("gk_r")
);
