package dev.cobtab.copybook.cobol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HintsTest extends LayoutScenario {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        05 A PIC 9 COMP-0. | found COMP-0
        MOVE A TO B.       | found MOVE
        05 A PIC.          | expected a picture
        55 A PIC X.        | found 55
        05 A OCCURS.       | expected a name
        """)
    void theMarginsAreNotBlamedForAnotherFault(String entry, String message) {
        for (String copybook : List.of(
                "01 R.\n" + entry + "\n",
                card("", " 01 R.", "") + card("", "  " + entry, ""),
                card("000100", " " + entry, "00000010"),
                card("000100", " 01 R.", "SQ1024.2") + card("000200", "  " + entry, "SQ1024.2"))) {
            s.book(copybook);
            assertThat(s.run("layout ~/book.cpy").exits(8, message).err).doesNotContain("margin", "--source-format");
        }
    }

    @Test
    void marginsThatHideEveryEntryRaiseNoDoubt() {
        s.book(" PROGRAM-ID. P.\n DATA DIVISION.\n LOCAL-STORAGE SECTION.\n LD X.\n 01 ITEMS PIC X.\n");
        assertThat(layout("")).isEqualTo("ITEMS@0+1");
    }

    @Test
    void aProgramWithNoDataSaysSo() {
        s.book(card("000100", " IDENTIFICATION DIVISION.", "AB1.2") + card("000200", " PROGRAM-ID. P.", "AB1.2"));
        s.run("layout ~/book.cpy").exits(8, "the program describes no record");
    }

    @Test
    void theMarginsAreBlamedWhereOthersWouldDo() {
        s.book("000100 01 R PIC X.\n");
        s.run("layout ~/book.cpy --source-format free").exits(8, "leave out --source-format");
        s.book("01 R PIC Y.\n");
        assertThat(s.run("layout ~/book.cpy --source-format free").exits(8).err).doesNotContain("--source-format");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'P'-PLOT   | 'P'=FARM   | FARM-PLOT
        PLOT-'P'   | 'P'=FARM   | PLOT-FARM
        A-'P'-PLOT | 'P'=FARM   | A-FARM-PLOT
        'P'        | 'P'=FARM   | FARM
        <P>-PLOT   | <P>-=FARM- | FARM-PLOT
        """)
    void aPlaceholderNamesTheOptionThatFillsItIn(String written, String replacement, String name) {
        s.book("       01 R.\n           05 " + written + " PIC 9(3).\n");
        assertThat(s.run("layout ~/book.cpy").exits(8, "--replace").err).doesNotContain("margin");
        assertThat(layout("--replace " + replacement)).isEqualTo("R@0+3 " + name + "@0+3");
    }
}
