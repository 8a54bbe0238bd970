CREATE TABLE "blanks" (
  "gk_blanks" BIGINT NOT NULL,
  "half" INTEGER,
  "full" NUMERIC(10,2),
  PRIMARY KEY ("gk_blanks")
);
