package dev.cobtab.command.stored;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.pipeline.Source;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hands out a stored table's batches in order, decoding the next ones on other threads while the caller works on this one. */
final class ReadAhead implements AutoCloseable {
    private record Decoded(Source.Lane lane, Source.Intake intake) {}

    private final Source source;
    private final Schema wanted;
    private final Executor threads;
    private final int[] positions;
    private final Deque<Source.Lane> idle = new ArrayDeque<>();
    private final Deque<CompletableFuture<Decoded>> decoding = new ArrayDeque<>();
    private final Batch arranged;

    /** Done once the last batch that was taken has been through its ordered step. */
    private CompletableFuture<Boolean> lastTurn = CompletableFuture.completedFuture(true);

    private @Nullable Decoded lent;
    private boolean more = true;

    /** @param positions for each of the source's columns, its place in the wanted schema */
    ReadAhead(Source source, Schema wanted, int[] positions, Executor threads, int ahead) {
        this.source = source;
        this.wanted = wanted;
        this.positions = positions;
        this.threads = threads;
        arranged = new Batch(wanted);
        while (idle.size() <= ahead) {
            idle.add(source.newLane());
        }
    }

    /** For a source that has the wanted columns, and no work that other threads could do. */
    static ReadAhead serial(Source source) {
        Schema table = source.tables().get(0);
        return new ReadAhead(
                source, table, IntStream.range(0, table.columns().size()).toArray(), Runnable::run, 0);
    }

    /** The next rows, each with its origin, or null at the end. The batch lasts until the next call. */
    @Nullable
    Batch next() {
        if (lent != null) {
            idle.add(lent.lane);
        }
        while (more && !idle.isEmpty()) {
            Source.Lane lane = idle.remove();
            more = lane.take();
            decoding.add(decode(lane));
        }
        try {
            lent = decoding.isEmpty() ? null : decoding.remove().join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
        if (lent == null) {
            return null;
        }
        if (!lent.intake.bad().isEmpty()) {
            Fault fault = lent.intake.bad().get(0).faults().get(0);
            Diagnostic told = fault.diagnostic();
            throw new Diagnostic(
                            wanted.name() + (fault.field().isEmpty() ? ": " : ".") + told.message(),
                            told.place(),
                            told.notes(),
                            List.of("correct the row"))
                    .inputFault();
        }
        arranged.share(lent.lane.table(0), positions);
        return arranged;
    }

    private CompletableFuture<Decoded> decode(Source.Lane lane) {
        CompletableFuture<Boolean> before = lastTurn;
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        lastTurn = turn;
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return new Decoded(lane, lane.decode(work -> {
                            before.join();
                            work.run();
                            turn.complete(true);
                        }));
                    } finally {
                        turn.complete(true);
                    }
                },
                threads);
    }

    @Override
    public void close() {
        source.close();
    }
}
