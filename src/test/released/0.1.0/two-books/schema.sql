CREATE TABLE "r" (
  "gk_r" BIGINT NOT NULL,
  "n" SMALLINT,
  "url" VARCHAR(11),
  PRIMARY KEY ("gk_r")
);

CREATE TABLE "pair" (
  "gk_pair" BIGINT NOT NULL,
  "m" SMALLINT,
  PRIMARY KEY ("gk_pair")
);

CREATE TABLE "v" (
  "gk_pair" BIGINT NOT NULL,
  "gcid_v" INTEGER NOT NULL,
  "v" SMALLINT,
  PRIMARY KEY ("gk_pair", "gcid_v"),
  FOREIGN KEY ("gk_pair") REFERENCES "pair" ("gk_pair")
);
