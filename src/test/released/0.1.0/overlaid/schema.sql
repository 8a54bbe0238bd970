CREATE TABLE "entry_row" (
  "gk_entry_row" BIGINT NOT NULL,
  "amt" SMALLINT,
  "amt_x" VARCHAR(4),
  "qty" SMALLINT,
  "whole" VARCHAR(6),
  PRIMARY KEY ("gk_entry_row")
);
