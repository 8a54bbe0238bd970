package dev.cobtab.pipeline;

import dev.cobtab.table.Batch;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import java.util.List;
import java.util.function.Consumer;

/** A step that turns each batch of one table into batches of others, as the rows stream by. */
public interface Stage {
    /** One thread's part of the step. */
    interface Lane {
        /**
         * Returns one batch for each output, which lasts until the next call.
         *
         * @param last whether this is the empty batch that ends the input
         * @param faults takes the rows that failed
         */
        Batch[] apply(Batch input, InOrder order, boolean last, Consumer<FailedRow> faults);
    }

    List<Schema> outputs();

    Lane newLane();
}
