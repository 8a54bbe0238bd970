package dev.cobtab.format.jdbc.link;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.format.jdbc.Dbms;
import dev.cobtab.format.jdbc.DeclaredColumn;
import dev.cobtab.format.jdbc.ExistingTable;
import dev.cobtab.format.jdbc.JdbcCatalog;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.jdbc.TableName;
import dev.cobtab.format.login.JdbcLogin;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A connection through which to count the rows of loaded tables, and to add and drop the links between them. */
public final class LinkedDatabase implements AutoCloseable {
    /** Some work that needs the connection. */
    private interface Query<T> {
        T run() throws SQLException;
    }

    private final SqlDialect dialect;
    private final JdbcCatalog catalog;

    public LinkedDatabase(JdbcLogin login, SqlDialect dialect, @Nullable String schema) {
        this.dialect = dialect;
        Dbms dbms = dialect.newDbms();
        catalog = new JdbcCatalog(
                login.connect(login.url(), dbms.readProperties()),
                dbms,
                schema,
                cause -> login.fault("cannot use", cause, "mend that and run again"));
    }

    private <T> T ask(Query<T> query) {
        try {
            return query.run();
        } catch (SQLException e) {
            throw catalog.fault(e);
        }
    }

    /** How many rows those of the tables have that exist. */
    public Map<String, Long> rows(List<String> tables, boolean alongSearchPath) {
        return ask(() -> {
            Map<String, Long> rows = new TreeMap<>();
            List<Schema> existing = alongSearchPath ? catalog.existing(named(tables)) : catalog.inTheWay(named(tables));
            for (Schema table : existing) {
                rows.put(table.name(), catalog.number("SELECT COUNT(*) FROM " + catalog.table(table.name()).name));
            }
            return rows;
        });
    }

    private static List<Schema> named(List<String> tables) {
        return tables.stream().map(table -> Schema.keyless(table, List.of())).toList();
    }

    /** Whether both of a link's tables exist. */
    public boolean hasTablesOf(Link link) {
        List<Schema> both = named(List.of(link.table(), link.parent()));
        return ask(() -> catalog.existing(both)).containsAll(both);
    }

    /** Drops the links from some tables that exist, and those to them that are among the given ones. */
    public void unlink(Collection<String> tables, Collection<Link> incoming) {
        Set<String> known = incoming.stream().map(Link::constraint).collect(Collectors.toSet());
        ask(() -> {
            for (String table : tables) {
                TableName place = catalog.table(table).place;
                for (MadeLink made : around(place)) {
                    if (made.table().equals(place.name())
                            || known.contains(made.constraint().toLowerCase(Locale.ROOT))) {
                        drop(made, place);
                    }
                }
            }
            return tables;
        });
    }

    /** Drops a link, if it is there. */
    public void drop(Link link) {
        ask(() -> {
            for (Schema table : catalog.existing(named(List.of(link.table())))) {
                TableName place = catalog.table(table.name()).place;
                for (MadeLink made : around(place)) {
                    if (made.constraint().equalsIgnoreCase(link.constraint())) {
                        drop(made, place);
                    }
                }
            }
            return link;
        });
    }

    private Collection<MadeLink> around(TableName place) throws SQLException {
        if (dialect == SqlDialect.SQLITE) {
            return new SqliteLinks(catalog).around(place.name());
        }
        Set<MadeLink> made = new LinkedHashSet<>();
        if (dialect != SqlDialect.DUCKDB) {
            DatabaseMetaData server = catalog.connection.getMetaData();
            String owner = catalog.schemaName() == null ? null : place.schema();
            addMade(server.getImportedKeys(catalog.catalogName(), owner, place.name()), made);
            addMade(server.getExportedKeys(catalog.catalogName(), owner, place.name()), made);
        }
        return made;
    }

    private static void addMade(ResultSet keys, Set<MadeLink> made) throws SQLException {
        try (keys) {
            while (keys.next()) {
                String name = String.valueOf(keys.getString("FK_NAME"));
                if (name.toLowerCase(Locale.ROOT).startsWith(Link.PREFIX)) {
                    made.add(new MadeLink(name, keys.getString("FKTABLE_NAME")));
                }
            }
        }
    }

    private void drop(MadeLink link, TableName beside) throws SQLException {
        String alter = "ALTER TABLE " + catalog.name(new TableName(beside.schema(), link.table()));
        String name = catalog.dbms.delimited(link.constraint());
        if (dialect == SqlDialect.SQLITE) {
            new SqliteLinks(catalog).drop(link);
        } else if (dialect == SqlDialect.MYSQL) {
            catalog.execute(alter + " DROP FOREIGN KEY " + name);
            // The server made an index of that name, unless one served already. Another key may still need it.
            Quietly.close(() -> catalog.execute(alter + " DROP INDEX " + name));
        } else {
            catalog.execute(alter + " DROP CONSTRAINT " + name);
        }
    }

