CREATE TABLE "signs" (
  "gk_signs" BIGINT NOT NULL,
  "amt" SMALLINT,
  PRIMARY KEY ("gk_signs")
);
