package dev.cobtab.pipeline;

import dev.cobtab.table.Schema;
import java.util.List;

/** Where a run's tables go. Nothing that it writes is final until {@link #commit}. */
public interface Destination extends AutoCloseable {
    /** One writer for each table. It may be called again for further tables once these are finished. */
    List<TableWriter> open(List<Schema> tables);

    /** The highest generated key that these tables hold already, or 0. */
    default long highestKey(List<Schema> tables) {
        return 0;
    }

    /** The name, within the output's folder, of the file that holds one of the opened tables; or empty. */
    default String fileOf(Schema table) {
        return "";
    }

    /** Does all that can still fail, short of making the tables final. */
    default void prepare() {}

    default void commit() {}

    /** Undoes what has not been committed, as far as that can be done. */
    @Override
    default void close() {}
}
