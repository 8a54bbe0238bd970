package dev.cobtab.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FramingTest extends ScenarioBase {
    private static final String BOOK = "01 R. 05 N PIC 9. 05 T PIC X(3).";
    private static final String MICRO_FOCUS_HEADER =
            "307E0000" + "00000000000000000000000000000000" + "00000000000000000000000000000000" + "003E0001";

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
        '1ABC' '2DE ' ;
        '1ABC' '2DE ' 1A ;
        00080000 '1ABC' 00080000 '2DE ' ;
        00140000 00080000 '1ABC' 00080000 '2DE ' ;
        80000014 00080000 '1ABC' 00080000 '2DE ' ;
        00110000 00080000 '1ABC' 00050100 '2' 000F0000 00060300 'DE' 00050200 ' ' ;
        '1ABC' 15 '2DE' 15 ;
        '1ABC' 0D25 '2DE' ;
        31414243 0D0A 324445 0A 1A ; --encoding ascii
        EFBBBF 31414243 0A 324445 ; --encoding utf-8
        '1ABC  ' '2DE   ' ; --lrecl 6
        00040000 '1ABC' 00040000 '2DE ' ; --record-header LL00
        FF0600 '1ABC' EE0600 '2DE ' ; --record-header xll --length-adjust -2
        04000000 '1ABC' 04000000 04000000 '2DE ' 04000000 ; --recfm fujitsu
        'HEAD' '+1ABC' '+2DE ' 'END' ; --skip-start 4 --skip-end 3 --record-offset 1
        '1ABC' '2DE ' ; --recfm FB
        """)
    void everyFramingGivesTheSameRows(String data, String options) {
        s.book(BOOK).data(data).convert(options == null ? "" : options).exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,N,T", "1,1,ABC", "2,2,DE");
    }

    @Test
    void microFocusFilesSkipDeletedRecords() {
        s.book(BOOK)
                .data(MICRO_FOCUS_HEADER + "00".repeat(88)
                        + "4004 31414243 2020 | 2004 39585858 2020 | 4004 32444520 2020");
        s.convert("--encoding ascii --recfm microfocus").exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,N,T", "1,1,ABC", "2,2,DE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
        '1ABC' '2D' ; ; ends inside a record
        00080000 '1ABC' 00080001 '2DE ' ; --recfm V ; not a record descriptor word
        00100000 00080000 '1ABC' 00080000 '2DE ' ; --recfm VB ; fits its block
        00140000 00080000 '1ABC' ; --recfm VB ; ends inside a record
        000C0000 00080100 '1ABC' ; --recfm VB ; --recfm VBS
        000C0000 00080200 '1ABC' ; --recfm VBS ; out of order
        00140000 00090000 '1ABC' 00080000 '2DE ' 000C0000 00080000 '3FGH' ; ; descriptor word
        00080000 '1ABC' 00080000 '2DE ' 00080000 ; ; ends inside a record
        310A4142 320A4445 ; --encoding ascii --field N=text ; --recfm text or --recfm F
        00060000 '1A' 00060000 '2B' ; ; do not suit the copybook
        '1ABC' '2DEF' ; --encoding iso-8859-1 ; the data is EBCDIC
        """)
    void brokenFramingStopsTheRun(String data, String options, String message) {
        s.book(BOOK).data(data).convert(options == null ? "" : options).exits(8, message, "help:");
        assertThat(s.names("")).containsExactly("book.cpy", "data.bin");
    }

    @Test
    void longLinesAreTextAndTheirTailsAreKept() {
        s.book("01 R PIC X(4).")
                .file("data.bin", "A001 some long description\nA002 another longer description.\n")
                .convert("--encoding ascii")
                .exits(0, "_unmapped");
        assertThat(s.table("R")).containsExactly("GK_R,R", "1,A001", "2,A002");
    }

    @Test
    void thePaddingOfALineIsNoBinaryValue() {
        s.book("01 R. 05 A PIC X. 05 B PIC S9(4) COMP.")
                .data("410101 0A 410102 0A 42 0A")
                .convert("--encoding ascii --recfm text")
                .exits(4, "too short for B");
    }

    @Test
    void aDamagedVariableFileIsNotTakenForAFixedOne() {
        s.book("01 R. 05 T PIC X(4).")
                .data("00080000 'ABCD'".repeat(10) + "00090001 'ABCD'")
                .convert("")
                .exits(8, "record 11", "descriptor");
    }

    @Test
    void keysRunOnAcrossPlainAndCompressedFiles() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(s.path("more.gz")))) {
            out.write(Scenario.bytes("'2DEF'"));
        }
        s.book(BOOK)
                .data("'1ABC'")
                .file("empty", "")
                .convert("~/empty ~/more.gz --first-key 7")
                .exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,N,T", "7,1,ABC", "8,2,DEF");
    }

    @ParameterizedTest
    @ValueSource(strings = {"F", "V", "VB", "VBS", "text", "implied", "microfocus", "fujitsu"})
    void recordsThatStraddleChunksAreTheSameAtAnyThreadCount(String format) {
        s.book("01 R. 05 A PIC X(30). 05 N PIC 99. 05 T PIC S9(7) OCCURS 0 TO 20 DEPENDING ON N. 05 Z PIC X(9).");
        s.run("generate -c ~/book.cpy -n 9000 -o ~/plain.bin --recfm V").exits(0);
        s.run("convert -c ~/book.cpy ~/plain.bin -o ~/plain --threads 1").exits(0);
        s.run("generate -c ~/book.cpy -n 9000 -o ~/data.bin --recfm " + format).exits(0);
        s.convert("--threads 4 --recfm " + format).exits(0, "9,000 records");
        assertThat(s.read("out/R.csv")).isEqualTo(s.read("plain/R.csv"));
        assertThat(s.read("out/T.csv")).isEqualTo(s.read("plain/T.csv"));
    }
}
