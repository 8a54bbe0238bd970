package dev.cobtab.format.jdbc;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.format.StoredDecimals;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a database holds already, and how its tables are named in SQL. */
final class JdbcCatalog {
    final Connection connection;
    final SqlDialect dialect;
    final @Nullable String schema;

    JdbcCatalog(Connection connection, SqlDialect dialect, @Nullable String schema) {
        this.connection = connection;
        this.dialect = dialect;
        this.schema = schema;
    }

    String name(String table) {
        return (schema == null ? "" : dialect.quote(schema) + ".") + dialect.quote(table);
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first value of a query's first row, or 0 if that is null. */
    long number(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            return rows.next() ? rows.getLong(1) : 0;
        }
    }

    // MySQL calls a schema a catalog.
    private @Nullable String catalogName() throws SQLException {
        return dialect == SqlDialect.MYSQL && schema != null ? schema : connection.getCatalog();
    }

    private @Nullable String schemaName() throws SQLException {
        if (dialect == SqlDialect.MYSQL) {
            return null;
        }
        return schema != null ? dialect.stored(schema) : connection.getSchema();
    }

    /** Those of the tables that exist. */
    List<Schema> existing(List<Schema> tables) throws SQLException {
        boolean ignoresCase =
                dialect == SqlDialect.SQLITE || dialect == SqlDialect.DUCKDB || dialect == SqlDialect.SQLSERVER;
        Set<String> names = new TreeSet<>(ignoresCase ? String.CASE_INSENSITIVE_ORDER : Comparator.naturalOrder());
        String owner = schemaName();
        try (ResultSet found = connection.getMetaData().getTables(catalogName(), owner, "%", null)) {
            while (found.next()) {
                // The schema's name is taken as a pattern, in which _ matches anything.
                if (owner == null || owner.equalsIgnoreCase(found.getString("TABLE_SCHEM"))) {
                    names.add(found.getString("TABLE_NAME"));
                }
            }
        }
        return tables.stream()
                .filter(table -> names.contains(dialect.stored(table.name())))
                .toList();
    }

    /** The tables, other than these, whose foreign keys refer to one of these. */
    Set<String> dependents(List<Schema> tables) throws SQLException {
        Set<String> found = new TreeSet<>();
        for (Schema table : tables) {
            try (ResultSet keys = connection
                    .getMetaData()
                    .getExportedKeys(catalogName(), schemaName(), dialect.stored(table.name()))) {
                while (keys.next()) {
                    found.add(keys.getString("FKTABLE_NAME"));
                }
            }
        }
        tables.forEach(table -> found.remove(dialect.stored(table.name())));
        return found;
    }

    /** Refuses a table that would round the values added to it. The database itself refuses those that are too long. */
    void requireHolds(Schema table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + name(table.name()) + " WHERE 1 = 0")) {
            ResultSetMetaData has = none.getMetaData();
            Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (int i = 1; i <= has.getColumnCount(); i++) {
                positions.put(has.getColumnName(i), i);
            }
            for (Column column : table.columns()) {
                Integer position = positions.get(dialect.stored(column.name()));
                if (position == null || wouldRound(column.type(), has, position)) {
                    throw Diagnostic.of("the table " + table.name()
                                    + (position == null
                                            ? " has no column " + column.name()
                                            : " would not keep " + column.name() + " exactly"))
                            .help("give it a column " + dialect.quote(column.name()) + " "
                                    + dialect.type(column.type(), false) + ", or load into new tables")
                            .inputFault();
                }
            }
        }
    }

    private boolean wouldRound(ColumnType type, ResultSetMetaData has, int position) throws SQLException {
        String name = has.getColumnTypeName(position).toUpperCase(Locale.ROOT);
        if (name.matches(".*(CHAR|TEXT|CLOB).*")) {
            return false;
        }
        return switch (type.kind()) {
            case TEXT -> true;
            case DOUBLE -> !name.matches(doubleTypeNames());
            case DECIMAL ->
                name.matches(".*(REAL|FLOAT|DOUBLE).*")
                        || (dialect == SqlDialect.SQLITE
                                ? !StoredDecimals.isLong(type)
                                : has.getPrecision(position) > 0
                                        && has.getScale(position)
                                                < StoredDecimals.of(type).scale());
            case TIMESTAMP ->
                name.equals("DATE")
                        || (dialect != SqlDialect.SQLITE
                                && dialect != SqlDialect.DUCKDB
                                && has.getScale(position) < type.scale());
            default -> false;
        };
    }

    /** A pattern for the names of the types that hold a double without rounding it. */
    private String doubleTypeNames() {
        return switch (dialect) {
            case SQLITE -> "REAL|.*DOUBLE.*|FLOAT";
            case MYSQL, DUCKDB -> ".*DOUBLE.*|FLOAT8";
            default -> ".*DOUBLE.*|FLOAT8|FLOAT";
        };
    }
}
