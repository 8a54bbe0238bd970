package dev.cobtab.job;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.format.text.LineWriter;
import dev.cobtab.mapping.decode.UnmappedBytes;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Batch;
import org.jspecify.annotations.Nullable;

/** Writes {@code _unmapped.csv}, which exists only if it has rows. */
final class UnmappedLog implements AutoCloseable {
    static final String FILE = "_unmapped.csv";

    private final @Nullable StagedFolder folder;
    private final String file;
    private @Nullable TableWriter writer;
    private long rows;

    /** @param folder where the file goes; with none, the first unmapped byte stops the run */
    UnmappedLog(@Nullable StagedFolder folder, String file) {
        this.folder = folder;
        this.file = file;
    }

    long rows() {
        return rows;
    }

    Lane newLane() {
        return new Lane();
    }

    private synchronized TableWriter writer(StagedFolder into) {
        if (writer == null) {
            writer = LineWriter.csv(
                    UnmappedBytes.SCHEMA, into.newTarget(file), CsvOptions.PLAIN, FileFormat.Compression.NONE);
        }
        return writer;
    }

    void finish() {
        if (writer != null) {
            writer.finish();
            writer = null;
        }
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
    }

    /** Its three calls are those of a table writer's lane. */
    final class Lane {
        private TableWriter.@Nullable Lane lane;
        private @Nullable Batch batch;

        void prepare(@Nullable Batch found) {
            batch = found == null || found.rows() == 0 ? null : found;
            if (batch != null && folder != null) {
                lane = lane == null ? writer(folder).newLane() : lane;
                lane.prepare(batch);
            }
        }

        void claim() {
            if (batch != null && lane == null) {
                String hex = batch.column(2).text(0);
                throw Diagnostic.of("record " + batch.column(0).text(0) + " has data that no column holds, at offset "
                                + batch.column(1).text(0) + ": " + Words.quote(hex))
                        .help("pass --report DIR to keep such bytes in " + FILE + ", or --keep-bytes none to drop them")
                        .inputFault();
            } else if (batch != null && lane != null) {
                rows += batch.rows();
                lane.claim();
            }
        }

        void complete() {
            if (batch != null && lane != null) {
                lane.complete();
            }
        }
    }
}
