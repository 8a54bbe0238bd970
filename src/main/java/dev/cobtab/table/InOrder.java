package dev.cobtab.table;

/**
 * Runs a piece of one chunk's work after the same piece of all earlier chunks, and never beside it. Every chunk of a
 * run must make the same calls in the same sequence.
 */
public interface InOrder {
    /** For work on one thread, which is in order anyway. */
    InOrder ALONE = Runnable::run;

    void run(Runnable work);
}
