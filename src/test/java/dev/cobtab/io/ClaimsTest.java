package dev.cobtab.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import dev.cobtab.job.Cobtab;
import dev.cobtab.job.Listener;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No output is an input or another output, whatever the two are called. */
class ClaimsTest extends ScenarioBase {
    private static final String CONVERT = "convert -c ~/book.cpy ~/data.bin ";

    @BeforeEach
    void writeInputs() {
        s.book("01 R. COPY MEMBER.")
                .file("MEMBER.cpy", "05 ID PIC 99. 05 FILLER PIC X.")
                .data("'01a' '02b'")
                .file("in.csv", "a\n1\n")
                .file("options", "--threads 1 \"@" + s.path("inner") + "\"")
                .file("inner", "--max-errors 5")
                .file("job.csv", "sources: {t: {csv: in.csv}}\nsteps: [{transform: t, set: ['@list.csv']}]\n")
                .file("list.csv", "b=a\n")
                .file("password", "hunter2\n")
                .file("driver.jar", "")
                .file("keys", "7\n");
        s.convert("").exits(0);
        s.run(CONVERT + "-o jdbc:sqlite:~/t.db --report ~/report").exits(0);
        s.shell("ln -s data.bin soft; ln data.bin hard; ln -s . alias; ln -s new ahead; ln -s out/R.csv table.csv;"
                        + "mkdir foreign; cp out/R.csv foreign")
                .exits(0);
    }

    private String everything() {
        return s.shell("find . -type f -exec cksum {} + -o -print | sort").out;
    }

