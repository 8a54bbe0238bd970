package dev.cobtab.reshape;

import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.sort.ByteKeys;
import dev.cobtab.table.sort.EntrySorter;
import dev.cobtab.table.sort.ValueBytes;

/**
 * Gathers rows by group, and gives the groups back in order of first appearance. Rows go straight into their group's
 * cells until memory is full. From then on they are sorted, and reach the cells as the groups are given back.
 */
final class GatheredGroups implements AutoCloseable {
    private static final int CELLS_PER_BATCH = 1 << 16;
    private static final int BLOCK = 256;

    private record Refusal(int group, int column, long place) {}

    private final PivotColumns columns;
    private final long budget;
    private final EntrySorter sorter;
    private final Grouper grouper;
    private final ByteRun entry = new ByteRun();
    private final RowValues sorted;

    /** The groups that have cells. Each has the slot after its number. */
    private final ByteKeys table = new ByteKeys();

    private final int[] groupOfRun = new int[BLOCK];
    private long bytesOfTable;
    private long rowsAdded;

    /** Takes what is read only to fetch it, so that the compiler does not leave the reading out. */
    @SuppressWarnings("UnusedVariable")
    private int touched;

    private boolean full;

    /** It is raised when its group's turn comes, so that the error does not depend on how much memory there is. */
    private Refusal refusal = new Refusal(Integer.MAX_VALUE, 0, 0);

    private int nextGroup;
    private long inHand = -1;
    private boolean hasEntry;

    /** @param budget the most bytes for the cells; each of the other two structures takes no more, and has a cap */
    GatheredGroups(PivotColumns columns, long budget) {
        this.columns = columns;
        this.budget = budget;
        sorted = columns.newValues();
        long ofOthers = Math.min(budget, EntrySorter.defaultBudget());
        sorter = new EntrySorter(ofOthers);
        grouper = new Grouper(sorter, ofOthers, 0);
    }

    /** Adds rows a block at a time. Their groups and cells may be anywhere in memory, so those are fetched together first. */
    void add(GroupKeys keys, RowValues values) {
        for (int from = 0; from < values.rows(); from += BLOCK) {
            int to = Math.min(values.rows(), from + BLOCK);
            findGroups(keys, keys.runOf(from), keys.runOf(to - 1) + 1);
            touchCells(keys, values, from, to);
            addBlock(keys, values, from, to);
        }
    }

    private void findGroups(GroupKeys keys, int fromRun, int toRun) {
        touched += keys.touchIn(table, fromRun, toRun);
        for (int run = fromRun; run < toRun; run++) {
            groupOfRun[run % BLOCK] = keys.findIn(table, run);
        }
    }

    private void touchCells(GroupKeys keys, RowValues values, int from, int to) {
        int read = 0;
        for (int row = from; row < to; row++) {
            read += values.touchCells(row, groupOfRun[keys.runOf(row) % BLOCK] + 1);
        }
        touched += read;
    }

    private void addBlock(GroupKeys keys, RowValues values, int from, int to) {
        for (int row = from; row < to; row++) {
            if (!values.isRejected(row)) {
                addRow(keys, values, row);
            }
        }
    }

    private void addRow(GroupKeys keys, RowValues values, int row) {
        rowsAdded++;
        int run = keys.runOf(row);
        int group = groupOfRun[run % BLOCK] >= 0 ? groupOfRun[run % BLOCK] : newGroup(keys, run);
        if (full) {
            sort(keys, group, values, row);
            return;
        }
        if (group < refusal.group) {
            int refusing = values.addToCells(row, group + 1);
            refusal = refusing < 0 ? refusal : new Refusal(group, refusing, values.place(row));
        }
        full = bytesOfTable + columns.meter.bytes > budget;
    }

    private int newGroup(GroupKeys keys, int run) {
        int group = keys.findIn(table, run);
        if (group < 0 && !full) {
            group = table.add(keys.bytes(), keys.start(run), keys.length(run));
            bytesOfTable = table.bytesUsed();
        }
        groupOfRun[run % BLOCK] = group;
        return group;
    }

    private void sort(GroupKeys keys, int group, RowValues values, int row) {
        int run = keys.runOf(row);
        entry.setLength(0);
        if (group >= 0) {
            values.write(row, entry);
            sorter.add(group, entry.bytes(), 0, entry.length());
        } else {
            entry.writeInt(keys.length(run));
            entry.write(keys.bytes(), keys.start(run), keys.length(run));
            values.write(row, entry);
            // A row's number is above that of every group in the table.
            grouper.add(rowsAdded, entry.bytes(), entry.length());
        }
    }

    void finish() {
        grouper.finish();
        hasEntry = sorter.next();
    }

    /** Fills a batch with the next rows, or returns false at the end. */
    boolean fill(PivotRows rows, Batch out) {
        out.reset(0);
        while (out.rows() * (long) out.width() < CELLS_PER_BATCH) {
            if (hasEntry && (sorter.number() == inHand || nextGroup == table.count())) {
                addEntry(rows, out);
            } else if (nextGroup < table.count()) {
                startGathered(rows, out);
            } else {
                rows.finishGroup(out);
                break;
            }
        }
        return out.rows() > 0;
    }

    private void startGathered(PivotRows rows, Batch out) {
        int group = nextGroup++;
        inHand = group;
        rows.startGroup(table.bytes(), table.start(group), table.length(group), group + 1, out);
        if (group == refusal.group) {
            throw rows.refusal(refusal.column, refusal.place);
        }
    }

    private void addEntry(PivotRows rows, Batch out) {
        byte[] bytes = sorter.bytes();
        int at = sorter.from();
        if (sorter.number() != inHand) {
            inHand = sorter.number();
            rows.startGroup(bytes, at + 4, ValueBytes.intAt(bytes, at), 0, out);
            at = ValueBytes.end(bytes, at);
        }
        sorted.read(bytes, at, sorter.from() + sorter.length(), columns);
        rows.add(sorted, 0);
        hasEntry = sorter.next();
    }

    @Override
    public void close() {
        grouper.close();
        sorter.close();
    }
}
