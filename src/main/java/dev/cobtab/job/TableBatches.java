package dev.cobtab.job;

import dev.cobtab.read.RecordBatches;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.Batch;

/** The rows of a file's tables, a chunk of records at a time. One thread uses it. */
public final class TableBatches implements AutoCloseable {
    private final SourcePlan plan;
    private final RecordBatches batches;

    TableBatches(SourcePlan plan, RecordBatches batches) {
        this.plan = plan;
        this.batches = batches;
    }

    /**
     * Moves to the next chunk of records, or returns false at the end.
     *
     * @throws dev.cobtab.diagnostic.CobtabException at a bad record that nothing takes, or if the framing breaks
     */
    public boolean next() {
        return batches.next();
    }

    /** The current chunk's rows of one table. The batch is reused, so it lasts until {@link #next}. */
    public Batch table(String name) {
        return batches.table(plan.tableIndex(name));
    }

    /** @param index that of the table in {@link Cobtab#tables} */
    public Batch table(int index) {
        return batches.table(plan.model().firstOfShape() + index);
    }

    @Override
    public void close() {
        batches.close();
    }
}
