package dev.cobtab.format.jdbc;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Schema;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/**
 * Sends the batches of a group of tables down one connection. A chunk's batches are sent only once all of them are in,
 * parents first, so that foreign keys hold at every step.
 */
abstract class JdbcLoader {
    final List<Schema> tables;

    /** The tables' indexes, parents first. */
    final int[] order;

    private final Function<SQLException, CobtabException> faults;

    JdbcLoader(List<Schema> tables, Function<SQLException, CobtabException> faults) {
        this.tables = tables;
        this.faults = faults;
        List<String> names = tables.stream().map(Schema::name).toList();
        order = Schema.parentsFirst(tables).stream()
                .mapToInt(table -> names.indexOf(table.name()))
                .toArray();
    }

    /** Returns what one thread does with a table's batch: first its own preparation, then the step that needs order. */
    abstract Function<Batch, Runnable> newPreparer(int table);

    /** Called after each chunk, and with {@code last} at the end. */
    abstract void send(boolean last) throws SQLException;

    final TableWriter writer(int table) {
        return new TableWriter() {
            @Override
            public Lane newLane() {
                Function<Batch, Runnable> preparer = newPreparer(table);
                return new Lane() {
                    private Runnable handOver = () -> {};

                    @Override
                    public void prepare(Batch batch) {
                        handOver = preparer.apply(batch);
                    }

                    @Override
                    public void claim() {
                        handOver.run();
                        sendIfLast(table, false);
                    }

                    @Override
                    public void complete() {}
                };
            }

            @Override
            public void finish() {
                sendIfLast(table, true);
            }

            @Override
            public void close() {}
        };
    }

    private void sendIfLast(int table, boolean last) {
        try {
            if (table == tables.size() - 1) {
                send(last);
            }
        } catch (SQLException e) {
            throw faults.apply(e);
        }
    }
}
