package dev.cobtab.pipeline;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.table.InOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Runs numbered chunks of work on several threads, with gates that let the chunks through in order. */
public final class Workers {
    /** One thread's work. */
    public interface Worker {
        /** Takes the next chunk, and returns false if it is the empty one at the end. Workers call this one at a time. */
        boolean take();

        void process(InOrder order, boolean last);
    }

    private static final int SPINS = 2000;

    /** Thrown at a chunk that waits behind one that has failed. */
    private static final class Abandoned extends RuntimeException {
        Abandoned() {
            super(null, null, false, false);
        }
    }

    private final ReentrantLock intake = new ReentrantLock();
    private final Object progress = new Object();
    private final List<AtomicLong> gates = new CopyOnWriteArrayList<>();
    private final AtomicInteger sleepers = new AtomicInteger();
    private long nextChunk;
    private boolean ended;
    private volatile long failedChunk = Long.MAX_VALUE;
    private @Nullable Throwable failure;

    private Workers() {}

    /** Returns when all is done. If several chunks fail, it throws what the earliest threw, whatever the timing. */
    public static void run(List<? extends Worker> workers) {
        Workers run = new Workers();
        List<Thread> threads = new ArrayList<>();
        for (Worker worker : workers.subList(1, workers.size())) {
            Thread thread = new Thread(null, () -> run.work(worker), "cobtab-" + (threads.size() + 1), 16L << 20);
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
        }
        run.work(workers.get(0));
        boolean interrupted = Thread.interrupted();
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                    run.fail(-1, interruption(e));
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        rethrow(run.failure);
    }

    /** Throws on this thread what another threw, if anything. */
    public static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw (RuntimeException) failure;
        }
    }

    public static CobtabException interruption(InterruptedException cause) {
        return Diagnostic.of("the run was interrupted").systemFault(cause);
    }

    private void work(Worker worker) {
        Turn turn = new Turn();
        try {
            while (true) {
                boolean last;
                lockIntake();
                try {
                    if (ended || failedChunk != Long.MAX_VALUE) {
                        return;
                    }
                    turn.chunk = nextChunk++;
                    turn.gate = 0;
                    ended = true;
                    last = !worker.take();
                    ended = last;
                } finally {
                    intake.unlock();
                }
                worker.process(turn, last);
            }
        } catch (Abandoned behindAFailure) {
            // The failure itself has been recorded.
        } catch (RuntimeException | Error thrown) {
            fail(turn.chunk, thrown);
        }
    }

    /** The lock is held for less time than it takes to wake a thread, so it pays to spin first. */
    @SuppressWarnings("LockNotBeforeTry")
    private void lockIntake() {
        for (int spin = 0; spin < SPINS && intake.isLocked(); spin++) {
            Thread.onSpinWait();
        }
        intake.lock();
    }

    private void fail(long chunk, Throwable thrown) {
        synchronized (progress) {
            if (chunk < failedChunk) {
                failedChunk = chunk;
                failure = thrown;
            }
            progress.notifyAll();
        }
    }

    private final class Turn implements InOrder {
        long chunk;
        int gate;

        @Override
        public void run(Runnable work) {
            while (gates.size() <= gate) {
                gates.add(new AtomicLong());
            }
            AtomicLong next = gates.get(gate++);
            for (int spin = 0; spin < SPINS && next.get() != chunk; spin++) {
                Thread.onSpinWait();
            }
            if (next.get() != chunk) {
                sleepUntilTurn(next);
            }
            work.run();
            next.set(chunk + 1);
            if (sleepers.get() > 0) {
                synchronized (progress) {
                    progress.notifyAll();
                }
            }
        }

        private void sleepUntilTurn(AtomicLong next) {
            sleepers.incrementAndGet();
            synchronized (progress) {
                try {
                    while (next.get() != chunk) {
                        if (failedChunk < chunk) {
                            throw new Abandoned();
                        }
                        progress.wait();
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw interruption(e);
                } finally {
                    sleepers.decrementAndGet();
                }
            }
        }
    }
}
