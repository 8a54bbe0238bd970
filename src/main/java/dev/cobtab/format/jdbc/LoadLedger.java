package dev.cobtab.format.jdbc;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.pipeline.Load;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The table in which a database remembers which load took which keys. It is made only when the rows cannot tell: by an
 * append, or by a load whose last record has no row. It changes in the load's own transaction.
 */
final class LoadLedger {
    private static final ColumnType WHOLE = ColumnType.decimal(18, 0);
    private static final int FETCHED_KEYS = 4096;
    private static final Schema TABLE = new Schema(
            "cobtab_loads",
            List.of(
                    new Column("table_name", ColumnType.text(128)),
                    new Column("first_key", WHOLE),
                    new Column("last_key", WHOLE),
                    new Column("retries", WHOLE),
                    new Column("crc32c", WHOLE),
                    new Column("has_rows", WHOLE)),
            List.of("table_name", "first_key", "retries"),
            List.of());

    private final JdbcCatalog catalog;
    private final List<Schema> created = new ArrayList<>();

    LoadLedger(JdbcCatalog catalog) {
        this.catalog = catalog;
    }

    private boolean exists() throws SQLException {
        return !catalog.existing(List.of(TABLE)).isEmpty();
    }

    private String name() {
        return catalog.name(TABLE.name());
    }

    private String column(String name) {
        return catalog.dbms.quoteColumn(name);
    }

    private String columns() {
        return TABLE.columnNames().stream().map(this::column).collect(joining(", "));
    }

    private String entryOf(String table) {
        return catalog.dbms.storedName(table).toUpperCase(Locale.ROOT);
    }

    private String definition() {
        SqlSchema sql = new SqlSchema(catalog.dbms, catalog::name);
        return sql.create(TABLE, sql.keys(TABLE));
    }

    /** Returns false if the user may not create it, and leaves the transaction fit for use. */
    private boolean create() throws SQLException {
        if (exists()) {
            return true;
        }
        // Only PostgreSQL gives up a whole transaction for one failed statement.
        Savepoint before = catalog.dbms instanceof PostgreSql ? catalog.connection.setSavepoint() : null;
        try {
            catalog.execute(definition());
            return true;
        } catch (SQLException refused) {
            // Class 42 of SQLSTATE is that of access rules. SQL Server's driver has its own, S0.
            String state = String.valueOf(refused.getSQLState());
            if (!state.startsWith("42") && !state.startsWith("S0")) {
                throw refused;
            }
            if (before != null) {
                catalog.connection.rollback(before);
            }
            return false;
        }
    }

    /** The loads of some tables, each under the name that its table has here. */
    List<Load> read(List<Schema> tables) throws SQLException {
        List<Load> loads = new ArrayList<>();
        if (!exists()) {
            return loads;
        }
        Map<String, String> names = new HashMap<>();
        tables.forEach(table -> names.put(entryOf(table.name()), table.name()));
        try (Statement statement = catalog.connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT " + columns() + " FROM " + name())) {
            while (rows.next()) {
                String table = names.get(rows.getString(1));
                if (table != null) {
                    loads.add(new Load(
                            table,
                            rows.getLong(2),
                            rows.getLong(3),
                            rows.getLong(4),
                            rows.getLong(5),
                            rows.getLong(6) != 0,
                            false));
                }
            }
        }
        return loads;
    }

    /**
     * Starts an append, and returns the highest key that is taken. This comes before any row, since some databases commit
     * when a table is created.
     *
     * @param highestRow the highest key that the tables' rows have
     */
    long startAppend(List<Schema> tables, long highestRow) throws SQLException {
        create();
        long highest = highestRow;
        List<Load> deleted = new ArrayList<>();
        for (Load load : read(catalog.existing(tables))) {
            // Whoever deletes the latest loads, or empties the tables, frees their keys.
            if (load.hasRows() && load.firstKey() > highestRow) {
                deleted.add(load);
            } else {
                highest = Math.max(highest, load.lastKey());
            }
        }
        delete(deleted);
        return highest;
    }

