package dev.cobtab.format.jdbc;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.format.ColumnMatch;
import dev.cobtab.format.ReadRules;
import dev.cobtab.pipeline.SerialSource;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Vector;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The rows of one query over a table. */
final class JdbcRows extends SerialSource {

    private final JdbcCatalog catalog;
    private final StoredTable stored;
    private final Statement statement;
    private final ResultSet rows;
    private final LongPredicate wanted;
    private final ReadRules rules;

    private final Vector cell = ColumnType.TEXT.newVector();
    private boolean more = true;
    private long number;

    /**
     * @param clauses what follows the table's name in the query
     * @param wanted which generated keys to read
     */
    JdbcRows(JdbcCatalog catalog, StoredTable stored, String clauses, LongPredicate wanted, ReadRules rules)
            throws SQLException {
        super(stored.schema());
        this.wanted = wanted;
        this.rules = rules;
        this.catalog = catalog;
        this.stored = stored;
        StringJoiner query = new StringJoiner(", ", "SELECT ", " FROM " + stored.name() + clauses);
        for (int i = 0; i < stored.columns().size(); i++) {
            StoredColumn column = stored.columns().get(i);
            String name =
                    catalog.dbms.quoteColumn(stored.schema().columns().get(i).name());
            query.add(column.isTime() ? catalog.dbms.timeAsText(name, column.form()) : name);
        }
        statement = catalog.connection.createStatement();
        statement.setFetchSize(rules.rowsOf(stored.schema()));
        rows = statement.executeQuery(query.toString());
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
            throw catalog.fault(e);
        }
        return batch.rows() > 0;
    }

    /** Another load's row is not read, since a retry may have given its fields other types. */
    private boolean isWanted() throws SQLException {
        if (stored.schema().columns().get(0).role() != Column.Role.GENERATED_KEY) {
            return true;
        }
        long key = rows.getLong(1);
        return rows.wasNull() || wanted.test(key);
    }

    private void readRow(Batch batch) throws SQLException {
        Schema table = stored.schema();
        int row = batch.addRow();
        batch.setOrigin(row, table.name(), ++number, 0);
        String key = null;
        for (int i = 0; i < batch.width(); i++) {
            String value = text(i, batch.column(i));
            key = i == 0 ? value : key;
            try {
                set(batch.column(i), row, value);
            } catch (BadValue bad) {
                throw ColumnMatch.unfit(
                        table,
                        table.name() + ", key " + key,
                        table.columns().get(i).name(),
                        bad.reason());
            }
        }
    }

    private @Nullable String text(int index, Vector values) throws SQLException {
        StoredColumn column = stored.columns().get(index);
        if (values instanceof DoubleVector && !column.isText()) {
            // SQLite prints a double to 15 digits only.
            Object value = rows.getObject(index + 1);
            return value == null ? null : value.toString();
        }
        String text = rows.getString(index + 1);
        return text == null ? null : catalog.dbms.fromStored(column.withoutPadding(text));
    }

    private void set(Vector column, int row, @Nullable String value) {
        if (value != null && column instanceof DoubleVector) {
            // It is this very double, and not the hex float that is nearest to its digits.
            column.set(row, Decimals.parse(value).doubleValue());
            return;
        }
        cell.reset(1);
        cell.set(0, value);
        Conversions.convert(cell, 0, column, row, NumberStyle.PLAIN);
    }

    @Override
    public void close() {
        Quietly.close(statement);
    }
}
