package dev.cobtab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables at the stated limits are verified and encoded in a small heap, with far more threads than it has room for. */
class StoredLimitsIT extends ScenarioBase {
    private Scenario.Result small(String arguments) {
        return s.shell("COBTAB_OPTS=-Xmx256m " + LauncherIT.COBTAB + " " + arguments);
    }

    private void roundTrip(String target, String options) {
        String convert = "convert -c book.cpy data.bin --recfm F --encoding ascii --no-fit-check " + options + " -o "
                + (target.equals("sqlite") ? "jdbc:sqlite:file.db --report out" : "out " + target);
        small(convert + " --threads 1").exits(0);
        small("verify out --threads 32").exits(0);
        small("encode out -o again.bin --threads 32").exits(0);
        assertThat(s.shell("cmp data.bin again.bin").code).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format csv", "--format jsonl", "--format parquet", "sqlite"})
    void theLongestRecords(String target) {
        s.book("01 R. 05 A PIC X(8388608).")
                .shell("head -c " + 9 * 8388608 + " /dev/urandom | base64 -w0 > data.bin")
                .exits(0);
        roundTrip(target, "");
    }

    @Test
    void longRecordsThatADictionaryMakesSmall() {
        s.book("01 R. 05 A PIC X(3000000).")
                .shell(
                        "for letter in $(seq 58 | sed 's/.*/A/') B C; do head -c 3000000 /dev/zero | tr '\\0' $letter; done > data.bin")
                .exits(0);
        roundTrip("--format parquet", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format csv", "--format jsonl", "--format parquet"})
    void theMostColumns(String target) {
        s.book("01 R. 05 A-NAME-OF-SOME-LENGTH-0 PIC X."
                        + IntStream.range(1, 49_998)
                                .mapToObj(i -> "\n05 A-NAME-OF-SOME-LENGTH-" + i + " PIC " + (i % 2 == 0 ? "X." : "9."))
                                .collect(joining()))
                .file("data.bin", "A1".repeat(24_999 * 40));
        roundTrip(target, "");
    }

    /** Each type's records come together, so that each table in turn fills a whole batch. */
    @ParameterizedTest
    @ValueSource(strings = {"--format csv", "--shape nested", "--format parquet", "sqlite"})
    void theMostRecordTypes(String target) {
        s.book("01 R. 05 K PIC 9(3). 05 BODY PIC X(200)."
                        + IntStream.range(0, 999)
                                .mapToObj(i ->
                                        "\n05 T%d REDEFINES BODY. 10 A%d PIC X(199). 10 N%d PIC 9.".formatted(i, i, i))
                                .collect(joining()))
                .file(
                        "data.bin",
                        IntStream.range(0, 999)
                                .mapToObj(i -> ("%03d".formatted(i) + "A".repeat(199) + "1").repeat(20))
                                .collect(joining()));
        roundTrip(
                target,
                IntStream.range(0, 999)
                        .mapToObj(i -> "--when T" + i + ":K=" + i)
                        .collect(joining(" ")));
    }
}
