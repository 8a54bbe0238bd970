package dev.cobtab.format.jdbc;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.format.ColumnMatch;
import dev.cobtab.format.ReadRules;
import dev.cobtab.pipeline.Load;
import dev.cobtab.pipeline.SerialSource;
import dev.cobtab.pipeline.Source;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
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
        catalog = new JdbcCatalog(login.connect(), dialect, schema);
    }

    private CobtabException fault(SQLException cause) {
        return login.fault("cannot read", cause, "mend that and run again");
    }

    /** What the database remembers of the loads of some tables. */
    public List<Load> loads(List<Schema> tables) {
        try {
            return new LoadLedger(catalog).read(tables);
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    /** The names of a table's columns that are not in its schema. */
    public List<String> extraColumns(Schema table) {
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        table.columnNames().forEach(name -> known.add(catalog.dialect.stored(name)));
        try (Statement statement = catalog.connection.createStatement();
                ResultSet none =
                        statement.executeQuery("SELECT * FROM " + catalog.name(table.name()) + " WHERE 1 = 0")) {
            ResultSetMetaData has = none.getMetaData();
            List<String> extra = new ArrayList<>();
            for (int i = 1; i <= has.getColumnCount(); i++) {
                if (!known.contains(has.getColumnName(i))) {
                    extra.add(has.getColumnName(i));
                }
            }
            return extra;
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    /**
     * @param keys a condition on the first column, such as "BETWEEN 1 AND 9"; or empty for all rows
     * @param wanted which of the generated keys that meet it to read
     */
    public Source reader(Schema table, String keys, LongPredicate wanted, ReadRules rules) {
        try {
            // Outside a transaction, PostgreSQL's driver would fetch the whole table at once.
            catalog.connection.setAutoCommit(false);
            if (catalog.existing(List.of(table)).isEmpty()) {
                throw Diagnostic.of("the database has no table " + catalog.dialect.stored(table.name()))
                        .help("check the URL and --schema")
                        .inputFault();
            }
            SqlDialect dialect = catalog.dialect;
            List<String> order = !table.primaryKey().isEmpty()
                    ? table.primaryKey()
                    : table.columnNames().subList(0, 1);
            Statement statement = catalog.connection.createStatement();
            statement.setFetchSize(rules.rowsOf(table));
            ResultSet rows = statement.executeQuery(
                    "SELECT " + table.columnNames().stream().map(dialect::quote).collect(joining(", ")) + " FROM "
                            + catalog.name(table.name())
                            + (keys.isEmpty() ? "" : " WHERE " + dialect.quote(order.get(0)) + " " + keys)
                            + " ORDER BY " + order.stream().map(dialect::quote).collect(joining(", ")));
            return new Rows(table, statement, rows, wanted, rules);
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    private final class Rows extends SerialSource {
        private final Schema table;
        private final Statement statement;
        private final ResultSet rows;
        private final LongPredicate wanted;
        private final ReadRules rules;

        private final Vector cell = ColumnType.TEXT.newVector();
        private boolean more = true;
        private long number;

        Rows(Schema table, Statement statement, ResultSet rows, LongPredicate wanted, ReadRules rules) {
            super(table);
            this.table = table;
            this.statement = statement;
            this.rows = rows;
            this.wanted = wanted;
            this.rules = rules;
        }

        @Override
        protected boolean fill(Batch batch) {
            batch.reset(0);
            try {
                while (more && !rules.isFull(batch)) {
                    more = rows.next();
                    if (more && isWanted()) {
                        readRow(batch);
                    }
                }
            } catch (SQLException e) {
                throw fault(e);
            }
            return batch.rows() > 0;
        }

        /** Another load's row is not read, since a retry may have given its fields other types. */
        private boolean isWanted() throws SQLException {
            if (table.columns().get(0).role() != Column.Role.GENERATED_KEY) {
                return true;
            }
            long key = rows.getLong(1);
            return rows.wasNull() || wanted.test(key);
        }

        private void readRow(Batch batch) throws SQLException {
            int row = batch.addRow();
            batch.setOrigin(row, table.name(), ++number, 0);
            for (int i = 0; i < batch.width(); i++) {
                try {
                    // A date goes through java.time, because java.sql's own classes change calendar in 1582.
                    boolean dated = batch.column(i) instanceof TimeVector
                            && !catalog.dialect.storesAsText(batch.column(i).type());
                    Class<?> type = batch.column(i).type().kind() == ColumnType.Kind.DATE
                            ? LocalDate.class
                            : LocalDateTime.class;
                    Object value = dated ? rows.getObject(i + 1, type) : undated(i + 1, batch.column(i));
                    set(batch.column(i), row, value);
                } catch (BadValue bad) {
                    throw ColumnMatch.unfit(
                            table,
                            table.name() + ", key " + rows.getString(1),
                            table.columns().get(i).name(),
                            bad.reason());
                }
            }
        }

        private void set(Vector column, int row, @Nullable Object value) {
            if (value != null && column instanceof DoubleVector) {
                // It is this very double, and not the hex float that is nearest to its digits.
                column.set(row, Decimals.parse(value.toString()).doubleValue());
                return;
            }
            cell.reset(1);
            cell.set(0, value == null ? null : value.toString());
            Conversions.convert(cell, 0, column, row, NumberStyle.PLAIN);
        }

        private @Nullable Object undated(int position, Vector column) throws SQLException {
            // SQLite prints a double to 15 digits only.
            return column instanceof DoubleVector ? rows.getObject(position) : rows.getString(position);
        }

        @Override
        public void close() {
            Quietly.close(statement);
        }
    }

    @Override
    public void close() {
        Quietly.close(catalog.connection::rollback);
        Quietly.close(catalog.connection);
    }
}
