package dev.cobtab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole process, through bin/cobtab. */
class LauncherIT extends ScenarioBase {
    static final String COBTAB = Path.of("bin/cobtab").toAbsolutePath().toString();

    private static final String CONVERT = COBTAB + " convert -c book.cpy -o out --overwrite --keys keys ";

    @BeforeEach
    void convertOnce() {
        s.book("01 R. 05 A PIC X(20). 05 T PIC S9(9) COMP-3 OCCURS 4.");
        s.run("generate -c ~/book.cpy -n 100000 -o ~/big.bin").exits(0);
        s.run("generate -c ~/book.cpy -n 2 -o ~/data.bin").exits(0);
        s.shell(CONVERT + "- < data.bin").exits(0, "2 records");
    }

    private void assertEarlierOutputIsWhole() {
        assertThat(s.table("R")).hasSize(3);
        assertThat(s.text("keys")).isEqualTo("3\n");
    }

    private void assertNoLeftovers() {
        assertThat(s.names("")).containsExactly("big.bin", "book.cpy", "data.bin", "keys", "out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "TERM"})
    void aRunThatIsStoppedPublishesNothing(String signal) throws IOException, InterruptedException {
        Process run = new ProcessBuilder(s.words(CONVERT + "-"))
                .directory(s.folder.toFile())
                .start();
        // Once this much has gone through the pipe, tables are being written.
        run.getOutputStream().write(s.read("big.bin"));
        run.getOutputStream().flush();
        s.shell("kill -" + signal + " " + run.pid()).exits(0);
        assertThat(run.waitFor()).isGreaterThan(128);
        assertEarlierOutputIsWhole();
        if (signal.equals("KILL")) {
            assertThat(s.names("")).anyMatch(name -> name.startsWith(".out"));
            s.shell(CONVERT + "data.bin").exits(0);
        }
        assertNoLeftovers();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 300, 5000})
    void aFullDiskIsCodeTwelve(int kilobytes) {
        s.shell("ulimit -f " + kilobytes + "; " + CONVERT + "big.bin").exits(12, "cannot write out/");
        assertEarlierOutputIsWhole();
        assertNoLeftovers();
    }

    @Test
    void aClosedPipeIsCodeTwelveAndUsesNoKeys() {
        s.shell("set -o pipefail; " + COBTAB + " convert -c book.cpy big.bin -o - --table T --keys keys | head -1")
                .exits(12, "cannot write standard output");
        assertEarlierOutputIsWhole();
    }

    @Test
    void aSecondRunToThePlaceOfARunningOneFails() throws IOException, InterruptedException {
        Process first = new ProcessBuilder(s.words(CONVERT + "-"))
                .directory(s.folder.toFile())
                .start();
        first.getOutputStream().write(s.read("big.bin"));
        first.getOutputStream().flush();
        s.shell(CONVERT + "data.bin").exits(12, "another run is writing out");
        first.getOutputStream().close();
        assertThat(first.waitFor()).isZero();
        assertThat(s.table("R")).hasSize(100_001);
        assertNoLeftovers();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$RUN <(cat big.bin)",
                "cat big.bin | $RUN /dev/stdin",
                "$RUN /dev/stdin < big.bin",
                "mkfifo p.gz; (head -c 40 big.bin | gzip; tail -c +41 big.bin | gzip) > p.gz & $RUN p.gz"
            })
    void aPipeIsReadWhole(String script) {
        s.shell(script.replace("$RUN", CONVERT)).exits(0, "100,000 records");
        s.shell(COBTAB + " verify out").exits(8, "--against");
        s.shell(COBTAB + " verify out --against <(cat big.bin)").exits(0);
    }

    @Test
    void theStandardStreamsAreClaimedToo() {
        s.file("in.csv", "a\n1\n");
        s.shell(COBTAB + " transform - -o in.csv --overwrite < in.csv").exits(2, "is one of the inputs");
        s.shell(COBTAB + " transform in.csv >> in.csv").exits(2, "is one of the inputs");
        s.shell("cat big.bin | " + CONVERT + "- /dev/stdin").exits(2, "can be read only once");
        s.shell("cat book.cpy | " + COBTAB + " convert -c /dev/stdin - -o new").exits(2, "can be read only once");
        assertThat(s.text("in.csv")).isEqualTo("a\n1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "LC_ALL=C", "LANG=xx_XX.UTF-8"})
    void argumentsKeepTheirLettersWithoutALocale(String locale) {
        s.file("in.csv", "x\n\u00c4\nB\n");
        String run = "env -u LANG -u LC_ALL -u LC_CTYPE " + locale + " " + COBTAB + " transform in.csv --where ";
        assertThat(s.shell(run + "$'x<>\"\\xc3\\x84\"'").exits(0).out).isEqualTo("x\nB\n");
        s.shell(run + "$'x<>\"\\xc4\"'").exits(2, "argument 4 has bytes that are no letters");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JAVA_TOOL_OPTIONS=-XX:+UseG1GC",
                "JAVA_TOOL_OPTIONS=-Xmx32m",
                "_JAVA_OPTIONS='-XX:+UseParallelGC -Xmx48m'",
                "JDK_JAVA_OPTIONS=-XX:MaxHeapSize=40m",
                "COBTAB_OPTS=-XX:+UseG1GC"
            })
    void aSitesJavaOptionsStopNothing(String options) {
        s.shell(options + " " + CONVERT + "data.bin").exits(0, "2 records");
    }

    @Test
    void aReportFindsItsDatabaseFromAnyFolderAndAfterBothHaveMoved() {
        s.shell("mkdir a; cd a; " + COBTAB + " convert -c ../book.cpy ../data.bin -o jdbc:sqlite:t.db --report r")
                .exits(0);
        s.shell(COBTAB + " verify a/r").exits(0);
        s.shell("mv a b; " + COBTAB + " verify b/r --against data.bin").exits(0);
        s.shell("mv b/r r; cd b; " + COBTAB + " verify ../r").exits(0);
    }

    @Test
    void runsThatShareAKeyFileNeverShareAKey() {
        s.shell("for o in a b c; do " + COBTAB + " convert -c book.cpy big.bin -o $o --keys keys & done; wait")
                .exits(0);
        assertThat(Stream.of("a", "b", "c")
                        .map(out -> s.text(out + "/R.csv")
                                .lines()
                                .skip(1)
                                .findFirst()
                                .orElseThrow()
                                .split(",", -1)[0]))
                .containsExactlyInAnyOrder("3", "100003", "200003");
    }
}
