package dev.cobtab.table.sort;

import dev.cobtab.table.ByteRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts byte entries by a number, keeping the order of those that share one. What memory cannot hold goes to the disk in runs. */
public final class EntrySorter implements AutoCloseable {
    private static final int INDEX_BITS = 22;
    private static final int MOST_OPEN_RUNS = 128;

    /** The current entry, once {@link #next} has returned true. */
    byte[] bytes = {};

    int from;
    int length;
    long number;

    private final long budget;
    private final ByteRun held = new ByteRun();
    /** The runs share this, since an entry may take megabytes. */
    private final ByteRun merged = new ByteRun();

    private final List<SpillFile> runs = new ArrayList<>();
    private long[] order = new long[64];
    private int[] starts = new int[65];
    private int count;
    private long least = Long.MAX_VALUE;
    private long most = Long.MIN_VALUE;
    private int position = -1;
    private @Nullable PriorityQueue<Integer> merge;
    private int current = -1;

    public EntrySorter(long budget) {
        this.budget = budget;
    }

    public int length() {
        return length;
    }

    public long number() {
        return number;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int from() {
        return from;
    }

    /** What each of the big structures of a step may take. */
    public static long defaultBudget() {
        return budget(160L << 20);
    }

    /** One structure's share of the heap, up to so many bytes. */
    public static long budget(long most) {
        return Math.min(Runtime.getRuntime().maxMemory() / 12, most);
    }

    public void add(long entryNumber, byte[] entry, int entryFrom, int entryLength) {
        boolean spreadTooWide =
                count > 0 && Math.max(most, entryNumber) - Math.min(least, entryNumber) >= 1L << (62 - INDEX_BITS);
        if (held.length() + 12L * count > budget || count == 1 << INDEX_BITS || spreadTooWide) {
            spill();
        }
        if (count == order.length) {
            order = Arrays.copyOf(order, 2 * count);
            starts = Arrays.copyOf(starts, 2 * count + 1);
        }
        least = Math.min(least, entryNumber);
        most = Math.max(most, entryNumber);
        order[count] = entryNumber;
        held.write(entry, entryFrom, entryLength);
        starts[++count] = held.length();
    }

    /** With its index below it, each number sorts as one long. */
    private void sortHeld() {
        for (int i = 0; i < count; i++) {
            order[i] = ((order[i] - least) << INDEX_BITS) | i;
        }
        Arrays.sort(order, 0, count);
        position = 0;
    }

    private boolean nextHeld() {
        if (position == count) {
            return false;
        }
        int index = (int) order[position] & ((1 << INDEX_BITS) - 1);
        number = (order[position++] >>> INDEX_BITS) + least;
        bytes = held.bytes();
        from = starts[index];
        length = starts[index + 1] - from;
        return true;
    }

    private void spill() {
        SpillFile run = new SpillFile();
        runs.add(run);
        for (sortHeld(); nextHeld(); ) {
            run.add(number, bytes, from, length);
        }
        held.setLength(0);
        count = 0;
        position = -1;
        least = Long.MAX_VALUE;
        most = Long.MIN_VALUE;
        if (runs.size() == MOST_OPEN_RUNS) {
            SpillFile all = new SpillFile();
            while (nextMerged()) {
                all.add(number, bytes, from, length);
            }
            merge = null;
            runs.clear();
            runs.add(all);
        }
    }

    /** Moves to the next entry in order. Nothing can be added after the first call. */
    public boolean next() {
        if (!runs.isEmpty()) {
            if (count > 0) {
                spill();
            }
            return nextMerged();
        }
        if (position < 0) {
            sortHeld();
        }
        return nextHeld();
    }

    private boolean nextMerged() {
        if (merge == null) {
            merge = new PriorityQueue<>(Comparator.<Integer>comparingLong(run -> runs.get(run).number)
                    .thenComparingInt(run -> run));
            IntStream.range(0, runs.size())
                    .filter(run -> runs.get(run).nextNumber())
                    .forEach(merge::add);
        } else if (current >= 0 && runs.get(current).nextNumber()) {
            merge.add(current);
        }
        current = merge.isEmpty() ? -1 : merge.remove();
        if (current >= 0) {
            number = runs.get(current).number;
            runs.get(current).readEntry(merged);
            bytes = merged.bytes();
            from = 0;
            length = merged.length();
        }
        return current >= 0;
    }

    @Override
    public void close() {
        runs.forEach(SpillFile::close);
    }
}
