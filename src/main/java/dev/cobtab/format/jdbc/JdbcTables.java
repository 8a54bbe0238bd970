package dev.cobtab.format.jdbc;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.pipeline.Source;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads tables back from a database, in key order, from one transaction. */
public final class JdbcTables implements AutoCloseable {
    private final JdbcLogin login;
    private final JdbcCatalog catalog;

    public JdbcTables(JdbcLogin login, SqlDialect dialect, @Nullable String schema) {
        this.login = login;
        Path file = login.localFile();
        if (file != null && !Files.exists(file)) {
            throw CobtabException.reading(file, new NoSuchFileException(file.toString()));
        }
        Dbms dbms = dialect.newDbms();
        catalog = new JdbcCatalog(login.connect(login.url(), dbms.readProperties()), dbms, schema, this::fault);
    }

    private CobtabException fault(SQLException cause) {
        return login.fault("cannot read", cause, "mend that and run again");
    }

    /** @param keys a condition on the first column, such as "BETWEEN 1 AND 9"; or empty for all rows */
    public Source reader(Schema table, String keys) {
        try {
            // Outside a transaction, PostgreSQL's driver would fetch the whole table at once.
            catalog.connection.setAutoCommit(false);
            if (catalog.existing(List.of(table)).isEmpty()) {
                throw Diagnostic.of("the database has no table " + catalog.dbms.storedName(table.name()))
                        .help("check the URL and --schema")
                        .inputFault();
            }
            Dbms dbms = catalog.dbms;
            List<String> order = !table.primaryKey().isEmpty()
                    ? table.primaryKey()
                    : table.columnNames().subList(0, 1);
            String where = keys.isEmpty() ? "" : " WHERE " + dbms.quoteColumn(order.get(0)) + " " + keys;
            // Such a table has no order to keep, and its text may be a CLOB, which cannot be sorted.
            boolean unordered = table.primaryKey().isEmpty()
                    && table.columns().get(0).type().kind() == ColumnType.Kind.TEXT;
            String orderBy = order.stream().map(dbms::quoteColumn).collect(joining(", ", " ORDER BY ", ""));
            return new JdbcRows(catalog, catalog.describe(table), unordered ? where : where + orderBy);
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    @Override
    public void close() {
        Quietly.close(catalog.connection::rollback);
        Quietly.close(catalog.connection);
    }
}
