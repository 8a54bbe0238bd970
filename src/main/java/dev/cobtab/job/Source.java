package dev.cobtab.job;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.normalize.BadRecord;
import dev.cobtab.record.RecordWriter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a run's rows come from: one or more tables, a chunk at a time. */
interface Source extends AutoCloseable {
    /** One thread's way in. */
    interface Lane {
        /** Reads the next chunk, or returns false at the end. Lanes call this one at a time. */
        boolean take();

        /** Decodes the chunk, and says what became of its records. After the end, it acts on a chunk of none. */
        Intake decode(InOrder order);

        Batch table(int index);

        /** The chunk's rows of {@code _unmapped.csv}, or null if this source keeps no such bytes. */
        default @Nullable Batch unmapped() {
            return null;
        }
    }

    /** @param bad the records that were rejected or have values nulled, in order */
    record Intake(int records, int skipped, List<BadRecord> bad) {}

    List<Schema> tables();

    Lane newLane();

    /** The bytes to read, or -1 if that is not known. */
    long size();

    long bytesRead();

    /** What was read, once the run is over. */
    List<Manifest.Input> inputs();

    /** A writer of rejected records in this source's own framing, or null if it has rows rather than records. */
    default @Nullable RecordWriter rejectWriter(OutputStream out) {
        return null;
    }

    /** What to try when most of the first records are bad. */
    default Diagnostic explain(Diagnostic stop) {
        return stop;
    }

    @Override
    void close();
}
