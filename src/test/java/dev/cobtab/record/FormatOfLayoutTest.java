package dev.cobtab.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The formats that only the copybook or the dialect can show are found with no --recfm. */
class FormatOfLayoutTest extends ScenarioBase {
    private static final String MF = " --encoding ascii --dialect microfocus";

    @ParameterizedTest
    @CsvSource({
        "05 A PIC 9(4) COMP. 05 B PIC XX. 05 P PIC S9(5) COMP-3. 05 T PIC X(4).,V+RDW",
        "05 FILLER PIC X(4). 05 P PIC S9(5) COMP-3. 05 T PIC X(4).,VB+RDW",
        "05 M-LL PIC 9(4) COMP. 05 M-ZZ PIC 9(4) COMP. 05 T PIC X(9). 05 FILLER PIC X(4).,V+RDW",
        "05 RDW PIC 9(9) COMP. 05 N PIC 9. 05 T PIC X(3) OCCURS 1 TO 5 DEPENDING N.,V+RDW",
        "05 RDW PIC 9(9) COMP. 05 N PIC 9. 05 T PIC X(3) OCCURS 1 TO 5 DEPENDING N.,VB+RDW",
        "05 M-LL PIC 9(4) COMP. 05 M-ZZ PIC 9(4) COMP. 05 T PIC X(9).,V",
        "05 M-LL PIC 9(4) COMP. 05 M-ZZ PIC 9(4) COMP. 05 T PIC X(9).,VB",
        "05 A PIC 9(4) COMP. 05 B PIC 9(4) COMP. 05 P PIC S9(5) COMP-3.,F"
    })
    void aDescriptorInTheCopybook(String entries, String format) {
        assertFound(entries, format, "");
    }

    @ParameterizedTest
    @CsvSource({
        "05 K PIC 9(3). 05 N PIC 9(4) COMP.,relative",
        "05 K PIC 9(3). 05 N PIC 9(4) COMP.,relative-unix",
        "05 K PIC 9(3). 05 N PIC 9(4) COMP.,text",
        "05 K PIC 9(3). 05 N PIC 9(4) COMP.,F",
        "05 K PIC 9(3). 05 N PIC 9(4) COMP.,microfocus",
        "05 K PIC 9(3). 05 N PIC 9(4).,text"
    })
    void aMicroFocusFile(String entries, String format) {
        assertFound(entries, format, MF);
    }

    private void assertFound(String entries, String format, String options) {
        s.book("01 R. " + entries)
                .run("generate -c ~/book.cpy -n 60 -o ~/data.bin --recfm " + format + options)
                .exits(0);
        assertThat(s.convert(options).exits(0, "60 records").err)
                .containsPattern("record format: \\Q" + format + "\\E[,\\n]");
        assertThat(s.run("encode ~/out -o -").exits(0).bytes).isEqualTo(s.read("data.bin"));
    }

    @ParameterizedTest
    @CsvSource({"313131 0D0A 323232 0D00 333333 0D0A", "313131 0A 323232 00 333333 0A"})
    void aDeletedSlotShowsARelativeFile(String data) {
        s.book("01 R. 05 N PIC 999.").data(data).convert(MF).exits(0, "record format: relative");
        assertThat(s.table("R")).containsExactly("GK_R,N", "1,111", "2,333");
    }

    @Test
    void lengthsAloneDoNotShowADescriptorInTheCopybook() {
        s.book("01 R. 05 A PIC 9(4) COMP. 05 B PIC 9(4) COMP. 05 T PIC XX. 05 U PIC X(4).")
                .data("000A0000 00010002 'ab' 000A0000 00030004 'cd'")
                .convert("")
                .exits(8, "--recfm V+RDW");
    }
}
