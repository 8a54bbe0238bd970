package dev.cobtab.format.jdbc.link;

import dev.cobtab.format.jdbc.JdbcCatalog;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * SQLite has no statement that adds or drops a foreign key. One leaves no mark on the stored rows, so this edits the
 * table's definition in one transaction, as SQLite's page on ALTER TABLE describes for such changes.
 */
record SqliteLinks(JdbcCatalog catalog) {
    private static final String END = "\n)";
    private static final Pattern CLAUSE = Pattern.compile(
            ",\n  CONSTRAINT \"(" + Link.PREFIX + "\\w+)\" FOREIGN KEY .* REFERENCES \"([^\"]+)\" \\(.*\"\\)");

    List<MadeLink> around(String table) throws SQLException {
        List<MadeLink> made = new ArrayList<>();
        for (String child : catalog.texts(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND instr(sql, ?) > 0 AND instr(sql, ?) > 0",
                Link.PREFIX,
                table)) {
            CLAUSE.matcher(definition(child))
                    .results()
                    .filter(clause -> child.equals(table) || clause.group(2).equals(table))
                    .forEach(clause -> made.add(new MadeLink(clause.group(1), child)));
        }
        return made;
    }

    void add(String table, String clause) throws SQLException {
        String sql = definition(table);
        if (!sql.endsWith(END) || sql.contains("--") || sql.contains("/*")) {
            throw new SQLException("SQLite cannot add one to a table that cobtab did not make");
        }
        redefine(table, sql.substring(0, sql.length() - END.length()) + ",\n  " + clause + END, true);
    }

    void drop(MadeLink link) throws SQLException {
        redefine(
                link.table(),
                CLAUSE.matcher(definition(link.table()))
                        .replaceAll(clause -> clause.group(1).equals(link.constraint()) ? "" : "$0"),
                false);
    }

    private String definition(String table) throws SQLException {
        return catalog.texts("SELECT sql FROM sqlite_master WHERE type = 'table' AND name = ?", table)
                .get(0);
    }

    private void redefine(String table, String sql, boolean checksRows) throws SQLException {
        Connection connection = catalog.connection;
        connection.setAutoCommit(false);
        try {
            long version = catalog.number("PRAGMA schema_version");
            catalog.execute("PRAGMA writable_schema = ON");
            try (PreparedStatement update =
                    connection.prepareStatement("UPDATE sqlite_master SET sql = ? WHERE type = 'table' AND name = ?")) {
                update.setString(1, sql);
                update.setString(2, table);
                update.executeUpdate();
            }
            catalog.execute("PRAGMA schema_version = " + (version + 1));
            catalog.execute("PRAGMA writable_schema = RESET");
            // Any query parses the new definition, so a faulty one is never committed.
            catalog.finds("SELECT 1 FROM " + catalog.dbms.delimited(table));
            if (checksRows
                    && !catalog.texts("SELECT 1 FROM pragma_foreign_key_check(?) LIMIT 1", table)
                            .isEmpty()) {
                throw new SQLException("some rows of " + table + " have no parent");
            }
            connection.commit();
        } finally {
            connection.rollback();
            connection.setAutoCommit(true);
            catalog.execute("PRAGMA writable_schema = RESET");
        }
    }
}
