package dev.cobtab.command.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.diagnostic.Secrets;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Foreign keys, reloads and merges in real databases. */
class MigrateDatabaseTest extends MigrationBase {
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite", "mariadb", "mysql"})
    void theSampleGoesFromItsFolderToKeyedTablesWithTheirConstraintsOn(String kind) throws IOException, SQLException {
        into(kind);
        s.run("survey testdata/handover -o ~/m.yaml --overwrite").exits(4);
        migrate("").exits(4, "1 orphan");
        assertThat(query("SELECT COUNT(*) FROM booking")).containsExactly("120");
        assertThat(refuses("UPDATE sailing SET sail_vessel_id = 1")).isTrue();
        assertThat(refuses("UPDATE booking SET bkg_sail_date = '2020-01-01'")).isTrue();
        assertThat(refuses("UPDATE booking SET bkg_route_code = 'nqli' WHERE bkg_route_code = 'NQLI'"))
                .isTrue();
        assertThat(refuses("UPDATE booking SET bkg_cust_no = 1")).isFalse();
        migrate("--overwrite --only route,vessel").exits(0);
        assertThat(verify("").exits(0).out.lines().filter(line -> line.endsWith("foreign key on")))
                .hasSize(4);
        assertThat(s.text("out/report.html")).doesNotContain("the database lacks");
        for (String password : Secrets.in(url)) {
            s.shell("grep -rF '" + password + "' out").exits(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite", "mariadb"})
    void aChangedParentIsReloadedUnderItsForeignKey(String kind) throws IOException, SQLException {
        into(kind);
        migrate("").exits(0);
        data("a", "001NORTH002SOUTH003QUAYS004ISLES");
        migrate("").exits(0, "card     unchanged");
        assertThat(ids("account")).containsExactly("1", "2", "3", "4");
        assertThat(cardsNeedAnAccount()).isTrue();
        data("a", "001NORTH002SOUTH");
        migrate("").exits(4, "1 orphan");
        assertThat(ids("card")).hasSize(3);
        assertThat(cardsNeedAnAccount()).isFalse();
        data("c", "101001");
        migrate("").exits(0);
        assertThat(cardsNeedAnAccount()).isTrue();
        files(CARD.replace(", references: {C-ACCT: account}", "") + ACCOUNT);
        migrate("").exits(0);
        assertThat(cardsNeedAnAccount()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite"})
    void aReloadThatFailsLeavesTheRowsAndTheConstraint(String kind) throws IOException, SQLException {
        into(kind);
        migrate("").exits(0);
        s.file("a.cpy", "01 A-REC. 05 A-NO PIC 9(3). 05 A-TITLE PIC X(5).");
        files(CARD + "  account: {copybook: a.cpy, data: a.dat, primary-key: A-NO, records: 9}\n");
        migrate("").exits(8, "its foreign key is on");
        assertThat(ids("account")).hasSize(3);
        assertThat(cardsNeedAnAccount()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite", "mariadb", "duckdb"})
    void cyclesAndSelfReferencesLoadAndSoDoesTheirScript(String kind) throws IOException, SQLException {
        into(kind);
        s.file("a.cpy", "01 A-REC. 05 A-ID PIC 9(3). 05 A-MAIN PIC 9(12). 05 A-BOSS PIC 9(3).");
        data("a", "001000000000103002" + "002000000000101000" + "003000000000101003");
        files(CARD
                + ACCOUNT.replace(
                        "}", ", null-if: 'A-BOSS: A-BOSS = 0', references: {A-MAIN: card, A-BOSS: account}}"));
        migrate("").exits(0);
        migrate("--overwrite").exits(0);
        assertThat(verify("").exits(0).out).endsWith("\nVerified.\n");
        if (!kind.equals("duckdb")) {
            assertThat(List.of(
                            cardsNeedAnAccount(),
                            refuses("UPDATE account SET a_boss = 9"),
                            refuses("UPDATE account SET a_main = 9")))
                    .containsOnly(true);
        }
        s.shell("rm -f file.db");
        into(kind);
        for (String statement :
                s.text("out/schema.sql").replaceAll("(?m)^--.*", "").strip().split(";\\s*", 0)) {
            query(statement);
        }
        assertThat(ids("card")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite"})
    void nightsAreMergedAndNeverReplacedUnasked(String kind) throws IOException, SQLException {
        into(kind);
        migrate("").exits(0);
        data("c", "104001105XXX106002");
        migrate("--merge").exits(4, "1 record rejected");
        data("c", "107003");
        migrate("").exits(8, "holds the rows of more than one load");
        s.file("m.yaml", s.text("m.yaml").replace("recfm: F", "recfm: F, overwrite: true"));
        migrate("--merge").exits(0, "_earlier/card.1");
        assertThat(s.text("out/_earlier/card.1/_rejects.csv")).contains("C-ACCT");
        assertThat(ids("card")).containsExactly("101", "102", "103", "104", "106", "107");
        data("a", "003QUAYS");
        migrate("--merge --delete-missing").exits(0);
        assertThat(ids("card")).containsExactly("107");
        assertThat(ids("account")).containsExactly("3");
        assertThat(cardsNeedAnAccount()).isTrue();
        verify("").exits(0);
    }

    @Test
    void aFileWithNoKeyIsNotMergedOrReplacedUnlessItsEntrySaysSo() throws IOException {
        into("sqlite");
        files("  log: {copybook: c.cpy, data: c.dat}\n");
        migrate("--merge --delete-missing").exits(0);
        data("c", "104001");
        migrate("--merge --delete-missing").exits(8, "overwrite: true");
        assertThat(ids("log")).hasSize(3);
        files("  log: {copybook: c.cpy, data: c.dat, overwrite: true}\n");
        migrate("--merge --delete-missing").exits(0);
        data("c", "");
        migrate("--merge --delete-missing").exits(8, "has no record");
        assertThat(ids("log")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "duckdb"})
    void aMergeDoesNotGoOnUnderTheKeyThatATableHadBefore(String kind) throws IOException {
        into(kind);
        s.file("c.cpy", "01 C-REC. 05 C-ID PIC 9(3). 05 PART OCCURS 1. 10 V PIC 9(3).");
        files("  card: {copybook: c.cpy, data: c.dat}\n");
        migrate("").exits(0, "\nVerified.\n");
        files("  card: {copybook: c.cpy, data: c.dat, primary-key: C-ID}\n");
        migrate("--merge").exits(8, "does not have the primary key C_ID");
        migrate("--only card --overwrite").exits(0, "\nVerified.\n");
    }

    @Test
    void keysThatWereDroppedAreExceptions() throws IOException {
        into("postgresql");
        s.file("c.cpy", "01 C-REC. 05 C-ID PIC 9(3). 05 PART OCCURS 1. 10 V PIC 9(3).");
        files("  card: {copybook: c.cpy, data: c.dat, primary-key: C-ID}\n");
        migrate("").exits(0);
        query("ALTER TABLE card DROP CONSTRAINT card_pkey CASCADE");
        assertThat(verify("").exits(0).out)
                .contains("lacks the primary key of card", "lacks the foreign key PART", "Verified in part");
    }

    @Test
    void aFileThatIsTakenOutDoesNotHoldItsParentBack() throws IOException {
        into("sqlite");
        migrate("").exits(0);
        files(ACCOUNT);
        data("a", "001NORTH");
        migrate("").exits(0, "card is no longer a file of the migration");
        assertThat(ids("account")).containsExactly("1");
        assertThat(ids("card")).hasSize(3);
    }

    @Test
    void aFileOfChangesNeverReplacesItsTables() throws IOException {
        into("sqlite");
        files(ACCOUNT.replace("}", ", delete-missing: false}"));
        migrate("--merge --delete-missing").exits(0);
        data("a", "004ISLES");
        migrate("").exits(8, "holds only changes");
        migrate("--merge --delete-missing").exits(0);
        assertThat(ids("account")).hasSize(4);
    }

    @Test
    void tablesThatAreGoneAreLoadedAgainAndOthersRowsAreNotLost() throws IOException {
        into("postgresql");
        query("CREATE TABLE card (c_id int, c_acct int); INSERT INTO card VALUES (1, 1)");
        migrate("").exits(8, "which this migration did not make");
        migrate("").exits(8, "which this migration did not make");
        into("postgresql");
        migrate("").exits(0, "account  verified");
        query("INSERT INTO card VALUES (900, 1)");
        data("c", "101001");
        migrate("").exits(8, "has been changed since");
        assertThat(ids("card")).hasSize(4);
    }

    @Test
    void aSystemFaultDoesNotMakeItForgetWhatTheTablesHeld() throws IOException {
        into("postgresql");
        migrate("").exits(0);
        query(
                "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'no room' USING ERRCODE = 'disk_full'; END $$;"
                        + " CREATE TRIGGER fail BEFORE INSERT ON card EXECUTE FUNCTION fail()");
        data("c", "101001");
        migrate("").exits(12, "no room");
        query("DROP TRIGGER fail ON card; INSERT INTO card VALUES (900, 1)");
        migrate("").exits(8, "has been changed since");
    }

    @Test
    void theTablesOfADbaKeepTheirOwnForeignKey() throws IOException, SQLException {
        into("postgresql");
        query(
                "CREATE TABLE account (a_id int PRIMARY KEY, a_name text); CREATE TABLE card (c_id int PRIMARY KEY, c_acct int REFERENCES account)");
        migrate("--no-create").exits(0, "foreign key on");
        data("a", "001NORTH002SOUTH003ISLES004QUAYS");
        migrate("--no-create").exits(0);
        assertThat(query("SELECT a_name FROM account WHERE a_id > 2 ORDER BY a_id"))
                .containsExactly("ISLES", "QUAYS");
        assertThat(query("SELECT conname FROM pg_constraint WHERE contype = 'f'"))
                .containsExactly("card_c_acct_fkey");
        query("ALTER TABLE card DROP CONSTRAINT card_c_acct_fkey");
        assertThat(verify("").exits(8).out).contains("has been dropped");
    }

    @Test
    void aTableThatTheLayoutNoLongerGivesIsNotLeftBehind() throws IOException {
        into("sqlite");
        s.file("c.cpy", "01 C-REC. 05 C-ID PIC 9(3). 05 OLD-PART OCCURS 1. 10 V PIC 9(3).");
        files("  card: {copybook: c.cpy, data: c.dat, primary-key: C-ID}\n");
        migrate("").exits(0);
        s.file("c.cpy", "01 C-REC. 05 C-ID PIC 9(3). 05 V PIC 9(3).");
        migrate("").exits(8, "an earlier load made OLD_PART");
        query("DROP TABLE OLD_PART");
        migrate("").exits(0);
    }

    @Test
    void aColumnThatSomeoneAlteredIsNotRetyped() throws IOException {
        into("mariadb");
        s.file("a.cpy", "01 A-REC. 05 A-ID PIC X(3). 05 A-NAME PIC X(5).")
                .file("c.cpy", "01 C-REC. 05 C-ID PIC 9(3). 05 C-ACCT PIC X(3).");
        files(CARD.replace(", references: {C-ACCT: account}", "") + ACCOUNT);
        migrate("").exits(0);
        query("ALTER TABLE card MODIFY C_ACCT varchar(3) NOT NULL DEFAULT '001'");
        files(CARD + ACCOUNT);
        migrate("").exits(4, "but no foreign key");
        assertThat(query("SHOW CREATE TABLE card").get(0)).contains("DEFAULT '001'");
    }
}
