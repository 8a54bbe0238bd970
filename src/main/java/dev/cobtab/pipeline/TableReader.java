package dev.cobtab.pipeline;

import dev.cobtab.table.Batch;
import org.jspecify.annotations.Nullable;

/** Reads a stored table back. Its columns are matched to the wanted ones by name, and converted exactly to their types. */
public interface TableReader extends AutoCloseable {
    /** The next rows, each with its origin, or null at the end. The batch lasts until the next call. */
    @Nullable
    Batch next();

    @Override
    void close();
}
