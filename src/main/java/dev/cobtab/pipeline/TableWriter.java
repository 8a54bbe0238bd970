package dev.cobtab.pipeline;

import dev.cobtab.table.Batch;

/** Writes one table from many threads, each through a lane of its own, so that the rows come out in order. */
public interface TableWriter {
    /** The three calls are made once each for every batch. */
    interface Lane {
        /** Does the work that needs no order, such as formatting. */
        void prepare(Batch batch);

        /** Takes the batch's place in the table. Lanes call this one at a time, in the order of their batches. */
        void claim();

        /** Does whatever is left. The batch is still valid. */
        void complete();
    }

    Lane newLane();

    /** Called once all lanes are done. */
    void finish();

    /** Lets go of what is open, whether or not the table was finished. */
    void close();
}
