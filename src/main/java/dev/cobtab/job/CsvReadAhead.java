package dev.cobtab.job;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.format.ColumnMatch;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.pipeline.TableReader;
import dev.cobtab.table.Batch;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Reads a stored CSV table, parsing its next pieces on other threads while the caller works on this one. */
final class CsvReadAhead implements TableReader {

    private final CsvSource source;
    private final Schema wanted;
    private final Executor threads;
    private final int[] positions;
    private final Deque<CsvSource.CsvLane> idle = new ArrayDeque<>();
    private final Deque<CompletableFuture<CsvSource.CsvLane>> parsing = new ArrayDeque<>();
    private final Batch arranged;
    private CsvSource.@Nullable CsvLane lent;
    private boolean more = true;

    CsvReadAhead(CsvSource source, String file, Schema wanted, Executor threads, int ahead) {
        this.source = source;
        this.wanted = wanted;
        this.threads = threads;
        positions = ColumnMatch.positions(file, source.tables().get(0).columnNames(), wanted);
        arranged = new Batch(wanted);
        while (idle.size() <= ahead) {
            idle.add(source.newLane());
        }
    }

    @Override
    public @Nullable Batch next() {
        if (lent != null) {
            idle.add(lent);
        }
        while (more && !idle.isEmpty()) {
            CsvSource.CsvLane lane = idle.remove();
            more = lane.take();
            parsing.add(CompletableFuture.supplyAsync(lane::parse, threads));
        }
        try {
            lent = parsing.isEmpty() ? null : parsing.remove().join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
        if (lent == null) {
            return null;
        }
        List<BadRecord> bad = lent.place(InOrder.ALONE).bad();
        if (!bad.isEmpty()) {
            Diagnostic fault = bad.get(0).faults().get(0).diagnostic();
            throw new Diagnostic(
                            wanted.name()
                                    + (bad.get(0).faults().get(0).field().isEmpty() ? ": " : ".")
                                    + fault.message(),
                            fault.place(),
                            fault.notes(),
                            List.of("correct the row"))
                    .inputFault();
        }
        arranged.share(lent.table(0), positions);
        return arranged;
    }

    @Override
    public void close() {
        source.close();
    }
}
