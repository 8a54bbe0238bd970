package dev.cobtab.command.migrate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole processes: killed at any point, and in a small heap. */
class MigrationIT extends MigrationBase {
    private static final String COBTAB = Path.of("bin/cobtab").toAbsolutePath().toString();
    private static final int KILLED = 128 + 9;
    private static final int KILLS = 12;

    private Process start(String options) throws IOException {
        List<String> command = new ArrayList<>(List.of(COBTAB));
        command.addAll(s.words("migrate ~/m.yaml " + target() + " " + options));
        return new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    @Test
    void theSampleSurvivesKillsThroughoutItsLoadsAndReloads() throws IOException, InterruptedException, SQLException {
        into("postgresql");
        s.run("survey testdata/handover -o ~/m.yaml --overwrite").exits(4);
        start("").waitFor();
        long begun = System.nanoTime();
        start("--overwrite").waitFor();
        long millis = (System.nanoTime() - begun) / 1_000_000;
        int killed = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            boolean reloads = kill % 2 == 1;
            if (!reloads) {
                into("postgresql");
                s.shell("rm -rf out");
            }
            Process run = start(reloads ? "--overwrite" : "");
            run.waitFor(millis * (kill + 3) / (KILLS + 3), TimeUnit.MILLISECONDS);
            killed += run.destroyForcibly().waitFor() == KILLED ? 1 : 0;
            migrate("").exits(4);
            assertThat(
                            query(
                                    "SELECT (SELECT COUNT(*) FROM booking), (SELECT COUNT(*) FROM customer), COUNT(*) FROM pg_constraint WHERE conname LIKE 'cobtab_fk%'"))
                    .containsExactly("120|40|4");
            verify("").exits(0);
        }
        assertThat(killed).isPositive();
    }

    /** The server finishes a commit whose client has gone, so a slow trigger holds the run at just that point. */
    @ParameterizedTest
    @ValueSource(strings = {"", "--merge"})
    void aKillBetweenACommitAndItsNoteNeitherLosesNorDoublesARow(String option)
            throws IOException, InterruptedException {
        into("postgresql");
        files("  card: {copybook: c.cpy, data: c.dat" + (option.isEmpty() ? "" : ", primary-key: C-ID") + "}\n");
        migrate(option).exits(0);
        query("""
                CREATE TABLE late (n int);
                CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock(18); RETURN NULL; END $$;
                CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON late INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION slow();
                CREATE FUNCTION mark() RETURNS trigger LANGUAGE plpgsql AS
                  $$ BEGIN SET CONSTRAINTS slow DEFERRED; INSERT INTO late VALUES (1); RETURN NULL; END $$;
                CREATE CONSTRAINT TRIGGER mark AFTER INSERT ON card INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION mark()
                """);
        data("c", "101001102002103003104001");
        try (Connection holder = DriverManager.getConnection(url);
                Statement statement = holder.createStatement()) {
            statement.execute("SELECT pg_advisory_lock(18)");
            Process run = start(option);
            while (query("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory' AND query = 'COMMIT'")
                    .isEmpty()) {
                assertThat(run.waitFor(20, TimeUnit.MILLISECONDS))
                        .as("the run ended before its commit was held")
                        .isFalse();
            }
            assertThat(run.destroyForcibly().waitFor()).isEqualTo(KILLED);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        query("SELECT pg_advisory_xact_lock(18)");
        assertThat(query("SELECT COUNT(*) FROM card")).containsExactly("4");
        assertThat(s.names("out")).doesNotContain("report.html");
        verify("").exits(8);
        migrate(option).exits(0);
        assertThat(query("SELECT c_id FROM card ORDER BY 1")).containsExactly("101", "102", "103", "104");
    }

    @Test
    void referencesAreCheckedInASmallHeap() {
        int keys = 1_500_000;
        s.file("a.cpy", "01 A-REC. 05 A-ID PIC 9(7).").file("c.cpy", "01 C-REC. 05 C-ID PIC 9(7). 05 C-ACCT PIC 9(7).");
        data(
                "a",
                IntStream.range(0, keys)
                        .filter(n -> n % 500_000 != 7)
                        .mapToObj(n -> String.valueOf(1_000_000 + n))
                        .collect(joining()));
        data(
                "c",
                IntStream.range(0, keys)
                        .mapToObj(n -> (1_000_000 + n) + "" + (1_000_000 + n * 7L % keys))
                        .collect(joining()));
        s.shell("COBTAB_OPTS=-Xmx96m " + COBTAB + " migrate m.yaml -o out").exits(4, "3 orphans");
        assertThat(s.text("out/_orphans.csv")).contains("C_ACCT=1000007", "C_ACCT=1500007", "C_ACCT=2000007");
    }
}
