package dev.cobtab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command that writes, with the disk full or the process killed at several points. */
class InterruptionIT extends ScenarioBase {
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
    void theEarlierOutputStaysWholeAndTheNextRunClearsUp(String arguments) {
        String command = LauncherIT.COBTAB + " " + arguments + " -o out --overwrite";
        String checksum = "find out -type f | sort | xargs cat | cksum";
        s.shell(command).exits(0);
        String whole = s.shell(checksum).out;
        List<String> names = s.names("");
        for (int kilobytes : List.of(1, 600)) {
            s.shell("ulimit -f " + kilobytes + "; " + command).exits(12, "cannot write");
            assertThat(s.shell(checksum).out).isEqualTo(whole);
        }
        // Wherever the signal lands, the output is the old one or the new one, and they are the same.
        for (String seconds : List.of("0.15", "0.25", "0.4")) {
            s.shell("timeout -s KILL " + seconds + " " + command);
            assertThat(s.shell(checksum).out).isEqualTo(whole);
        }
        s.shell(command).exits(0);
        assertThat(s.names("")).isEqualTo(names);
    }
}
