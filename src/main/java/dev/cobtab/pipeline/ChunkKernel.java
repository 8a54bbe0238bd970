package dev.cobtab.pipeline;

import dev.cobtab.table.Batch;
import dev.cobtab.table.Totals;
import org.jspecify.annotations.Nullable;

/** One lane's short cut from a chunk's bytes to the text and totals of some of its tables. */
public interface ChunkKernel {
    /** Where the rows of one of the source's tables go. */
    record Outlet(
            int table,
            TableWriter.@Nullable Lane writer,
            @Nullable Totals totals) {}

    /**
     * Stands in for {@link Source.Lane#decode}, or returns null if the chunk has to go that way after all.
     *
     * @param done gets a batch for each table whose writer it has prepared and whose totals it has added to. Only the
     *     generated columns of that batch can be read
     */
    Source.@Nullable Intake run(@Nullable Batch[] done);
}
