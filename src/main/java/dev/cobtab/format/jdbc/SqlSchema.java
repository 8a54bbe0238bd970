package dev.cobtab.format.jdbc;

import static java.util.stream.Collectors.joining;

import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** The SQL that creates tables. */
public record SqlSchema(SqlDialect dialect, UnaryOperator<String> tableName) {
    /** InnoDB keeps a row's short texts within half a page, at up to four bytes a character. */
    private static final int MYSQL_ROW_CHARACTERS = 1500;

    /** The whole of {@code schema.sql}. */
    public static String script(List<Schema> tables, SqlDialect dialect) {
        SqlSchema sql = new SqlSchema(dialect, dialect::quote);
        StringJoiner script = new StringJoiner("\n");
        for (Schema table : Schema.parentsFirst(tables)) {
            String warning = table.columns().size() <= dialect.mostColumns()
                    ? ""
                    : "-- This table has more columns than " + dialect.label() + " allows (" + dialect.mostColumns()
                            + ").\n";
            script.add(warning + sql.create(table, sql.keys(table)) + ";\n");
        }
        return script.toString();
    }

    String create(Schema table, List<String> constraints) {
        StringJoiner lines =
                new StringJoiner(",\n  ", "CREATE TABLE " + tableName.apply(table.name()) + " (\n  ", "\n)");
        long characters = 0;
        for (Column column : table.columns()) {
            ColumnType type = column.type();
            characters += type.kind() == ColumnType.Kind.TEXT && type.size() <= 255 ? type.size() : 5;
            lines.add(dialect.quote(column.name()) + " "
                    + dialect.type(type, characters > MYSQL_ROW_CHARACTERS && type.size() > 10)
                    + (table.primaryKey().contains(column.name()) ? " NOT NULL" : ""));
        }
        constraints.forEach(lines::add);
        return lines + (dialect == SqlDialect.MYSQL ? " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4" : "");
    }

    /** The primary key, then the foreign keys. */
    List<String> keys(Schema table) {
        List<String> constraints = new ArrayList<>();
        if (!table.primaryKey().isEmpty()) {
            constraints.add("PRIMARY KEY " + columns(table.primaryKey()));
        }
        for (Schema.ForeignKey key : table.foreignKeys()) {
            constraints.add("FOREIGN KEY " + columns(key.columns()) + " REFERENCES " + tableName.apply(key.table())
                    + " " + columns(key.referenced()));
        }
        return constraints;
    }

    String columns(List<String> names) {
        return names.stream().map(dialect::quote).collect(joining(", ", "(", ")"));
    }
}
