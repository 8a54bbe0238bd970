package dev.cobtab.format.jdbc;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.StoredDecimals;
import dev.cobtab.pipeline.Destination;
import dev.cobtab.pipeline.Load;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Column;
import dev.cobtab.table.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a database, all or nothing. Where creating tables can be rolled back, everything is one transaction. Where it
 * cannot, the rows go into tables under other names, which take the real names in the last step.
 */
public final class JdbcDatabase implements Destination {
    /** What to do about tables that exist. */
    public enum Existing {
        REFUSE,
        APPEND,
        OVERWRITE
    }

    private final JdbcLogin login;
    private final Existing existing;
    private final JdbcCatalog catalog;
    private final LoadLedger ledger;
    private final SqlDialect dialect;
    private final List<Schema> created = new ArrayList<>();
    private final @Nullable Path newFile;
    private final @Nullable TableSwap swap;
    private boolean committed;

    public JdbcDatabase(JdbcLogin login, SqlDialect dialect, @Nullable String schema, Existing existing) {
        this.login = login;
        this.dialect = dialect;
        this.existing = existing;
        Path file = login.localFile();
        newFile = file == null || Files.exists(file) ? null : file;
        catalog = new JdbcCatalog(login.connect(), dialect, schema);
        ledger = new LoadLedger(catalog);
        try {
            if (dialect == SqlDialect.MYSQL) {
                // Otherwise MySQL may cut a value to fit, with only a warning.
                catalog.execute("SET SESSION sql_mode = 'STRICT_ALL_TABLES'");
            }
            catalog.connection.setAutoCommit(false);
            boolean rollsBack = dialect == SqlDialect.DUCKDB
                    || !catalog.connection.getMetaData().dataDefinitionCausesTransactionCommit();
            swap = rollsBack ? null : new TableSwap(catalog);
            if (schema != null
                    && (dialect == SqlDialect.POSTGRESQL || dialect == SqlDialect.DUCKDB)
                    && !hasSchema(schema)) {
                catalog.execute("CREATE SCHEMA " + dialect.quote(schema));
            }
        } catch (SQLException e) {
            Quietly.close(catalog.connection);
            throw fault(e);
        }
    }

    private boolean hasSchema(String schema) throws SQLException {
        try (ResultSet schemas = catalog.connection.getMetaData().getSchemas()) {
            while (schemas.next()) {
                if (dialect.stored(schema).equals(schemas.getString(1))) {
                    return true;
                }
            }
            return false;
        }
    }

    private CobtabException fault(SQLException cause) {
        return login.fault("cannot load", cause, "nothing was loaded; mend that and run again");
    }

    @Override
    public long highestKey(List<Schema> tables) {
        if (existing != Existing.APPEND) {
            return 0;
        }
        long highest = 0;
        try {
            for (Schema table : catalog.existing(tables)) {
                for (Column column : table.columns()) {
                    if (column.role().isKey() && StoredDecimals.isLong(column.type())) {
                        catalog.requireHolds(table);
                        highest = Math.max(
                                highest,
                                catalog.number("SELECT MAX(" + dialect.quote(column.name()) + ") FROM "
                                        + catalog.name(table.name())));
                    }
                }
            }
            return ledger.startAppend(tables, highest);
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    @Override
    public void admitRetry(List<Schema> tables, long[] keys) {
        try {
            if (existing != Existing.REFUSE) {
                ledger.admitRetry(tables, keys, existing == Existing.OVERWRITE);
            }
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    @Override
    public void remember(List<Load> loads) {
        try {
            ledger.write(loads, existing == Existing.APPEND);
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    @Override
    public List<TableWriter> open(List<Schema> tables) {
        try {
            List<Schema> ordered = Schema.parentsFirst(tables);
            List<Schema> there = catalog.existing(ordered);
            requireLoadable(ordered, there);
            List<Schema> fresh = ordered.stream()
                    .filter(table -> existing != Existing.APPEND || !there.contains(table))
                    .toList();
            ledger.creating(fresh);
            SqlSchema sql = new SqlSchema(dialect, catalog::name);
            if (swap != null) {
                sql = swap.stage(
                        fresh,
                        existing == Existing.APPEND ? List.of() : there,
                        existing == Existing.APPEND && !there.isEmpty());
            } else {
                create(fresh, existing == Existing.APPEND ? List.of() : there, sql);
            }
            JdbcLoader loader = catalog.connection.getMetaData().getDriverName().startsWith("PostgreSQL")
                    ? new CopyLoader(tables, catalog.connection, sql, this::fault)
                    : new InsertLoader(tables, catalog.connection, sql, this::fault);
            return IntStream.range(0, tables.size()).mapToObj(loader::writer).toList();
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    private void requireLoadable(List<Schema> tables, List<Schema> there) throws SQLException {
        if (existing == Existing.REFUSE && !there.isEmpty()) {
            throw Diagnostic.of("the database already has "
                            + Words.list(there.stream()
                                    .map(table -> dialect.stored(table.name()))
                                    .toList()))
                    .help("pass --append to add to them, --overwrite to replace them, or another --schema")
                    .inputFault();
        }
        for (Schema table : tables) {
            if (table.columns().size() > dialect.mostColumns()) {
                throw Diagnostic.of(table.name() + " has "
                                + Words.count(table.columns().size(), "column") + ", and " + dialect.label()
                                + " allows " + Words.number(dialect.mostColumns()))
                        .help("use --shape tables, leave fields out with --field NAME=skip, or write Parquet")
                        .inputFault();
            }
        }
        if (existing == Existing.APPEND) {
            for (Schema table : there) {
                catalog.requireHolds(table);
            }
        }
    }

    private void create(List<Schema> fresh, List<Schema> replaced, SqlSchema sql) throws SQLException {
        for (int i = replaced.size() - 1; i >= 0; i--) {
            catalog.execute("DROP TABLE " + catalog.name(replaced.get(i).name()));
        }
        for (Schema table : fresh) {
            catalog.execute(sql.create(table, dialect == SqlDialect.POSTGRESQL ? List.of() : sql.keys(table)));
        }
        created.addAll(fresh);
    }

    @Override
    public void prepare() {
        try {
            if (dialect == SqlDialect.POSTGRESQL) {
                addKeys();
            }
            if (swap != null) {
                swap.prepare();
            }
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    /** PostgreSQL builds an index or checks a key far faster over a full table than row by row. */
    private void addKeys() throws SQLException {
        SqlSchema sql = new SqlSchema(dialect, catalog::name);
        for (Schema table : created) {
            for (String key : sql.keys(table)) {
                catalog.execute("ALTER TABLE " + catalog.name(table.name()) + " ADD " + key);
            }
        }
    }

    @Override
    public void commit() {
        try {
            catalog.connection.commit();
            if (swap != null) {
                swap.finish();
            }
            committed = true;
        } catch (SQLException e) {
            throw login.fault(
                    "cannot commit to",
                    e,
                    "if the connection was lost just now, look at the tables before you run again");
        }
    }

    @Override
    public void close() {
        if (!committed) {
            Quietly.close(catalog.connection::rollback);
        }
        Quietly.close(swap);
        Quietly.close(catalog.connection);
        if (!committed && newFile != null) {
            Quietly.close(() -> Files.deleteIfExists(newFile));
        }
    }
}
