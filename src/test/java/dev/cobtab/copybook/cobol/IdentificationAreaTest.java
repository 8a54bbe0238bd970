package dev.cobtab.copybook.cobol;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdentificationAreaTest extends LayoutScenario {
    private static String line(String code, String area) {
        return card("", code, area);
    }

    /** Code that ends in column 72. */
    private static String flush(String code) {
        return String.format("%66s", code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.", "  05.", "1.", "5 PIC X.", "05 G.", "COMP-3.", "COPY X.", "IT'S", "SQ1024.2"})
    void whatIsLeftAfterAnEntryIsNotCode(String area) {
        s.book(line(" 01 R.", "")
                + line("  05 T OCCURS 2.", "")
                + line("   10 A PIC 99.", area)
                + line("", area)
                + line("   10 B PIC 99.", ""));
        assertThat(layout("")).isEqualTo("R@0+8 T@0+4 A@0+2 B@2+2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQ1024.2", "24.02.99", "J.SMITH.", "1.2", "PAYROLL", "V2 'X", "00000010", "COMP-3"})
    void aProgramMayHaveAnyTag(String tag) {
        s.book(Stream.of(
                        " IDENTIFICATION DIVISION.",
                        " PROGRAM-ID.",
                        "     LOOM.",
                        " DATA DIVISION.",
                        " FILE SECTION.",
                        " FD  IN-FILE",
                        "     LABEL RECORDS STANDARD.",
                        " 01  R.",
                        "     05",
                        "         PIC X.",
                        flush("05 A PIC X(3)."),
                        "     05 B PIC S9(5)",
                        "         VALUE 0.",
                        " PROCEDURE DIVISION.")
                .map(code -> card("000100", code, tag))
                .collect(joining()));
        assertThat(layout("")).isEqualTo("R@0+9 A@1+3 B@4+5");
    }

    @Test
    void aTagIsNoPartOfAConditionOrOfAContinuedLiteral() {
        s.book(line(" 01 R.", "7")
                        + line("  05 A PIC X(4).", "7")
                        + line(flush("88 LONG VALUE 'AB"), "7")
                        + line("-    'CD'.", "7")
                        + line("  05 B PIC 9.", "7")
                        + line("   88 LOW VALUE 1", "7")
                        + line("     2.", "7"))
                .data("'ABCD3' 'WXYZ7' 'WXYZ2'");
        s.convert("--skip LONG --skip LOW").exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,A,B", "2,WXYZ,7");
    }

    static Stream<String> longLines() {
        String start = line(" 01 R.", "");
        String a = line("  05 A PIC X(3).", "");
        return Stream.of(
                start + line("  05 A PIC X(3)", ".") + line("  05 B PIC S9(5) COMP-3.", ""),
                start + line("  05 A PIC", "X(3).") + line("  05 B PIC S9(5)", "COMP-3") + line("  VALUE 0.", ""),
                start + a + line("  05 B PIC S9(5)", "USAGE COMP-3") + line("  VALUE 0.", ""),
                start + a + line("   88 OK VALUE 'A'", "'B'.") + line("  05 B PIC S9(5) COMP-3.", ""),
                start + line("  05 A PIC X(3) VALUE 'A.", "B'.") + line("  05 B PIC S9(5) COMP-3.", ""),
                start + a + line("  05 B PIC S9(5)", "USAGE") + line("  COMP-3.", ""),
                "01 R.\n" + a + line("  05 B PIC S9(5)", "COMP-3") + line("  VALUE 0.", ""));
    }

    @ParameterizedTest
    @MethodSource("longLines")
    void codeThatRunsPastColumn72IsKept(String copybook) {
        s.book(copybook);
        assertThat(layout("")).isEqualTo("R@0+6 A@0+3 B@3+3");
    }

    @Test
    void aClauseThatMayOrMayNotBeCodeStopsTheRun() {
        s.book(line(" 01 R.", "*> note") + line("  05 B PIC S9(5)", "COMP-3") + line("  VALUE 0.", ""));
        s.run("layout ~/book.cpy").exits(8, "book.cpy:2:73", "COMP-3 in columns 73 to 80", "--source-format fixed");
        assertThat(layout("--source-format fixed")).isEqualTo("R@0+5 B@0+5");
        assertThat(layout("--source-format free")).isEqualTo("R@0+3 B@0+3");
    }

    @Test
    void sequenceNumbersSettleItUnlessAWordWouldBeCut() {
        String start = card("000100", " 01 R.", "");
        s.book(start + card("000200", "  05 B PIC S9(5)", "COMP-3") + card("000300", "  VALUE 0.", ""));
        assertThat(layout("")).isEqualTo("R@0+5 B@0+5");
        s.book(start + card("000200", flush("05 B PIC ZZ9."), "99."));
        s.run("layout ~/book.cpy").exits(8, "99. in columns 73 to 80");
    }

    @Test
    void textThatTouchesTheCodeIsKeptOnlyIfItEndsTheWord() {
        s.book(line(" 01 R.", "") + line(flush("05 A PIC 9(2)."), "3.") + line("  05 B PIC X.", ""));
        assertThat(layout("")).isEqualTo("R@0+3 A@0+2 B@2+1");
        s.book(line(" 01 R.", "") + line(flush("05 A PIC 9(2)."), "99.") + line("  05 B PIC X.", ""));
        assertThat(layout("")).isEqualTo("R@0+6 A@0+5 B@5+1");
    }

    @Test
    void aFaultInTheLastClauseIsNotCutAway() {
        s.book(line(" 01 R.", "") + line("  05 B PIC S9(5)", "COMP-0."));
        s.run("layout ~/book.cpy").exits(8, "COMP-0");
    }
}
