package dev.cobtab.command.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.job.Cobtab;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a migration does with its files, whatever its target. */
class MigrateTest extends MigrationBase {
    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet", "jsonl"})
    void anOrphanIsKeptAndListedAndOnlyItsConstraintIsLeftOut(String format) {
        data("c", "101001102007103003");
        files(CARD + ACCOUNT + "  spare: {copybook: c.cpy, data: d.dat, references: {C-ACCT: account}}\n");
        data("d", "201001");
        migrate("--format " + format).exits(4, "1 orphan");
        assertThat(s.text("out/_orphans.csv"))
                .isEqualTo("table,row,reference,parent\ncard,C_ID=102,C_ACCT=7,account\n");
        assertThat(s.text("out/schema.sql"))
                .contains("ALTER TABLE \"spare\" ADD")
                .doesNotContain("ALTER TABLE \"card\"");
        assertThat(verify("").exits(0).out).contains("3 records", "Verified in part, with 1 exception.");
        data("c", "101001102002103003");
        migrate("--format " + format).exits(0);
        assertThat(s.names("out"))
                .containsExactly("_state", "account", "card", "migration.json", "report.html", "schema.sql", "spare");
    }

    @Test
    void aSecondRunRedoesOnlyWhatChanged() {
        migrate("").exits(0);
        migrate("").exits(0, "card     unchanged", "account  unchanged");
        assertThat(s.text("out/report.html")).contains("For 2 files, that was done by an earlier run");
        data("a", "001NORTH002SOUTH003ISLES");
        migrate("").exits(0, "card     unchanged", "account  verified");
        s.file("c.cpy", "01 C-REC. 05 C-ID PIC 9(3). COPY PART.").file("PART.cpy", "05 C-ACCT PIC 9(3).");
        migrate("").exits(0, "card     unchanged");
        s.file("PART.cpy", "05 C-ACCT PIC S9(3).");
        migrate("").exits(0, "card     verified");
        migrate("--format jsonl").exits(0, "account  verified");
        s.shell("rm out/card/card.jsonl");
        migrate("--format jsonl").exits(0, "card     verified", "account  unchanged");
    }

    @Test
    void aFailureStopsOnlyTheFilesThatReferToIt() {
        files(CARD + ACCOUNT.replace("}", ", records: 4}") + "  other: {copybook: a.cpy, data: a.dat}\n");
        migrate("").exits(8, "the input has 3 records, and should have 4", "card     stopped", "other    verified");
        assertThat(s.names("out")).contains("other").doesNotContain("account", "card");
        assertThat(verify("").exits(8).out).contains("NOT verified");
        migrate("--only other").exits(4);
        files(CARD + ACCOUNT.replace("}", ", records: 3}") + "  other: {copybook: a.cpy, data: a.dat}\n");
        migrate("").exits(0, "other    unchanged");
    }

    @Test
    void aFileWithADoubtIsPassedOverAndItsChildrenAreNot() {
        files(CARD + "  account: {data: a.dat, doubt: two copybooks fit}\n");
        migrate("").exits(4, "account: passed over: two copybooks fit", "card: a reference to account is not checked");
        assertThat(s.text("out/card/card.csv")).contains("103,3");
    }

    @Test
    void aFileThatIsNotChosenKeepsItsTablesAndItsReferences() {
        migrate("").exits(0);
        s.shell("rm c.cpy");
        data("a", "001NORTH");
        migrate("--only ACCOUNT").exits(4, "2 orphans");
        assertThat(s.text("out/schema.sql")).contains("CREATE TABLE \"card\"");
        migrate("--only acount").exits(2, "did you mean account?");
    }

    @Test
    void whatOnlyLeavesUnprovedIsNotCodeZero() {
        migrate("--only card").exits(4, "not checked: account is not verified");
        migrate("--only account").exits(0);
        s.shell("rm out/account/account.csv");
        migrate("--only card").exits(4, "NOT verified");
    }

    @Test
    void tablesThatTwoFilesHaveTakeTheirFilesNamesUnlessTheyAreLoadedAlready() {
        s.file("h.cpy", "01 R. 05 K PIC 9(3). 05 HIST OCCURS 2. 10 TO-ACCT PIC 9(3).");
        data("h", "500001009");
        String entry = ": {copybook: h.cpy, data: h.dat, primary-key: K, references: {HIST.TO-ACCT: account}}\n";
        files(ACCOUNT + "  one" + entry);
        migrate("").exits(4);
        files(ACCOUNT + "  one" + entry + "  two" + entry);
        migrate("").exits(4, "one      unchanged");
        assertThat(s.text("out/_orphans.csv")).contains("\nHIST,K=500 GCID_HIST=2,TO_ACCT=9,account", "\ntwo_HIST,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {C-ACT: account}       | did you mean C_ACCT?
            {C-ACCT: acount}       | did you mean account?
            {C-REC: account}       | name one field for each of its columns
            {C-ACCT: keyless}      | has no business key
            {C-ACCT: named}        | read both alike
            """)
    void aReferenceThatCannotHoldIsRefusedAtItsLine(String reference, String help) {
        files(
                CARD.replace("{C-ACCT: account}", reference) + ACCOUNT
                        + "  keyless: {copybook: a.cpy, data: a.dat}\n  named: {copybook: a.cpy, data: a.dat, primary-key: A-NAME}\n");
        migrate("").exits(8, "m.yaml:2", help);
    }

    @Test
    void nothingThatIsNotItsOwnIsReplaced() {
        s.file("out/notes.txt", "mine");
        migrate("--overwrite").exits(8, "not a migration's");
        s.shell("rm -r out");
        migrate("").exits(0);
        s.shell("echo 104,1 >> out/card/card.csv");
        migrate("").exits(8, "do not match");
        data("c", "101001");
        migrate("").exits(8, "has been changed since");
        migrate("--only card --overwrite").exits(0);
        data("c", "");
        migrate("").exits(8, "has no record, and would replace");
        s.run("migrate ~/m.yaml -o jdbc:sqlite:~/x.db --report ~/out").exits(8, "is that of a migration into");
        s.run("migrate ~/m.yaml -o ~/").exits(8, "which this run reads");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.dat", "a.cpy", "out/card/card.csv", "out/_state/card.json", "out/migration.json"})
    void thePageOfVerifyReplacesNothingThatItReads(String file) {
        migrate("").exits(0);
        verify("--overwrite --html ~/" + file).exits(2, "is one of the inputs");
    }

    @Test
    void verifyFindsAChangedRowAndAChangedOrMovedSource() {
        migrate("").exits(0);
        s.shell("mkdir moved && mv a.* c.* m.yaml moved");
        verify("").exits(8, "cannot find the source");
        assertThat(verify("--json --against ~/moved/m.yaml").exits(0).out).contains("\"checkedAll\": true");
        s.shell("sed -i s/NORTH/FORTH/ out/account/account.csv");
        verify("--against ~/moved/m.yaml").exits(8, "A_NAME");
        data("moved/c", "101001102002103001");
        verify("--against ~/moved/m.yaml").exits(8, "is not the data that was migrated");
    }

    @Test
    void theJavaApiSurveysMigratesAndVerifies() {
        assertThat(Cobtab.survey(Path.of("testdata/handover"), s.path("s.yaml"))
                        .run()
                        .doubts())
                .containsOnlyKeys("fares");
        assertThat(Cobtab.migrate(s.path("s.yaml")).run().exitCode()).isEqualTo(4);
        assertThat(Cobtab.verifyMigration(s.path("out")).run().exceptions()).hasSize(2);
    }
}
