package dev.cobtab.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import dev.cobtab.format.jdbc.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs whose tables, pages or targets turn out otherwise than they seemed at the start. */
class LateFaultsTest extends ScenarioBase {
    private String sqlite() {
        return "jdbc:sqlite:" + s.path("s.db");
    }

    @ParameterizedTest
    @ValueSource(strings = {"IGNORE", "REPLACE"})
    void anAppendThatWouldLoseARowLoadsNothing(String rule) throws SQLException {
        try (Connection database = DriverManager.getConnection(sqlite());
                Statement statement = database.createStatement()) {
            statement.execute("CREATE TABLE R (GK_R INTEGER, A TEXT UNIQUE ON CONFLICT " + rule + ")");
            statement.execute("INSERT INTO R VALUES (1, 'b')");
        }
        s.book("01 R. 05 A PIC X.").data("'abc'");
        s.run("convert -c ~/book.cpy ~/data.bin --append -o " + sqlite()).exits(8, "gained 2 rows of the 3");
        assertThat(Server.query(sqlite(), "SELECT GK_R FROM R")).containsExactly("1");
    }

    @Test
    void aPageNeedsAFileOfItsOwn() {
        s.book("01 R. 05 A PIC X.").data("'abc'");
        s.convert("--html -").exits(2);
        s.convert("--html /dev/stdout").exits(8, "not a plain file");
        s.run("convert -c ~/book.cpy ~/data.bin --overwrite --html ~/y.db -o jdbc:duckdb:duckdb:~/y.db")
                .exits(2, "same place");
        assertThat(s.names("")).containsExactly("book.cpy", "data.bin");
    }

    @Test
    void aMissingTableIsCalledMissing() throws IOException {
        s.book("01 R. 05 A PIC X.").data("'abc'").convert("").exits(0);
        Files.delete(s.path("out/R.csv"));
        s.run("verify ~/out").exits(8, "no such file");
    }

    @Test
    void aRetryDoesNotJoinTheParentsOfALaterLoad() {
        String load = "convert -c ~/book.cpy ~/data.bin --when H:K='H' --when D:K2='D' --child-of D=H -o " + sqlite();
        s.book("01 H. 05 K PIC X. 05 NAME PIC XXX.\n01 D. 05 K2 PIC X. 05 AMT PIC 999.")
                .data("'HANND100D200D9?0'")
                .run(load + " --report ~/monday")
                .exits(4);
        s.data("'HBOBD300'").run(load + " --overwrite --report ~/tuesday").exits(0);
        s.run("convert --retry ~/monday --on-error null --append --report ~/fix -o " + sqlite())
                .exits(8, "parents of another load");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE R SET N = N + 0.4",
                "UPDATE R SET A = CAST(A AS BLOB)",
                "UPDATE cobtab_loads SET last_key = 99"
            })
    void verifySeesWhatSqliteWouldSpellAlike(String change) throws SQLException {
        s.book("01 R. 05 A PIC X. 05 N PIC 9(15).").data("'a123456789012345'");
        s.run("convert -c ~/book.cpy ~/data.bin --append --report ~/report -o " + sqlite())
                .exits(0);
        s.run("verify ~/report").exits(0);
        try (Connection database = DriverManager.getConnection(sqlite());
                Statement statement = database.createStatement()) {
            statement.execute(change);
        }
        s.run("verify ~/report").exits(8);
    }
}
