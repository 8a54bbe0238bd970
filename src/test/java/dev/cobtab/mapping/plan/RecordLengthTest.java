package dev.cobtab.mapping.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules can tell record types apart by their length alone. */
class RecordLengthTest extends ScenarioBase {
    @BeforeEach
    void writeTheCopybook() {
        s.book("01 A. 05 N PIC 9. 05 T PIC XX. 01 B. 05 M PIC 9. 05 U PIC X(5).");
    }

    private void assertComesBack() {
        assertThat(s.run("verify ~/out").exits(0).out).contains(" 0 equal in value, 0 different");
        s.run("encode ~/out -o ~/again.bin").exits(0);
        assertThat(s.read("again.bin")).isEqualTo(s.read("data.bin"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--keep-bytes exact"})
    void trailingSpacesCountAndDescriptorsDoNot(String kept) {
        s.data("00070000 '1a ' 000A0000 '2b    ' 000C0000 '3c      '")
                .convert("--when \"A: @LENGTH = 3 Or @length = 8\" --when B:otherwise " + kept)
                .exits(0);
        assertThat(s.table("A")).containsExactly("GK_A,N,T", "1,1,a", "3,3,c");
        assertThat(s.table("B")).containsExactly("GK_B,M,U", "2,2,b");
        assertComesBack();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--keep-bytes exact"})
    void aLineHasItsOwnLengthInBytes(String kept) {
        s.file("data.bin", "1\u00e9\n2\u00e9 \n3\n4b    \n5a \n6c      \n")
                .convert("--encoding utf-8 --recfm text --when A:@LENGTH<=3 --when B:otherwise " + kept)
                .exits(0);
        assertThat(s.table("A")).containsExactly("GK_A,N,T", "1,1,\u00e9", "3,3,\"\"", "5,5,a");
        assertThat(s.table("B")).containsExactly("GK_B,M,U", "2,2,\u00e9", "4,4,b", "6,6,c");
        assertComesBack();
    }

    @Test
    void aRejectedLineKeepsItsLengthForTheRetry() {
        s.file("data.bin", "1ab\n2cd\n?e    \n")
                .convert("--encoding ascii --recfm text --when A:@LENGTH=3 --when B:@LENGTH=6")
                .exits(4);
        s.run("convert --retry ~/out -o ~/again --field M=text").exits(0);
        assertThat(s.text("again/B.csv")).isEqualTo("GK_B,M,U\n3,?,e\n");
    }

    @Test
    void skipAndWhereSeeIt() {
        s.data("00070000 '1a ' 000A0000 '2b    '")
                .convert("--record B --skip @LENGTH<6")
                .exits(0, "1 record skipped");
        assertThat(s.table("B")).containsExactly("GK_B,M,U", "2,2,b");
        assertThat(s.run("show -c ~/book.cpy ~/data.bin --record B --where @LENGTH=6")
                        .exits(0)
                        .out)
                .containsIgnoringCase("record 2")
                .doesNotContainIgnoringCase("record 1");
    }

    @ParameterizedTest
    @CsvSource({"'',@LENGTH=3", "--recfm VB,@LENGTH=9", "--recfm text,@LENGTH=3", "--recfm text,@LENGTH>7"})
    void generateMakesEachType(String format, String rule) {
        String options = format + " --when A:" + rule + " --when B:@LENGTH=6";
        s.run("generate -c ~/book.cpy -n 40 -o ~/data.bin " + options).exits(0);
        s.convert(options).exits(0);
        assertThat(s.table("A")).hasSizeGreaterThan(5);
        assertThat(s.table("B")).hasSizeGreaterThan(5);
        assertComesBack();
    }

    @Test
    void encodeRefusesAFormatThatWouldLoseTheTypes() {
        s.data("00070000 '1a ' 000A0000 '2b    '")
                .convert("--when A:@LENGTH=3 --when B:otherwise")
                .exits(0);
        s.run("encode ~/out -o ~/again.bin --recfm F").exits(8, "would not pick A");
        s.run("encode ~/out -o ~/again.bin --recfm implied").exits(8, "@LENGTH");
    }
}
