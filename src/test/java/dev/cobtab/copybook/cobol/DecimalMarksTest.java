package dev.cobtab.copybook.cobol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalMarksTest extends LayoutScenario {
    private void field(String picture, String text) {
        s.book("01 R. 05 F PIC " + picture + ".\n").data("'" + text + "'");
    }

    private String value(String options) {
        s.convert("--overwrite " + options).exits(0);
        s.run("verify ~/out").exits(0);
        return s.table("R").get(1).substring("1,".length());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        9(4),99    | 0123,45    | 123.45    | 9(4),99V    | 12345
        ZZ9,9-     | 123,4-     | -123.4    | ZZ9,9V-     | -1234
        9,9(4)CR   | 1,2345CR   | -1.2345   | 9,9(4)VCR   | -12345
        --,--      | -1,23      | -1.23     | --,--V      | -123
        9(6),999   | 000123,456 | 123.456   | 9(6),999V   | 123456
        """)
    void aCommaThatGroupsNoThousandsNeedsSettling(
            String picture, String text, String fraction, String wholePicture, String whole) {
        field(picture, text);
        String replacement = picture + "=" + wholePicture;
        s.convert("").exits(8, "--decimal-comma", "--replace", replacement);
        assertThat(value("--decimal-comma")).isEqualTo(fraction);
        assertThat(value("--replace=" + replacement)).isEqualTo(whole);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        999,999    | 123,456    | 123456
        ZZZZ,ZZ9   | 1234,567   | 1234567
        99,99,999  | 12,34,567  | 1234567
        99,99,99   | 12,31,99   | 123199
        9,99.99    | 1,23.45    | 123.45
        9,99V9     | 1,234      | 123.4
        ZZ,Z9      | 12,34      | 1234
        ZZ9.999    | 123.456    | 123.456
        """)
    void aCommaThatCannotShiftTheValueIsAnInsertion(String picture, String text, String expected) {
        field(picture, text);
        assertThat(value("")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ZZZ.ZZZ.ZZ9 | 123.456.789 | 123456789 | pass --decimal-comma      |                 | --decimal-comma
        ZZZ.ZZ9     | 123.456     | 123456    | pass --decimal-comma      |                 | --decimal-comma
        ZZZ,ZZ9     | 123,456     | 123456    | leave out --decimal-comma | --decimal-comma |
        Z,ZZ9.99    | 1,234.56    | 1234.56   | leave out --decimal-comma | --decimal-comma |
        9(4).99     | 0123.45     | 123.45    | leave out --decimal-comma | --decimal-comma |
        99,99,99    | 12,31,99    | 123199    | leave out --decimal-comma | --decimal-comma |
        """)
    void aPictureForTheOtherMarkNamesTheOption(
            String picture, String text, String expected, String hint, String wrong, String right) {
        field(picture, text);
        s.convert(wrong == null ? "" : wrong).exits(8, hint);
        assertThat(value(right == null ? "" : right)).isEqualTo(expected);
    }

    @Test
    void aWholeProgramSettlesTheMarkUnlessAMemberIsMissing() {
        String data = "DATA DIVISION.\nFILE SECTION.\nFD D.\n01 R. 05 F PIC 99,99.\n";
        s.book("PROGRAM-ID. P.\n" + data).data("'12,34'");
        assertThat(value("")).isEqualTo("1234");
        s.book("PROGRAM-ID. P.\nSPECIAL-NAMES. DECIMAL-POINT IS COMMA.\n" + data);
        assertThat(value("")).isEqualTo("12.34");
        s.book("PROGRAM-ID. P.\nCOPY NAMES.\n" + data);
        s.convert("--overwrite").exits(8, "--decimal-comma");
        s.book(data);
        s.convert("--overwrite").exits(8, "--decimal-comma");
    }

    @Test
    void aPictureThatIsNotReadStopsNothing() {
        s.book("01 R. 05 FILLER PIC 9,99. 05 A PIC X.\n01 OTHER PIC 9,99.\n");
        assertThat(layout("--record R")).isEqualTo("R@0+5 A@4+1");
    }
}
