package dev.cobtab.reshape;

import dev.cobtab.table.sort.ByteKeys;
import dev.cobtab.table.sort.EntrySorter;
import dev.cobtab.table.sort.SpillFile;
import dev.cobtab.table.sort.ValueBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each entry the number of its group's first row, so that sorting brings groups together in order of first
 * appearance. Once the table of groups is full, entries of new groups wait on the disk, split by hash, for a later pass.
 * An entry starts with its group's key, as a value.
 */
final class Grouper implements AutoCloseable {
    private static final int PARTITIONS = 16;

    private final EntrySorter sorter;
    private final long budget;
    private final int depth;
    private final List<SpillFile> waiting = new ArrayList<>();
    private ByteKeys groups = new ByteKeys();
    private long[] firstRows = new long[4];

    Grouper(EntrySorter sorter, long budget, int depth) {
        this.sorter = sorter;
        this.budget = budget;
        this.depth = depth;
    }

    /** Only a group's first entry keeps its key. */
    void add(long row, byte[] entry, int length) {
        int keyEnd = ValueBytes.end(entry, 0);
        int group = groups.find(entry, 0, keyEnd);
        if (group >= 0) {
            sorter.add(firstRows[group], entry, keyEnd, length - keyEnd);
        } else if (groups.bytesUsed() + 8L * firstRows.length <= budget) {
            group = groups.add(entry, 0, keyEnd);
            firstRows = group < firstRows.length ? firstRows : Arrays.copyOf(firstRows, 2 * group);
            firstRows[group] = row;
            sorter.add(row, entry, 0, length);
        } else {
            while (waiting.size() < PARTITIONS) {
                waiting.add(new SpillFile());
            }
            waiting.get((ByteKeys.hash(entry, 0, keyEnd) >>> (28 - 4 * (depth % 8))) & (PARTITIONS - 1))
                    .add(row, entry, 0, length);
        }
    }

    void finish() {
        groups = new ByteKeys();
        firstRows = new long[4];
        for (SpillFile partition : waiting) {
            try (Grouper next = new Grouper(sorter, budget, depth + 1)) {
                while (partition.next()) {
                    next.add(
                            partition.number(),
                            partition.entry().bytes(),
                            partition.entry().length());
                }
                next.finish();
            }
        }
    }

    @Override
    public void close() {
        waiting.forEach(SpillFile::close);
    }
}
