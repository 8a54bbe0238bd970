package dev.cobtab.format.jdbc;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.format.StoredDecimals;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Vector;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads any database with batched inserts, many rows to a statement. */
final class InsertLoader extends JdbcLoader {
    /** SQL Server takes 2,100 parameters and 1,000 rows in a statement. */
    private static final int MOST_PARAMETERS = 2000;

    private static final int MOST_ROWS = 500;

    private final Connection connection;
    private final SqlSchema sql;
    private final @Nullable Batch[] waiting;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    InsertLoader(
            List<Schema> tables, Connection connection, SqlSchema sql, Function<SQLException, CobtabException> faults) {
        super(tables, faults);
        this.connection = connection;
        this.sql = sql;
        waiting = new Batch[tables.size()];
    }

    @Override
    Function<Batch, Runnable> newPreparer(int table) {
        return batch -> () -> waiting[table] = batch;
    }

    @Override
    void send(boolean last) throws SQLException {
        for (int index : order) {
            Batch batch = waiting[index];
            waiting[index] = null;
            // The rows that are left over go in ever smaller statements, of which few sizes need preparing.
            int size = batch == null || sql.dialect() == SqlDialect.ORACLE
                    ? 1
                    : Integer.highestOneBit(Math.max(1, Math.min(MOST_ROWS, MOST_PARAMETERS / batch.width())));
            for (int row = 0; batch != null && row < batch.rows(); size = Math.max(1, size / 4)) {
                row = insert(tables.get(index), batch, row, size);
            }
        }
        if (last) {
            for (PreparedStatement statement : statements.values()) {
                statement.close();
            }
        }
    }

    private int insert(Schema table, Batch batch, int from, int size) throws SQLException {
        if (from + size > batch.rows()) {
            return from;
        }
        PreparedStatement statement = statements.get(size + " " + table.name());
        if (statement == null) {
            String row = "(" + String.join(",", Collections.nCopies(batch.width(), "?")) + ")";
            statement = connection.prepareStatement(
                    "INSERT INTO " + sql.tableName().apply(table.name()) + " " + sql.columns(table.columnNames())
                            + " VALUES " + String.join(",", Collections.nCopies(size, row)));
            statements.put(size + " " + table.name(), statement);
        }
        int row = from;
        while (row + size <= batch.rows()) {
            for (int parameter = 1; parameter <= size * batch.width(); row++) {
                for (int column = 0; column < batch.width(); column++) {
                    bind(statement, parameter++, table, column, batch.column(column), row);
                }
            }
            statement.addBatch();
        }
        statement.executeBatch();
        return row;
    }

    private void bind(PreparedStatement statement, int parameter, Schema table, int column, Vector values, int row)
            throws SQLException {
        ColumnType type = table.columns().get(column).type();
        boolean asText = type.kind() == ColumnType.Kind.TEXT || sql.dialect().storesAsText(type);
        if (values.isNull(row)) {
            statement.setNull(
                    parameter,
                    asText
                            ? Types.VARCHAR
                            : switch (type.kind()) {
                                case DECIMAL -> Types.DECIMAL;
                                case DOUBLE -> Types.DOUBLE;
                                case DATE -> Types.DATE;
                                case TIME -> Types.TIME;
                                default -> Types.TIMESTAMP;
                            });
        } else if (asText) {
            statement.setString(parameter, values.text(row));
        } else if (StoredDecimals.isLong(type)) {
            statement.setLong(parameter, ((DecimalVector) values).values()[row]);
        } else if (values instanceof DecimalVector decimals) {
            try {
                statement.setBigDecimal(parameter, Decimals.fit(decimals.decimal(row), StoredDecimals.of(type)));
            } catch (BadValue unfit) {
                throw StoredDecimals.needsScale(table, column, unfit);
            }
        } else {
            statement.setObject(parameter, values.get(row));
        }
    }
}
