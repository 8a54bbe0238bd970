package dev.cobtab.run;

import dev.cobtab.diagnostic.Fault;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Schema;

/** Hears how a run is going. Calls come one at a time, but from any of its threads. */
public interface Observer {
    Observer SILENT = new Observer() {};

    /** @param total the bytes to read, or -1 if that is not known */
    default void progress(long bytes, long total) {}

    default void note(String text) {}

    /** The record format that the bytes show, where no option gave one. */
    default void judgedFormat(String format) {
        note("record format: " + format);
    }

    /** Each fault of a record or row that is rejected, or kept with a value null, in source order. */
    default void fault(Fault fault) {}

    /** The model that a source's records are read with. */
    default void planned(TableModel model) {}

    /** What the run is about to publish, once nothing else can fail. */
    default void prepared(RunManifest manifest) {}

    /** Each batch of rows as it is written, in source order. It lasts only for the call. */
    default void rows(Schema table, Batch batch) {}

    /** Unless it says so, a run may print rows without ever making batches of them for {@link #rows}. */
    default boolean readsRows() {
        return false;
    }
}
