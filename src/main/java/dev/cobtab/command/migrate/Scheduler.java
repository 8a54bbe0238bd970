package dev.cobtab.command.migrate;

import dev.cobtab.signoff.FileOutcome;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Starts files in their order: small ones side by side on a thread each, and a large one alone on all. */
final class Scheduler {
    /** Below this, a conversion spends more on setting up than on its records. */
    private static final long SMALL_BYTES = 8 << 20;

    /** As the command line's own thread has, for deep expressions. */
    private static final long STACK_BYTES = 64L << 20;

    private final int threads;
    private final boolean oneAtATime;
    private final Semaphore free;
    private final Map<String, CompletableFuture<FileOutcome>> started = new ConcurrentHashMap<>();

    Scheduler(int threads, boolean oneAtATime) {
        this.threads = threads;
        this.oneAtATime = oneAtATime;
        free = new Semaphore(threads);
    }

    /** Waits for room. The work is told how many threads it has. */
    void start(String file, long bytes, IntFunction<FileOutcome> work) {
        int share = bytes < SMALL_BYTES && !oneAtATime ? 1 : threads;
        free.acquireUninterruptibly(share);
        started.put(
                file,
                CompletableFuture.supplyAsync(
                        () -> {
                            try {
                                return work.apply(share);
                            } finally {
                                free.release(share);
                            }
                        },
                        task -> new Thread(null, task, "cobtab-" + file, STACK_BYTES).start()));
    }

    /** Waits for a file. Null if it has not been started. */
    @Nullable
    FileOutcome await(String file) {
        CompletableFuture<FileOutcome> outcome = started.get(file);
        try {
            return outcome == null ? null : outcome.join();
        } catch (CompletionException failure) {
            // No load may go on once the caller has given up its lock.
            free.acquireUninterruptibly(threads);
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException fault ? fault : failure;
        }
    }
}