    /** Whether a table that is not one of these has a foreign key to one of them. They all exist. */
    public boolean areReferredTo(Collection<String> tables) {
        return ask(() -> {
            List<ExistingTable> existing = new ArrayList<>();
            for (String table : tables) {
                existing.add(catalog.table(table));
            }
            List<TableName> places = existing.stream().map(table -> table.place).toList();
            for (ExistingTable table : existing) {
                if (table.references().stream().anyMatch(key -> !places.contains(key.from()))) {
                    return true;
                }
            }
            return false;
        });
    }

    /** Whether a table that exists has just the primary key of its schema. */
    public boolean hasKeyOf(Schema table) {

        return table.primaryKey().isEmpty()
                || stored(table.primaryKey())
                        .equals(folded(ask(() -> catalog.table(table.name()).primaryKey())));
    }

    /** The primary keys that some loaded tables lack, and the foreign keys among them, in words. */
    public List<String> missingKeys(List<Schema> tables) {
        List<String> missing = new ArrayList<>();
        for (Schema table : Schema.parentsFirst(tables)) {
            if (!hasKeyOf(table)) {
                missing.add("the primary key of " + table.name() + " (" + String.join(", ", table.primaryKey()) + ")");
            }
            table.foreignKeys().stream()
                    .map(key -> new Link(table.name(), key.columns(), key.table(), key.referenced()))
                    .filter(link -> !has(link))
                    .forEach(link -> missing.add("the foreign key " + link.describe()));
        }
        return missing;
    }

    private Set<String> stored(List<String> columns) {
        return folded(columns.stream().map(catalog.dbms::storedColumn).toList());
    }

    /** Whether the database has such a foreign key, whoever made it. */
    public boolean has(Link link) {
        return ask(() -> {
            ExistingTable child = catalog.table(link.table());
            TableName parent = catalog.table(link.parent()).place;
            Set<String> columns = stored(link.columns());
            return child.references().stream()
                    .anyMatch(key -> key.from().equals(child.place)
                            && key.to().equals(parent)
                            && folded(key.columns()).equals(columns));
        });
    }

    private static Set<String> folded(List<String> names) {
        return names.stream().map(Schema::fold).collect(Collectors.toSet());
    }

    /** Gives a link's columns the types that the server needs for it, unless someone has changed them since cobtab made them. */
    public void retype(Link link, Schema child, Schema parent) {
        ExistingTable table = ask(() -> catalog.table(link.table()));
        List<String> statements = Retyping.statements(dialect, catalog.dbms, table.name, link, child, parent);
        try {
            boolean isAsMade = !statements.isEmpty()
                    && table.additions().isEmpty()
                    && columns(table, link.columns()).stream()
                            .allMatch(column -> column.fill() == DeclaredColumn.Fill.NULL
                                    && column.notNull() == isNotNull(child, column));
            if (!isAsMade) {
                return;
            }
            for (String statement : statements) {
                catalog.execute(statement);
            }
        } catch (SQLException refused) {
            // Adding the link will say what is in its way.
        }
    }

    private static boolean isNotNull(Schema table, DeclaredColumn column) {
        int index = table.indexOf(column.name());
        return index >= 0 && table.isNotNull(table.columns().get(index));
    }

    /** Adds a link, which the database checks against the rows. Returns why it would not, or empty. */
    public String add(Link link) {
        ExistingTable child = ask(() -> catalog.table(link.table()));
        ExistingTable parent = ask(() -> catalog.table(link.parent()));
        try {
            String clause = link.clause(
                    catalog.dbms, quoted(child, link.columns()), parent.name, quoted(parent, link.referenced()));
            if (dialect == SqlDialect.SQLITE) {
                new SqliteLinks(catalog).add(child.place.name(), clause);
            } else {
                catalog.execute("ALTER TABLE " + child.name + " ADD " + clause);
            }
            return "";
        } catch (SQLException refusal) {
            return catalog.fault(refusal).diagnostic().notes().get(0);
        }
    }

    private static List<DeclaredColumn> columns(ExistingTable table, List<String> names) throws SQLException {
        List<DeclaredColumn> columns = new ArrayList<>();
        for (DeclaredColumn match : table.match(Schema.keyless(
                table.name,
                names.stream().map(name -> new Column(name, ColumnType.TEXT)).toList()))) {
            if (match == null) {
                throw new SQLException(table.name + " has no column " + names.get(columns.size()));
            }
            columns.add(match);
        }
        return columns;
    }

    private String quoted(ExistingTable table, List<String> names) throws SQLException {
        return columns(table, names).stream()
                .map(column -> catalog.dbms.delimited(column.name()))
                .collect(joining(", ", "(", ")"));
    }

    @Override
    public void close() {
        Quietly.close(catalog.connection);
    }
}