    private void assertRefused(String line, String... said) {
        String before = everything();
        Scenario.Result result = s.run(line);
        assertThat(result.code).as(result.err).isIn(2, 8);
        assertThat(result.err).containsAnyOf(said);
        assertThat(everything()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CONVERT + "-o ~/new --html ~/soft",
                CONVERT + "-o ~/new --html ~/hard",
                CONVERT + "-o ~/new --html ~/alias/book.cpy",
                CONVERT + "-o ~/new --html ~/MEMBER.cpy",
                CONVERT + "-o ~/new --html ~/options @~/options",
                CONVERT + "-o ~/new --html ~/inner @~/options",
                CONVERT + "-o ~/new --keys ~/soft",
                CONVERT + "-o jdbc:sqlite:~/hard",
                CONVERT + "-o jdbc:sqlite:file:~/d%61ta.bin?cache=private",
                CONVERT + "-o jdbc:duckdb:~/soft",
                CONVERT + "-o jdbc:sqlite:~/t.db --password-file ~/password --html ~/password",
                CONVERT + "-o jdbc:sqlite:~/t.db --driver ~/driver.jar --html ~/driver.jar",
                "inspect -c ~/book.cpy ~/soft --job ~/data.bin",
                "layout ~/book.cpy --html ~/MEMBER.cpy",
                "generate -c ~/book.cpy -n 1 -o ~/MEMBER.cpy",
                "transform ~/in.csv -o ~/alias/in.csv",
                "transform ~/table.csv -o ~/out",
                "run ~/job.csv -o ~/job.csv",
                "run ~/job.csv -o ~/list.csv",
                "encode ~/out -o ~/table.csv",
                "encode ~/out -o ~/out/manifest.json",
                "encode ~/out -o ~/out/_unmapped.csv",
                "encode ~/report -o ~/t.db",
                "encode ~/foreign -c ~/book.cpy -o ~/foreign/R.csv"
            })
    void noOutputIsAnInput(String line) {
        assertRefused(line + " --overwrite", "which this run reads");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-o ~/new --report ~/ahead",
                "-o ~/new --report ~/alias/new/report",
                "-o ~/new/tables --report ~/alias/new",
                "-o ~/new --html ~/ahead/page.html",
                "-o ~/new --keys ~/ahead/keys",
                "-o ~/new --keys ~/keys --html ~/keys",
                "-o ~/out --html ~/table.csv",
                "-o jdbc:sqlite:~/new --html ~/ahead",
                "-o jdbc:sqlite:~/t.db --html ~/t.db-journal",
                "-o jdbc:sqlite:~/t.db --keys ~/t.db",
                "-o jdbc:sqlite:~/new/t.db --report ~/new",
                "-o - --report ~/new --html ~/new/page.html"
            })
    void noOutputIsAnother(String options) {
        assertRefused(CONVERT + options + " --overwrite", "is the same place as", "is inside");
    }

    @Test
    void aNewFileMayGoBesideTheTablesThatItIsMadeFrom() {
        s.run("encode ~/out -o ~/out/again.bin").exits(0);
        s.run("encode ~/out -o ~/out/again.bin --overwrite").exits(0);
        assertThat(s.read("out/again.bin")).isEqualTo(s.read("data.bin"));
    }

    @Test
    void theJavaApiClaimsToo() {
        Cobtab run = Cobtab.copybook(s.path("book.cpy")).data(s.path("data.bin"));
        assertThatThrownBy(() -> run.load("jdbc:sqlite:" + s.path("MEMBER.cpy")))
                .hasMessageContaining("is one of the inputs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {CONVERT + "-o ~/ahead", CONVERT + "-o - --report ~/new", "generate -c ~/book.cpy -n 1 -o ~/new"})
    void ofTwoRunsToOnePlaceTheSecondFails(String second) {
        List<Scenario.Result> results = new ArrayList<>();
        Cobtab.copybook(s.path("book.cpy"))
                .data(s.path("data.bin"))
                .listener(new Listener() {
                    @Override
                    public void note(String text) {
                        results.add(s.run(second + " --overwrite"));
                    }
                })
                .convert(s.path("new"));
        results.get(0).exits(12, "another run is writing");
        s.run("verify ~/new").exits(0);
        assertThat(s.names("")).noneMatch(name -> name.startsWith("."));
    }

    @Test
    void aFailedRunLeavesTheEarlierReport() {
        assertRefused(
                CONVERT + "-o jdbc:sqlite:~/t.db --report ~/report --overwrite --check 1=2",
                "the earlier report is left as it was");
        s.run("verify ~/report").exits(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-o jdbc:sqlite:~/other.db --report ~/report --overwrite",
                "-o jdbc:sqlite:~/t.db --report ~/report --append",
                "-o jdbc:sqlite:~/t.db --report ~/report --overwrite --replace R=OTHER",
                "-o - --report ~/report --overwrite",
                "-o jdbc:sqlite:~/t.db --report ~/out --overwrite"
            })
    void noReportReplacesAnotherLoadsOrTables(String options) {
        assertRefused(CONVERT + options, "is the report of another load", "holds the tables of an earlier run");
    }

    @Test
    void aLoadThatReplacesTablesReplacesTheirReport() {
        s.data("'03c'")
                .run(CONVERT + "-o jdbc:sqlite:~/alias/t.db --report ~/report --overwrite")
                .exits(0);
        s.run("verify ~/report").exits(0);
    }

    @Test
    void whatIsReplacedKeepsItsPermissions() {
        s.file("page.html", "old")
                .shell("chmod 2750 out; chmod 640 out/*; chmod 600 out/R.csv page.html")
                .exits(0);
        s.data("'01a' 'xxb' '03c'").convert("--overwrite --html ~/page.html").exits(4);
        assertThat(s.shell("stat -c %a out out/R.csv out/schema.sql out/_rejects.dat page.html").out)
                .isEqualTo("2750\n600\n640\n600\n600\n");
    }

    @Test
    void tablesMayNotDifferOnlyInCase() {
        s.file("job.yaml", "sources: {a: {csv: in.csv}, A: {csv: in.csv}}\n");
        assertRefused("run ~/job.yaml -o ~/new", "would both be written as");
    }
}
