CREATE TABLE "escapes" (
  "gk_escapes" BIGINT NOT NULL,
  "name" VARCHAR(2),
  "qty" INTEGER,
  "tag" VARCHAR(1),
  PRIMARY KEY ("gk_escapes")
);
