package dev.cobtab.job;

import dev.cobtab.io.DataFile;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.record.Framing;
import dev.cobtab.table.Batch;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of a file's tables, a chunk of records at a time. One thread uses it. */
public final class TableBatches implements AutoCloseable {
    private final RecordSource source;
    private final RecordSource.RecordLane lane;
    private final @Nullable Consumer<BadRecord> badRecords;

    private TableBatches(RecordSource source, @Nullable Consumer<BadRecord> badRecords) {
        this.source = source;
        this.badRecords = source.reading().settings().get(RunOptions.ON_ERROR) == OnError.FAIL ? null : badRecords;
        lane = source.newLane();
    }

    static TableBatches of(SourcePlan reading, List<DataFile> files, @Nullable Consumer<BadRecord> badRecords) {
        DetectedFraming format = DetectedFraming.of(reading, files);
        if (badRecords != null) {
            format.requireFit(reading);
        }
        RecordSource source = new RecordSource(reading, files, RunOptions.onError(reading.settings()), format);
        source.startAt(reading.firstKey());
        return new TableBatches(source, badRecords);
    }

    /**
     * Reads some columns of one table from one split. This is for engines that spread a file over machines.
     *
     * @param badRecords takes each bad record; with none, the first is thrown
     */
    public static TableBatches of(
            SourcePlan reading,
            DataFile file,
            Framing framing,
            Split split,
            int table,
            BitSet columns,
            @Nullable Consumer<BadRecord> badRecords) {
        TableBatches batches = new TableBatches(
                new RecordSource(reading, file, RunOptions.onError(reading.settings()), framing, split), badRecords);
        batches.lane.decoder.readOnly(table, columns);
        return batches;
    }

    /**
     * Moves to the next chunk of records, or returns false at the end.
     *
     * @throws CobtabException at a bad record that nothing takes, or if the framing breaks
     */
    public boolean next() {
        if (!lane.take()) {
            return false;
        }
        for (BadRecord bad : lane.decode(Runnable::run).bad()) {
            if (badRecords == null) {
                throw bad.faults().get(0).diagnostic().inputFault();
            }
            badRecords.accept(bad);
        }
        return true;
    }

    /** The current chunk's rows of one table. The batch is reused, so it lasts until {@link #next}. */
    public Batch table(String name) {
        return table(source.reading().tableIndex(name));
    }

    public Batch table(int index) {
        return lane.table(index);
    }

    @Override
    public void close() {
        source.close();
    }
}
