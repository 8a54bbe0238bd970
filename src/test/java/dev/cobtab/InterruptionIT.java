package dev.cobtab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command that writes, with the disk full or the process killed in mid-write. */
class InterruptionIT extends ScenarioBase {
    private static final int KILLED = 128 + 9;
    private static final int MOST_ATTEMPTS = 20;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    @BeforeEach
    void makeInputs() {
        s.book("01 R. 05 A PIC X(20). 05 B PIC S9(9) COMP-3. 05 C PIC S9(9) COMP-3.")
                .file(
                        "job.yaml",
                        "sources: {r: {copybook: book.cpy, data: data.bin}}\nsteps: [{transform: R, set: {D: B + C}}]\n");
        s.run("generate -c ~/book.cpy -n 150000 -o ~/data.bin").exits(0);
        s.run("convert -c ~/book.cpy ~/data.bin -o ~/tables").exits(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "convert -c book.cpy data.bin --format parquet --compression none",
                "convert -c book.cpy data.bin --format jsonl --compression gzip",
                "generate -c book.cpy -n 150000",
                "encode tables",
                "normalize tables/R.csv --occurs V=B,C",
                "denormalize tables/R.csv --group GK_R --target N=x:B --key A --value B",
                "run job.yaml"
            })
    void theEarlierOutputStaysWholeAndTheNextRunClearsUp(String arguments) throws IOException, InterruptedException {
        String command = LauncherIT.COBTAB + " " + arguments + " -o out --overwrite";
        String checksum = "find out -type f | sort | xargs cat | cksum";
        s.shell(command).exits(0);
        String whole = s.shell(checksum).out;
        List<String> names = s.names("");
        for (int kilobytes : List.of(1, 600)) {
            s.shell("ulimit -f " + kilobytes + "; " + command).exits(12, "cannot write");
            assertThat(s.shell(checksum).out).isEqualTo(whole);
        }
        killInMidWrite(command);
        assertThat(s.shell(checksum).out).isEqualTo(whole);
        s.shell(command).exits(0);
        assertThat(s.names("")).isEqualTo(names);
    }

    /** A run can finish its output before the signal lands. That proves nothing, so it is then run again. */
    private void killInMidWrite(String command) throws IOException, InterruptedException {
        long whole = size(s.path("out").toFile());
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            List<String> earlier = s.names("");
            Process run = new ProcessBuilder("bash", "-c", "exec " + command)
                    .directory(s.folder.toFile())
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
            try {
                long start = System.nanoTime();
                while (run.isAlive() && stagedBytes(earlier) == 0) {
                    assertThat(Duration.ofNanos(System.nanoTime() - start))
                            .as("the wait for the first bytes")
                            .isLessThan(LONGEST_WAIT);
                    Thread.sleep(1);
                }
            } finally {
                run.destroyForcibly().waitFor();
            }
            assertThat(run.exitValue()).isIn(0, KILLED);
            long staged = stagedBytes(earlier);
            if (run.exitValue() == KILLED && staged > 0 && staged < whole) {
                return;
            }
        }
        throw new AssertionError("none of " + MOST_ATTEMPTS + " runs was killed with part of its output staged");
    }

    /** The bytes of new output in the hidden folders beside out, other than those that earlier runs left. */
    private long stagedBytes(List<String> earlier) {
        return s.names("").stream()
                .filter(name -> name.startsWith(".out.cobtab-") && !earlier.contains(name))
                .mapToLong(name -> size(s.path(name).resolve("new").toFile()))
                .sum();
    }

    /** The bytes in a file or under a folder. What vanishes meanwhile counts as empty. */
    private static long size(File file) {
        File[] entries = file.listFiles();
        if (entries == null) {
            return file.isFile() ? file.length() : 0;
        }
        return Arrays.stream(entries).mapToLong(InterruptionIT::size).sum();
    }
}
