package dev.cobtab.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MicroFocusFilesTest extends ScenarioBase {
    private static final String MF = " --encoding ascii --dialect microfocus ";

    @BeforeEach
    void writeTheCopybook() {
        s.book("01 R. 05 K PIC 9. 05 N PIC 9(4) COMP.");
    }

    private byte[] encoded() {
        s.run("verify ~/out").exits(0);
        return s.run("encode ~/out -o -").exits(0).bytes;
    }

    @Test
    void linesLoseTheirEscapesAndGetThemBack() {
        s.data("31 0001 2C 0A | 32 0000 000A 0A | 33 000D 000D 0A | 34 0001 0A | 35 0000 0000 0A")
                .convert(MF + "--recfm text")
                .exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,K,N", "1,1,300", "2,2,10", "3,3,3341", "4,4,288", "5,5,0");
        assertThat(encoded()).isEqualTo(s.read("data.bin"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "31 0001 000D 0D0A 32 0001 001A",
                "31 0001 000D 0D0A 32 0001 0001 0A 1A",
                "31 09 0001 2020 0A 32 0001 20 0A"
            })
    void anyLineComesBackExactly(String data) {
        s.data(data).convert(MF + "--recfm text --keep-bytes exact").exits(0);
        assertThat(s.table("R")).hasSize(3);
        assertThat(encoded()).isEqualTo(s.read("data.bin"));
    }

    @Test
    void anEscapeMayLieAcrossTwoReads() {
        s.data("31 000A 000A 0A | 32 000A 41 0A".repeat(70_000))
                .convert(MF + "--recfm text --check \"sum(N) = 70000 * (2570 + 2625)\"")
                .exits(0, "140,000 records");
    }

    @ParameterizedTest
    @ValueSource(strings = {"31 00 41 0A", "31 41 00", "31 2141 00 0101 41 0A"})
    void aNullThatIsNoEscapeStopsTheRun(String data) {
        s.data(data).convert(MF + "--recfm text").exits(8, "--recfm relative", "without escapes");
    }

    @Test
    void aRejectedLineIsEscapedForTheRetry() {
        s.data("31 0001 0001 0A | 32 0001 0001 0A | 3F 0000 000A 0A")
                .convert(MF + "--recfm text")
                .exits(4);
        s.run("convert --retry ~/out -o ~/again --field K=text").exits(0);
        assertThat(s.text("again/R.csv")).isEqualTo("GK_R,K,N\n3,?,10\n");
    }

    @ParameterizedTest
    @CsvSource({"relative,0D0A,0D00", "relative,0D0A,0000", "relative-unix,0A,00"})
    void deletedSlotsAreNoRows(String format, String live, String deleted) {
        String first = "31 000A" + live;
        String gone = "39 0009" + deleted;
        String second = "32 0102" + live;
        s.data(gone + first + gone + gone + second + gone);
        s.convert(MF + "--recfm " + format).exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,K,N", "1,1,10", "2,2,258");
        assertThat(s.run("encode ~/out -o -").exits(4, "4 deleted or unused").bytes)
                .isEqualTo(Scenario.bytes(first + second));
        s.convert(MF + "--keep-bytes exact --overwrite --recfm " + format).exits(0);
        assertThat(encoded()).isEqualTo(s.read("data.bin"));
    }

    @Test
    void deletedSlotsMayBeLongerThanAnyRecord() {
        byte[] data = new byte[20_000_004];
        System.arraycopy(Scenario.bytes("31 0007 0A"), 0, data, 20_000_000, 4);
        s.file("data.bin", data).convert(MF + "--recfm relative-unix").exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,K,N", "1,1,7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"31 0001 0D0A 32 0001 0D20", "31 0001 0D0A 32 0001 0D"})
    void aDamagedSlotStopsTheRun(String data) {
        s.data(data).convert(MF + "--recfm relative").exits(8, "a slot should have 3 bytes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "relative", "relative-unix"})
    void whatIsGeneratedComesBack(String format) {
        s.book("01 R. 05 P PIC S9(7) COMP-3. 05 T PIC N(3). 05 N PIC S9(9) COMP-5.");
        s.run("generate -c ~/book.cpy -n 2000 -o ~/data.bin --recfm " + format + MF)
                .exits(0);
        s.convert(MF + "--recfm " + format).exits(0, "2,000 records");
        assertThat(encoded()).isEqualTo(s.read("data.bin"));
    }
}
