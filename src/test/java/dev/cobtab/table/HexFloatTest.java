package dev.cobtab.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A hex COMP-2 has three bits more than a double. Text keeps them. */
class HexFloatTest extends ScenarioBase {
    @BeforeEach
    void writeCopybook() {
        s.book("01 R. 05 F COMP-2.");
    }

    @ParameterizedTest
    @CsvSource({
        "4E20000000000001,9007199254740993.0",
        "40E6666666666666,0.9",
        "40E6666666666668,0.90000000000000002",
        "401999999999999A,0.1",
        "C276A00000000000,-118.625",
        "0000000000000000,0.0",
        "7FFFFFFFFFFFFFFF,7.2370055773322621E75"
    })
    void aValueHasTheFewestDigitsThatGiveItsBytesBack(String bytes, String digits) {
        s.data(bytes).convert("--recfm F").exits(0);
        assertThat(s.table("R").get(1)).isEqualTo("1," + digits);
        assertThat(s.run("encode ~/out -o -").exits(0).bytes).isEqualTo(s.read("data.bin"));
    }

    /** Each exponent with the fractions at its edges, and with random ones. */
    private byte[] everyKindOfValue() {
        Random random = new Random(5);
        long least = 1L << 52;
        long most = (1L << 56) - 1;
        ByteBuffer data = ByteBuffer.allocate(256 * 40 * Long.BYTES);
        for (long top = 0; top < 256; top++) {
            for (long fraction : List.of(least, least + 1, most - 1, most)) {
                data.putLong(top << 56 | fraction);
            }
            for (int i = 0; i < 36; i++) {
                data.putLong(top << 56 | random.nextLong(top % 128 == 0 ? 1 : least, most));
            }
        }
        return data.array();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "--format jsonl",
                "--shape nested",
                "--format parquet --keep-bytes exact",
                "--keep-bytes exact"
            })
    void everyValueComesBack(String options) {
        s.file("data.bin", everyKindOfValue())
                .convert("--recfm F --no-fit-check " + options)
                .exits(0);
        assertThat(s.run("encode ~/out -o -").exits(0).bytes).isEqualTo(s.read("data.bin"));
        assertThat(s.run("verify ~/out").exits(0).out).contains("10,240 identical");
    }

    @Test
    void rowsThatAreSortedOnTheWayBackKeepTheirBits() {
        s.data("4E20000000000001 40E6666666666666").convert("--recfm F").exits(0);
        s.file("out/R.csv", "GK_R,F\n2,0.9\n1,9007199254740993\n");
        assertThat(s.run("encode ~/out -o -").exits(0).bytes).isEqualTo(s.read("data.bin"));
    }

    @Test
    void verifySeesAChangeInTheLastBit() {
        s.data("4E20000000000001").convert("--recfm F").exits(0);
        s.file("out/R.csv", "GK_R,F\n1,9007199254740992.0\n")
                .run("verify ~/out")
                .exits(8, "the source has 9007199254740993.0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "transform ~/out/R.csv --columns F --where F>1",
                "transform ~/out/R.csv --set G=F --columns G --where F<>0.9",
                "denormalize ~/out/R.csv --group GK_R --key GK_R --value F"
            })
    void aStepThatOnlyMovesAValueKeepsItsDigits(String command) {
        s.data("4E20000000000001 40E6666666666666").convert("--recfm F").exits(0);
        assertThat(s.run(command + " -o -").exits(0).out).contains("9007199254740993.0");
    }
}