    /** What was loaded into earlier tables of these names no longer counts. */
    void creating(List<Schema> tables) {
        created.addAll(tables);
    }

    void write(List<Load> loads, boolean appended) throws SQLException {
        delete(read(created));
        List<Load> needed =
                loads.stream().filter(load -> appended || load.endsInGap()).toList();
        if (needed.isEmpty()) {
            return;
        }
        // An append has tried already.
        if (!(appended ? exists() : create())) {
            requireNoGap(needed);
            return;
        }
        delete(needed);
        try (PreparedStatement insert = catalog.connection.prepareStatement(
                "INSERT INTO " + name() + " (" + columns() + ") VALUES (?, ?, ?, ?, ?, ?)")) {
            for (Load load : needed) {
                insert.setString(1, entryOf(load.table()));
                insert.setLong(2, load.firstKey());
                insert.setLong(3, load.lastKey());
                insert.setLong(4, load.retries());
                insert.setLong(5, load.crc32c());
                insert.setLong(6, load.hasRows() ? 1 : 0);
                insert.executeUpdate();
            }
        }
    }

    /** A user who may only insert can still append, as long as the rows themselves show which keys are taken. */
    private void requireNoGap(List<Load> loads) {
        if (loads.stream().anyMatch(Load::endsInGap)) {
            throw Diagnostic.of("the last record has no row, and this user may not create " + TABLE.name()
                            + ", which keeps its key from a later append")
                    .note(definition().replaceAll("\\s+", " "))
                    .help("nothing was loaded; have that table created, with SELECT, INSERT and DELETE for this user")
                    .inputFault();
        }
    }

    private void delete(List<Load> loads) throws SQLException {
        if (loads.isEmpty()) {
            return;
        }
        try (PreparedStatement delete = catalog.connection.prepareStatement("DELETE FROM " + name() + " WHERE "
                + TABLE.primaryKey().stream().map(key -> column(key) + " = ?").collect(joining(" AND ")))) {
            for (Load load : loads) {
                delete.setString(1, entryOf(load.table()));
                delete.setLong(2, load.firstKey());
                delete.setLong(3, load.retries());
                delete.executeUpdate();
            }
        }
    }

    /** A retry may replace only rows of its own records, and may be added only where they have none. */
    void admitRetry(List<Schema> tables, long[] keys, boolean replaces) throws SQLException {
        List<Schema> there = replaces ? catalog.inTheWay(tables) : catalog.existing(tables);
        for (Schema table : there) {
            String key = column(table.columns().get(0).name());
            String from = " FROM " + catalog.name(table.name());
            String range = key + " BETWEEN " + keys[0] + " AND " + keys[keys.length - 1];
            if (replaces && catalog.number("SELECT COUNT(*)" + from + " WHERE NOT (" + range + ")") > 0) {
                throw wouldDrop(table);
            }
            try (Statement statement = catalog.connection.createStatement()) {
                statement.setFetchSize(FETCHED_KEYS);
                try (ResultSet rows = statement.executeQuery("SELECT " + key + from + " WHERE " + range)) {
                    while (rows.next()) {
                        boolean retried = Arrays.binarySearch(keys, rows.getLong(1)) >= 0;
                        if (replaces && !retried) {
                            throw wouldDrop(table);
                        }
                        if (!replaces && retried) {
                            throw wouldRepeat(table, rows.getLong(1));
                        }
                    }
                }
            }
        }
    }

    private static CobtabException wouldDrop(Schema table) {
        return Diagnostic.of("--overwrite would drop the rows that " + table.name()
                        + " holds, and a retry loads only the rejected records")
                .help("pass --append to add them, or load them into another database or --schema")
                .inputFault();
    }

    private static CobtabException wouldRepeat(Schema table, long key) {
        return Diagnostic.of(table.name() + " already has a row with the key " + key
                        + ", which is that of a record to retry")
                .help(
                        "if these records were retried before, retry that run's --report; if another load took the key, load them into another database or --schema")
                .inputFault();
    }
}
