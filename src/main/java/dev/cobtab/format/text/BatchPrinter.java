package dev.cobtab.format.text;

import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;

/** Turns the batches of one table into text. One thread uses it. */
interface BatchPrinter {
    void print(Batch batch, ByteRun out);
}
