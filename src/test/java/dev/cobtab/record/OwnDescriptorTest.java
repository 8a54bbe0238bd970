package dev.cobtab.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Some copybooks begin with the record descriptor word itself. */
class OwnDescriptorTest extends ScenarioBase {
    private static final String BOOK = "01 R. 05 LL PIC S9(4) COMP. 05 ZZ PIC S9(4) COMP. 05 N PIC 9. "
            + "05 T PIC XX OCCURS 0 TO 3 DEPENDING ON N.";

    private void assertComesBack() {
        assertThat(s.run("verify ~/out").exits(0).out).contains(" 0 equal in value, 0 different");
        assertThat(s.run("encode ~/out -o -").exits(0).bytes).isEqualTo(s.read("data.bin"));
    }

    @ParameterizedTest
    @CsvSource({
        "V+RDW,00070000 '1ab' 00090000 '2cdef'",
        "VB+RDW,00140000 00070000 '1ab' 00090000 '2cdef'",
        "VB+RDW --keep-bytes exact,00110000 00070000 '1ab' 00060100 '2c' 000B0000 00070200 'def'"
    })
    void itIsReadAsFields(String format, String data) {
        s.book(BOOK).data(data).convert("--recfm " + format).exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,LL,ZZ,N", "1,7,0,1", "2,9,0,2");
        assertThat(s.table("T")).containsExactly("GK_R,GCID_T,T", "1,1,ab", "2,1,cd", "2,2,ef");
        assertComesBack();
    }

    @Test
    void aBlankTailKeepsItsLength() {
        s.book(BOOK).data("00090000 '1ab  '").convert("--recfm V+RDW").exits(0);
        assertComesBack();
    }

    @Test
    void theLengthFollowsEditedRows() {
        s.book(BOOK).data("00090000 '2cdef'").convert("--recfm V+RDW").exits(0);
        s.file("out/T.csv", "GK_R,GCID_T,T\n1,1,cd\n");
        assertThat(s.run("encode ~/out -o -").exits(0).bytes).isEqualTo(Scenario.bytes("00070000 '1cd'"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"V+RDW", "VB+RDW"})
    void whatIsGeneratedComesBack(String format) {
        s.book(BOOK)
                .run("generate -c ~/book.cpy -n 50 -o ~/data.bin --recfm " + format)
                .exits(0);
        s.convert("--recfm " + format + " --check \"sum(LL) = 5 * 50 + 2 * count(T)\"")
                .exits(0);
        assertComesBack();
    }
}
