package dev.cobtab.format.parquet;

import dev.cobtab.table.ByteRun;

/** A thread's working arrays, which all columns of all tables share. Nothing stays in them from one call to the next. */
final class Scratch {
    /** The most rows that are encoded or decoded at once. */
    static final int ROWS = 4096;

    private static final int LARGEST_KEPT = 1 << 20;
    private static final ThreadLocal<Scratch> OWN = ThreadLocal.withInitial(Scratch::new);

    final long[] numbers = new long[ROWS];
    final long[] levels = new long[ROWS];
    final long[] keys = new long[2 * ROWS];
    final int[] starts = new int[ROWS];
    final int[] lengths = new int[ROWS];
    private ByteRun body = new ByteRun();
    private ByteRun packed = new ByteRun();

    private Scratch() {}

    static Scratch get() {
        return OWN.get();
    }

    /** An empty run for a page's body. */
    ByteRun body() {
        body = emptied(body);
        return body;
    }

    /** An empty run for a page as the file holds it. */
    ByteRun packed() {
        packed = emptied(packed);
        return packed;
    }

    private static ByteRun emptied(ByteRun run) {
        run.setLength(0);
        return run.bytes().length > LARGEST_KEPT ? new ByteRun() : run;
    }
}
