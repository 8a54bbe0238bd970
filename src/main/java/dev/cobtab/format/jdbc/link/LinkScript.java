package dev.cobtab.format.jdbc.link;

import dev.cobtab.format.jdbc.Dbms;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.jdbc.SqlSchema;
import dev.cobtab.table.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One {@code schema.sql} for the tables of several loads. */
public final class LinkScript {
    private LinkScript() {}

    /** @param leftOut links that the rows would break, which it only names */
    public static String of(List<Schema> tables, List<Link> links, List<Link> leftOut, SqlDialect dialect) {
        StringBuilder script = new StringBuilder();
        if (dialect == SqlDialect.SQLITE || dialect == SqlDialect.DUCKDB) {
            appendInline(script, tables, links, dialect);
        } else {
            script.append(SqlSchema.script(tables, dialect));
            links.forEach(link -> appendAlter(script, tables, link, dialect));
        }
        leftOut.forEach(link -> comment(script, link, "some rows have no parent, or were not checked"));
        return script.toString();
    }

    private static void comment(StringBuilder script, Link link, String why) {
        script.append("\n-- No foreign key for ")
                .append(link.describe())
                .append(": ")
                .append(why)
                .append(".\n");
    }

    /** These two cannot add a constraint later, and DuckDB cannot refer to a table that is yet to come. */
    private static void appendInline(StringBuilder script, List<Schema> tables, List<Link> links, SqlDialect dialect) {
        Map<String, Schema> linked = new LinkedHashMap<>();
        tables.forEach(table -> linked.put(table.name(), table));
        links.forEach(link -> linked.computeIfPresent(
                link.table(),
                (name, table) -> table.withForeignKeys(
                        Stream.concat(table.foreignKeys().stream(), Stream.of(link.asForeignKey()))
                                .toList())));
        List<String> order = Schema.parentsFirst(List.copyOf(linked.values())).stream()
                .map(Schema::name)
                .toList();
        List<Link> impossible = links.stream()
                .filter(link ->
                        dialect == SqlDialect.DUCKDB && order.indexOf(link.parent()) > order.indexOf(link.table()))
                .toList();
        impossible.forEach(link -> linked.computeIfPresent(
                link.table(),
                (name, table) -> table.withForeignKeys(table.foreignKeys().stream()
                        .filter(key -> !key.equals(link.asForeignKey()))
                        .toList())));
        script.append(SqlSchema.script(List.copyOf(linked.values()), dialect));
        impossible.forEach(link -> comment(script, link, "DuckDB takes no cycle"));
    }

    private static void appendAlter(StringBuilder script, List<Schema> tables, Link link, SqlDialect dialect) {
        Dbms dbms = dialect.newDbms();
        String name = dbms.quoteName(link.table());
        script.append('\n');
        Retyping.statements(dialect, dbms, name, link, named(tables, link.table()), named(tables, link.parent()))
                .forEach(statement -> script.append(statement).append(";\n"));
        script.append("ALTER TABLE ")
                .append(name)
                .append(" ADD ")
                .append(link.clause(
                        dbms,
                        dbms.columns(link.columns()),
                        dbms.quoteName(link.parent()),
                        dbms.columns(link.referenced())))
                .append(";\n");
    }

    private static Schema named(List<Schema> tables, String name) {
        return tables.stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
