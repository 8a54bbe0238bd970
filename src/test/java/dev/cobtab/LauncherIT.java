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
