package dev.cobtab.job;

import dev.cobtab.diagnostic.Fault;

/** Hears how a run is going. Calls come one at a time, but from any of its threads. */
public interface Listener {
    Listener SILENT = new Listener() {};

    /** @param total the bytes to read, or -1 if that is not known */
    default void progress(long bytes, long total) {}

    /** Something that the user should know, such as the record format that was picked. */
    default void note(String text) {}

    /** Each fault of a record or row that is rejected, or kept with a value null, in source order. */
    default void fault(Fault fault) {}
}
