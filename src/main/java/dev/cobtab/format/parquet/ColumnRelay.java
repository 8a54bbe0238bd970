package dev.cobtab.format.parquet;

import dev.cobtab.pipeline.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Takes each column through a series of steps in order, while threads work on different columns side by side. A thread
 * that needs a column which is behind does the earlier steps itself, so it never waits for a thread that is not running.
 */
final class ColumnRelay {
    interface Work {
        void on(int column) throws IOException;
    }

    private static final int MOST_SECTIONS = 16;
    /** A section is held for less time than it takes to wake a thread, so it pays to spin first. */
    private static final int SPINS = 2000;

    private static final Work DONE = column -> {};

    private final Section[] sections;
    private Step last = new Step(0, DONE);

    ColumnRelay(int columns) {
        sections = new Section[Math.min(columns, MOST_SECTIONS)];
        for (int i = 0; i < sections.length; i++) {
            sections[i] = new Section(columns * i / sections.length, columns * (i + 1) / sections.length, last);
        }
    }

    /** Steps are added by one thread at a time. */
    Step add(Work work) {
        Step step = new Step(last.number + 1, work);
        last.next = step;
        last = step;
        return step;
    }

    /** The step that was added last. */
    Step last() {
        return last;
    }

    final class Step {
        private final long number;
        private volatile Work work;
        private volatile Step next = this;

        private Step(long number, Work work) {
            this.number = number;
            this.work = work;
        }

        /** Returns once this step and all before it are done, or have failed, for every column. */
        void run() {
            boolean isDone = false;
            for (int spin = 0; !isDone; spin++) {
                isDone = true;
                for (Section section : sections) {
                    isDone &= section.reach(this, spin >= SPINS);
                }
                Thread.onSpinWait();
            }
            work = DONE;
        }

        /** Runs the step, and throws what its first column to fail threw, now or in an earlier step. */
        void finish() {
            run();
            for (Section section : sections) {
                if (section.failedStep <= number) {
                    Workers.rethrow(section.failure);
                }
            }
        }
    }

    /** Neighbouring columns, which one thread has at a time. */
    private static final class Section {
        private final ReentrantLock lock = new ReentrantLock();
        private final int from;
        private final int to;
        private volatile Step reached;
        private volatile long failedStep = Long.MAX_VALUE;
        private @Nullable Throwable failure;

        Section(int from, int to, Step start) {
            this.from = from;
            this.to = to;
            reached = start;
        }

        /** Returns false if another thread has the section, and this one may not wait. */
        @SuppressWarnings("LockNotBeforeTry")
        boolean reach(Step goal, boolean mayWait) {
            if (reached.number >= goal.number) {
                return true;
            } else if (mayWait) {
                lock.lock();
            } else if (!lock.tryLock()) {
                return false;
            }
            try {
                while (reached.number < goal.number) {
                    perform(reached.next);
                    reached = reached.next;
                }
                return true;
            } finally {
                lock.unlock();
            }
        }

        private void perform(Step step) {
            Work work = step.work;
            try {
                for (int column = from; column < to && failure == null; column++) {
                    work.on(column);
                }
            } catch (IOException | RuntimeException | Error thrown) {
                failure = thrown instanceof IOException e ? new UncheckedIOException(e.getMessage(), e) : thrown;
                failedStep = step.number;
            }
        }
    }
}
