package dev.cobtab.format.jdbc.link;

import dev.cobtab.diagnostic.Place;
import dev.cobtab.format.jdbc.Dbms;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;

/** MySQL and SQL Server take a foreign key only between columns of one type and collation, and PostgreSQL none from a decimal to an integer. */
final class Retyping {
    private Retyping() {}

    /** The statements that give a link's columns the types that the server needs. */
    static List<String> statements(SqlDialect dialect, Dbms dbms, String name, Link link, Schema child, Schema parent) {
        List<String> plain = dbms.types(child);
        List<String> asKey = dbms.types(child.withForeignKeys(List.of(link.asForeignKey())));
        List<String> ofParent = dbms.types(parent);
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < link.columns().size(); i++) {
            int index = child.require(link.columns().get(i), Place.NOWHERE);
            Column column = child.columns().get(index);
            boolean keepsLength = dialect == SqlDialect.MYSQL && column.type().kind() == ColumnType.Kind.TEXT;
            String wanted = keepsLength ? asKey.get(index) : ofParent.get(i);
            String quoted = dbms.quoteColumn(column.name());
            String declared = quoted + " " + wanted + (child.isNotNull(column) ? " NOT NULL" : "");
            String change =
                    switch (dialect) {
                        case MYSQL -> "MODIFY " + declared;
                        case SQLSERVER -> "ALTER COLUMN " + declared;
                        case POSTGRESQL ->
                            plain.get(index).startsWith("NUMERIC") && wanted.contains("INT")
                                    ? "ALTER " + quoted + " TYPE " + wanted
                                    : "";
                        default -> "";
                    };
            if (!change.isEmpty() && !wanted.equals(plain.get(index))) {
                statements.add("ALTER TABLE " + name + " " + change);
            }
        }
        return statements;
    }
}
