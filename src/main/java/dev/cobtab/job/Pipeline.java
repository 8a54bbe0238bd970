package dev.cobtab.job;

import static java.util.Objects.requireNonNull;

import dev.cobtab.pipeline.FailedRow;
import dev.cobtab.pipeline.Stage;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.record.RecordReader;
import dev.cobtab.table.Batch;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Totals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One source, the streaming steps that hang from it, and the writers of their tables: what one pass over the data does. */
final class Pipeline {
    private record Link(Stage stage, int input, int firstOutput) {}

    private record Tap(
            int table,
            @Nullable TableWriter writer,
            @Nullable Totals totals) {}

    final Source source;

    private final List<Schema> tables;
    private final List<Link> links = new ArrayList<>();
    private final List<Tap> taps = new ArrayList<>();

    Pipeline(Source source) {
        this.source = source;
        tables = new ArrayList<>(source.tables());
    }

    /** The source's tables, then the outputs of each step. */
    List<Schema> tables() {
        return tables;
    }

    /** Puts a prefix on the names of the source's tables, to tell them from another source's. */
    void prefix(String prefix) {
        for (int i = 0; i < source.tables().size(); i++) {
            Schema table = source.tables().get(i);
            tables.set(
                    i,
                    new Schema(
                            prefix + table.name(),
                            table.columns(),
                            table.primaryKey(),
                            table.foreignKeys().stream()
                                    .map(key -> new Schema.ForeignKey(
                                            key.columns(), prefix + key.table(), key.referenced()))
                                    .toList()));
        }
    }

    /** Adds a step, and returns the index of its first output. */
    int add(Stage stage, int input) {
        links.add(new Link(stage, input, tables.size()));
        tables.addAll(stage.outputs());
        return tables.size() - stage.outputs().size();
    }

    /** Sends a table's rows to a writer, to totals, or to both. */
    void tap(int table, @Nullable TableWriter writer, @Nullable Totals totals) {
        taps.add(new Tap(table, writer, totals));
    }

    void run(int threads, RejectLog rejects, UnmappedLog unmapped, Listener listener) {
        long size = source.size();
        long useful = size < 0 ? threads : size / RecordReader.CHUNK_BYTES + 1;
        List<Worker> workers = new ArrayList<>();
        rejects.begin(source);
        while (workers.size() < Math.min(threads, useful)) {
            workers.add(new Worker(rejects, unmapped, listener, size));
        }
        Workers.run(workers);
        for (int i = 0; i < taps.size(); i++) {
            Tap tap = taps.get(i);
            for (Worker worker : workers) {
                if (tap.totals != null) {
                    tap.totals.add(requireNonNull(worker.totals[i]));
                }
            }
            if (tap.writer != null) {
                tap.writer.finish();
            }
        }
    }

    private final class Worker implements Workers.Worker {
        private final RejectLog rejects;
        private final UnmappedLog.Lane unmapped;
        private final Listener listener;
        private final long size;
        private final Source.Lane input = source.newLane();
        private final List<Stage.Lane> stages =
                links.stream().map(link -> link.stage.newLane()).toList();
        private final List<TableWriter.Lane> writers = new ArrayList<>();
        private final TableWriter.@Nullable Lane[] writerOfTap = new TableWriter.Lane[taps.size()];
        private final @Nullable Totals[] totals = new Totals[taps.size()];
        private final @Nullable Batch[] batches = new Batch[tables.size()];
        private final List<FailedRow> failedRows = new ArrayList<>();

        Worker(RejectLog rejects, UnmappedLog unmapped, Listener listener, long size) {
            this.rejects = rejects;
            this.unmapped = unmapped.newLane();
            this.listener = listener;
            this.size = size;
            for (int i = 0; i < taps.size(); i++) {
                Tap tap = taps.get(i);
                totals[i] = tap.totals == null ? null : new Totals(tables.get(tap.table));
                if (tap.writer != null) {
                    writers.add(tap.writer.newLane());
                    writerOfTap[i] = writers.get(writers.size() - 1);
                }
            }
        }

        @Override
        public boolean take() {
            boolean more = input.take();
            listener.progress(source.bytesRead(), size);
            return more;
        }

        @Override
        public void process(InOrder order, boolean last) {
            Source.Intake intake = input.decode(order);
            Arrays.fill(batches, null);
            failedRows.clear();
            for (int i = 0; i < links.size(); i++) {
                Batch[] outputs = stages.get(i).apply(batch(links.get(i).input), order, last, failedRows::add);
                System.arraycopy(outputs, 0, batches, links.get(i).firstOutput, outputs.length);
            }
            for (int i = 0; i < taps.size(); i++) {
                Batch batch = batch(taps.get(i).table);
                Totals own = totals[i];
                TableWriter.Lane writer = writerOfTap[i];
                if (own != null) {
                    own.add(batch);
                }
                if (writer != null) {
                    writer.prepare(batch);
                }
            }
            unmapped.prepare(input.unmapped());
            boolean completed = false;
            order.run(() -> {
                rejects.add(intake, failedRows, last);
                unmapped.claim();
                writers.forEach(TableWriter.Lane::claim);
                for (Tap tap : taps) {
                    if (tap.writer != null) {
                        listener.rows(tables.get(tap.table), batch(tap.table));
                    }
                }
            });
            try {
                unmapped.complete();
                writers.forEach(TableWriter.Lane::complete);
                completed = true;
            } finally {
                if (!completed) {
                    taps.stream().map(Tap::writer).filter(Objects::nonNull).forEach(TableWriter::abandon);
                }
            }
        }

        private Batch batch(int table) {
            Batch batch = batches[table];
            batches[table] = batch != null ? batch : input.table(table);
            return requireNonNull(batches[table]);
        }
    }
}
