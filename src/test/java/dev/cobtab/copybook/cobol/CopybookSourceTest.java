package dev.cobtab.copybook.cobol;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import java.nio.charset.Charset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CopybookSourceTest extends LayoutScenario {
    static Stream<String> spellings() {
        return Stream.of(
                "       01 R.\n          05 A PIC X(3).\n          05 B PIC S9(5) COMP-3.\n",
                "01 R.\n05 A PIC X(3).\n05 B PIC S9(5) COMP-3",
                "01 R.\n       05 A PIC X(3).\n       05 B PIC S9(5) COMP-3.\n",
                "\uFEFF01 r.\r\n\t05 a picture is xxx, value 'a.b'. *> 05 OLD PIC X.\r\n\t05 b pic s9 (5) usage is computational-3.\r\n\u001A",
                "* note\n\n 01 R.\n   \n*   05 OLD PIC X.\n    05 A PIC X(3).\n EJECT\n    05 B PIC S9(5)\n SKIP2\n TITLE 'x'\n COMP-3.\n",
                card("000100", " 01 R.", "REC00010")
                        + card("000200", "     05 A PIC X(3).", "REC00020")
                        + card("000300", "D    05 DEBUG PIC X.", "")
                        + card("CHG01", "     05 B PIC S9(5)", "REC00030")
                        + card("", "  COMP-3.", "REC00040"),
                card("000100", " 01 R.", "00000010")
                        + card("000200", "     05 A PIC X(3).", "see the note here")
                        + card("000300", "     05 B PIC S9(5)", "COMP-3."),
                card("000100", " 01 R.", "") + card("000200", "     05 A PIC X(3).", "05 B PIC S9(5) COMP-3."),
                card("000100", " 01 R.", "")
                        + card("000200", "     05 A PIC X(3).", "")
                        + card("000300", " ".repeat(48) + "05 B PIC S9(5) COM", "P-3."),
                "00000100 01 R.\n00000200*   note\n00000300    05 A PIC X(3).\n00000400    05 B PIC S9(5) COMP-3.\n",
                Stream.of(" 01 R.", "    05 A PIC X(3).", "    05 B PIC S9(5) COMP-3.")
                        .map(line -> String.format("%-66s00000010\n", line))
                        .collect(joining()),
                "       01 R.\n          05 A PIC X(3) VALUE 'A\n      -    'B'.\n          05 B PIC S9(5) CO\n      * between\n      -    MP-3.\n",
                "78 N VALUE 3.\n78 M VALUE N + 2.\n01 R GLOBAL.\n 05 A PIC X(N) JUSTIFIED RIGHT.\n  88 OK VALUES 'A' THRU 'C', X'00'.\n 05 B PIC S9(M) COMP-3.\n66 C RENAMES A THRU B.\n77 W PIC 9.\n",
                "EXEC SQL DECLARE T TABLE\n ( A CHAR(3) NOT NULL,\n B DECIMAL(5, 0)\n ) END-EXEC.\n01 R.\n 10 A PIC X(3).\n 10 B PIC S9(5)V USAGE COMP-3.\n",
                "01 R.\n" + card("", "  05 A PIC X(3).", "CHG00123") + "       05 B PIC S9(5)\nCOMP-3\n       .\n",
                card("000100", " 01 R.", "12 JAN.")
                        + card("000200", "  05 A", "(CR1234)")
                        + card("000300", "  PIC X(3).", "")
                        + card("", "  05 B PIC S9(5)", "J.SMITH.")
                        + card("", "  COMP-3.", ""),
                "      * A\0B\n       01 R. *> \0\n        05 A PIC X(3) VALUE '\0'.\n        05 B PIC S9(5) COMP-3.\n\0\0",
                card("0001\0\0", " 01 R.", "TAG\0") + card("", "  05 A PIC X(3). 05 B PIC S9(5) COMP-3.", ""),
                "01 MONEY TYPEDEF PIC S9(5) COMP-3.\n01 R.\n 05 A PIC X(3).\n 05 B TYPE MONEY.\n",
                """
                       IDENTIFICATION DIVISION.
                       PROGRAM-ID. P.
                       AUTHOR. O'NEIL, OF THE EXEC TEAM.
                       REMARKS. MAKES A COPY OF THE
                           CURRENCY FILE.
                       DATA DIVISION.
                       FILE SECTION.
                       FD  IN-FILE RECORDING MODE IS F.
                       01  R.
                           05 A PIC X(3).
                           05 B PIC S9(5) COMP-3.
                       WORKING-STORAGE SECTION.
                       01  OTHER PIC X(9).
                           COPY MISSING.
                       PROCEDURE DIVISION.
                           COPY ALSO-MISSING.
                """);
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingGivesTheSameLayout(String copybook) {
        s.book(copybook);
        assertThat(layout("")).isEqualTo("R@0+6 A@0+3 B@3+3");
    }

    @Test
    void readsCardImagesInEbcdic() {
        s.file(
                "book.cpy",
                (card("000100", " 01 R.", "00000010") + card("000200", "  05 A PIC X(3).", "00000020"))
                        .replace("\n", "")
                        .getBytes(Charset.forName("IBM037")));
        s.run("layout ~/book.cpy").exits(8, "--copybook-encoding");
        assertThat(layout("--copybook-encoding 37")).isEqualTo("R@0+3 A@0+3");
    }

    @Test
    void otherFilesWithNulsAreNotText() {
        s.file("book.cpy", "      * note\n       01 R PIC X.\n".getBytes(UTF_16LE));
        s.run("layout ~/book.cpy").exits(8, "is not text");
        s.file("book.cpy", Scenario.bytes("00 0C 'ABC' 12 3C"));
        s.run("layout ~/book.cpy").exits(8, "is not text");
    }

    @Test
    void aLineThatIsCodeInOneFormatAndACommentInAnotherIsNotGuessed() {
        s.book("       01 R.\n*CHG1      05 A PIC X.\n           05 B PIC X.\n");
        s.run("layout ~/book.cpy").exits(8, "book.cpy:2", "--source-format");
        assertThat(layout("--source-format fixed")).isEqualTo("R@0+2 A@0+1 B@1+1");
    }

    @Test
    void copyReplacesWholeWordsTagsAndEnds() {
        s.file(
                "lib/part.CPY",
                "000100    :L: :P:-ID PIC X(:N:).\n000200    05 OLD-A PIC 9.\n000300    05 B-IN PIC 9.\n000400    05 AAA-X PIC 9.\n");
        s.book(
                "01 R.\n COPY PART REPLACING ==:L:== BY ==05== A OF G BY Z ==:P:== BY ==CU== ==:N:== BY ==7==\n LEADING ==OLD-== BY ==NEW-== TRAILING ==-IN== BY ==-OUT== AAA BY BBB.\n");
        s.run("layout ~/book.cpy").exits(8, "cannot find the copybook PART", "-I");
        assertThat(layout("-I ~/lib --replace R=REC")).isEqualTo("REC@0+10 CU-ID@0+7 NEW-A@7+1 B-OUT@8+1 AAA-X@9+1");
    }

    @Test
    void doubleByteTextNeedsACodePageOnlyToBeRead() {
        s.book("01 R. 05 A PIC G(3) DISPLAY-1. 05 V. 49 L PIC S9(4) COMP. 49 T PIC N(2) DISPLAY-1. 05 B PIC X.\n");
        assertThat(layout("")).isEqualTo("R@0+13 A@0+6 V@6+6 B@12+1");
        assertThat(s.run("layout ~/book.cpy --format sql").exits(0).out)
                .isEqualTo(
                        s.run("layout ~/book.cpy --format sql --encoding cp930").exits(0).out);
        s.data("404040404040 0000 40404040 'B'").convert("").exits(8, "double-byte", "--encoding");
    }

    @Test
    void reservedWordsCanBeNames() {
        s.book(
                "01 RECORD.\n 05 VALUE PIC X.\n 05 SIGN PIC X.\n 05 INDEX PIC 9.\n 05 COPY PIC X.\n 05 COMP-3 PIC 9(3).\n 05 VALUE 'A' PIC X.\n 05 DATE PIC X.\n");
        assertThat(layout("")).isEqualTo("RECORD@0+8 VALUE@0+1 SIGN@1+1 INDEX@2+1 COPY@3+1 DATE@7+1");
    }

    @Test
    void aProgramWithSeveralFilesNeedsARecord() {
        s.book("DATA DIVISION.\nFILE SECTION.\nFD F1.\n01 A PIC X.\nFD F2.\n01 B PIC XX.\n01 C PIC XXX.\n");
        s.run("layout ~/book.cpy").exits(8, "--record", "F1, F2");
        assertThat(layout("--record F2")).isEqualTo("B@0+2 C@0+3");
        assertThat(layout("--record C")).isEqualTo("C@0+3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        05 A PIC X. 05 T OCCURS 3. 10 B PIC X. 10 C PIC S9(9) COMP SYNC. 10 D PIC XX. 05 E PIC X. | | A@0+1 T@1+12 B@1+1 C@4+4 D@8+2 E@37+1
        05 A PIC X. 05 G. 10 B PIC S9(18) COMP SYNC. 05 C COMP-2 SYNC. | | A@0+1 G@4+8 B@4+8 C@16+8
        05 A PIC X. 05 B PIC S9(18) COMP SYNC. | --sync 8 | A@0+1 B@8+8
        05 A PIC X. 05 V. 49 L PIC S9(4) COMP SYNC. 49 T PIC X(4). | | A@0+1 V@2+6
        05 A PIC X(4). 05 B REDEFINES A PIC X(6). 05 C PIC X. | | A@0+4 B@0+6 C@6+1
        05 G COMP-3. 10 A PIC S9(5). 05 H SIGN LEADING SEPARATE. 10 B PIC S99. 10 C PIC 99. | | G@0+3 A@0+3 H@3+5 B@3+3 C@6+2
        05 A PIC S9(5) COMP. 05 B PIC 99 COMP. | --dialect microfocus | A@0+3 B@3+1
        05 A PIC S9(5) COMP. 05 B PIC 99 BINARY. | --dialect ibm-i | A@0+3 B@3+2
        05 POINTER. 05 INDEX OCCURS 2. 05 BINARY-SHORT UNSIGNED. 88 NONE VALUE 0. 05 FLOAT-LONG. 05 A PIC X. 05 PROCEDURE-POINTER. | | A@22+1
        05 POINTER. 88 NONE VALUE ' '. 10 A PIC X. 05 INDEX COMP-1. | | POINTER@0+1 A@0+1 INDEX@1+4
        05 TYPE T. 05 USAGE T. 05 TYPE TYPE T. 01 T TYPEDEF PIC XX. | | TYPE@4+2
        05 A PIC N(3). 05 B PIC U(2). 05 D USAGE INDEX. 05 E PIC 99.. | | A@0+6 B@6+8 D@14+4 E@18+3
        """)
    void laysStorageOut(String entries, String options, String expected) {
        s.book("01 R. " + entries);
        assertThat(layout(options == null ? "" : options).replaceFirst("R@\\S+ ", ""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        05 A PIC X(3) 05 B PIC X.                   | has no period
        05 A PIC X(3) COMP3.                        | expected a clause
        05 A PIC X. 05 B PIC X. 05 C REDEFINES A PIC X. | cannot redefine A
        05 A PIC 9(39).                             | 38 digits
        05 A PIC X(9999) OCCURS 9999.               | bytes in a record
        05 A.                                       | neither a PICTURE nor items
        05 A PIC X. 10 B PIC X.                     | cannot have items under it
        05 A PIC X COMP-3.                          | does not go with its USAGE
        05 A PIC Z.ZZ9,99.                          | --decimal-comma
        05 A PIC 999-9999.                          | is not valid
        COPY BOOK.                                  | copies itself
        """)
    void aMistakeIsReportedAtItsLine(String entries, String message) {
        s.book("       01 R.\n           " + entries + "\n");
        s.run("layout ~/book.cpy").exits(8, "book.cpy:2:", message, "^", "help:");
    }
}
