CREATE TABLE "toll" (
  "gk_toll" BIGINT NOT NULL,
  "kind" VARCHAR(2),
  "qty" SMALLINT,
  "axles" INTEGER,
  "paid" INTEGER,
  "visits" NUMERIC(6,3),
  "index" DOUBLE PRECISION,
  PRIMARY KEY ("gk_toll")
);
