package dev.cobtab.command.migrate;

import dev.cobtab.Scenario;
import dev.cobtab.format.jdbc.DatabaseBase;
import dev.cobtab.format.jdbc.Server;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;

/** Two files of accounts and their cards, and a way to migrate them into each kind of target. */
abstract class MigrationBase extends DatabaseBase {
    static final String ACCOUNT = "  account: {copybook: a.cpy, data: a.dat, primary-key: A-ID}\n";
    static final String CARD =
            "  card: {copybook: c.cpy, data: c.dat, primary-key: C-ID, references: {C-ACCT: account}}\n";

    String url = "";

    @BeforeEach
    void writeFiles() {
        s.file("a.cpy", "01 A-REC. 05 A-ID PIC 9(3). 05 A-NAME PIC X(5).")
                .file("c.cpy", "01 C-REC. 05 C-ID PIC 9(3). 05 C-ACCT PIC 9(3).");
        data("a", "001NORTH002SOUTH003QUAYS");
        data("c", "101001102002103003");
        files(CARD + ACCOUNT);
    }

    void data(String name, String text) {
        s.file(name + ".dat", Scenario.bytes("'" + text + "'"));
    }

    void files(String entries) {
        s.file("m.yaml", "files:\n" + entries + "defaults: {recfm: F}\n");
    }

    void into(String kind) throws IOException {
        url = empty(kind);
    }

    String target() {
        return url.isEmpty() ? "-o ~/out" : "-o \"" + url + "\" --report ~/out";
    }

    Scenario.Result migrate(String options) {
        return s.run("migrate ~/m.yaml " + target() + " " + options);
    }

    Scenario.Result verify(String options) {
        return s.run("verify " + (url.isEmpty() ? "" : "\"" + url + "\" --report ") + "~/out " + options);
    }

    List<String> query(String sql) {
        return Server.query(url, sql);
    }

    List<String> ids(String table) {
        return query("SELECT * FROM " + table + " ORDER BY 1").stream()
                .map(row -> row.replaceFirst("\\|.*", ""))
                .toList();
    }

    /** Whether the database refuses an insert, which leaves no row either way. */
    boolean refuses(String insert) throws SQLException {
        try (Connection connection =
                DriverManager.getConnection(url + (url.startsWith("jdbc:sqlite") ? "?foreign_keys=true" : ""))) {
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement()) {
                statement.execute(insert);
                return false;
            } catch (SQLException refusal) {
                return refusal.getMessage().toLowerCase(Locale.ROOT).contains("foreign key");
            } finally {
                connection.rollback();
            }
        }
    }

    boolean cardsNeedAnAccount() throws SQLException {
        return refuses("INSERT INTO card VALUES (999, 999)");
    }
}
