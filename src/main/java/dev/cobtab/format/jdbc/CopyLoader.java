package dev.cobtab.format.jdbc;

import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.format.text.RowPrinter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.RoundedFloats;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Loads PostgreSQL through COPY, with the same CSV that a folder gets. */
final class CopyLoader extends JdbcLoader {
    /** A connection has one COPY open at a time, so each table's text waits until there is enough to be worth one. */
    private static final int WAITING_BYTES = 16 << 20;

    private static final int MESSAGE_BYTES = 1 << 16;

    private final List<ByteRun> waiting;

    CopyLoader(List<StoredTable> tables, JdbcCatalog catalog) {
        super(tables, catalog);
        waiting = tables.stream().map(table -> new ByteRun()).toList();
    }

    @Override
    Function<Batch, Runnable> newPreparer(int table) {
        RowPrinter printer = RowPrinter.csv(tables.get(table).schema(), CsvOptions.PLAIN);
        // The server would round a hex float's digits, and not always to the double that other targets get.
        RoundedFloats doubles = new RoundedFloats(tables.get(table).schema());
        ByteRun text = new ByteRun();
        return batch -> {
            text.setLength(0);
            printer.print(doubles.of(batch), text);
            return () -> waiting.get(table).write(text.bytes(), 0, text.length());
        };
    }

    @Override
    void send(boolean last) throws SQLException {
        if (!last && waiting.stream().mapToLong(ByteRun::length).sum() < WAITING_BYTES) {
            return;
        }
        for (int index : order) {
            ByteRun text = waiting.get(index);
            StoredTable table = tables.get(index);
            if (text.length() > 0) {
                CopyIn copy = catalog.connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("COPY " + table.name() + " "
                                + catalog.dbms.columns(table.schema().columnNames()) + " FROM STDIN (FORMAT csv)");
                for (int at = 0; at < text.length(); at += MESSAGE_BYTES) {
                    copy.writeToCopy(text.bytes(), at, Math.min(MESSAGE_BYTES, text.length() - at));
                }
                copy.endCopy();
                text.setLength(0);
            }
        }
    }
}
