CREATE TABLE "r" (
  "gk_r" BIGINT NOT NULL,
  "t" VARCHAR(4000),
  PRIMARY KEY ("gk_r")
);
