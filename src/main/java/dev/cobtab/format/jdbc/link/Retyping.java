package dev.cobtab.format.jdbc.link;

import dev.cobtab.format.jdbc.Dbms;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;

/** MySQL and SQL Server take a foreign key only between columns of one type and collation. */
final class Retyping {
    private Retyping() {}

    /** The statements that give a link's columns the types that those servers need. */
    static List<String> statements(SqlDialect dialect, Dbms dbms, String name, Link link, Schema child, Schema parent) {
        if (dialect != SqlDialect.MYSQL && dialect != SqlDialect.SQLSERVER) {
            return List.of();
        }
        List<String> plain = dbms.types(child);
        List<String> asKey = dbms.types(child.withForeignKeys(List.of(link.asForeignKey())));
        List<String> ofParent = dbms.types(parent);
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < link.columns().size(); i++) {
            int index = child.indexOf(link.columns().get(i));
            Column column = child.columns().get(index);
            boolean keepsLength = dialect == SqlDialect.MYSQL && column.type().kind() == ColumnType.Kind.TEXT;
            String wanted = keepsLength ? asKey.get(index) : ofParent.get(i);
            if (!wanted.equals(plain.get(index))) {
                statements.add("ALTER TABLE " + name + (dialect == SqlDialect.MYSQL ? " MODIFY " : " ALTER COLUMN ")
                        + dbms.quoteColumn(column.name()) + " " + wanted
                        + (child.isNotNull(column) ? " NOT NULL" : ""));
            }
        }
        return statements;
    }
}
