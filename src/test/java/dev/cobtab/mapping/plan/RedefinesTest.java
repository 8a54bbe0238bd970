package dev.cobtab.mapping.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedefinesTest extends ScenarioBase {
    private static final String PARTY = "01 R. 05 KIND PIC XX. 88 IS-P VALUES 'P' 'p1' THRU 'p9'. 05 BODY PIC X(4). "
            + "05 P REDEFINES BODY. 10 NAME PIC XX. 10 AGE PIC 99. 05 F REDEFINES BODY. 10 VAT PIC 9(3) COMP-3. 10 REST PIC XX.";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "KIND = 'P'",
                "is-p",
                "KIND In ('Q', 'P')",
                "KIND[1,1] = X'D7'",
                "@RECORD[1,1] = 'P'",
                "Not KIND = 'F'",
                "KIND NOT = 'F'",
                "AGE > 40 And NAME <> SPACES",
                "KIND > 'F'"
            })
    void theFirstRuleThatHoldsPicksTheVariant(String condition) {
        s.book(PARTY)
                .data("'P' 00 'Al42' 'F ' 123F 'zz'")
                .convert("--when \"P: " + condition + "\" --when F:otherwise")
                .exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,KIND", "1,P", "2,F");
        assertThat(s.table("P")).containsExactly("GK_P,NAME,AGE", "1,Al,42");
        assertThat(s.table("F")).containsExactly("GK_F,VAT,REST", "2,123,zz");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        P: KIMD = 'P' | did you mean KIND?
        P: KIND = 'P' Or KIND = 'Q' And AGE = 1 | need parentheses
        P: KIND = 'P' Or 'Q' | not a condition
        P: KIND | not a condition
        NAME: KIND = 'P' | shares its bytes with no other item
        """)
    void aMistakeInARuleIsShownInPlace(String rule, String message) {
        s.book(PARTY).data("'P Al42'").convert("--when \"" + rule + "\"").exits(8, message, "^");
    }

    @Test
    void elementaryVariantsStayColumnsAndAreChosenForEachOccurrence() {
        s.book("01 R. 05 T OCCURS 2. 10 K PIC 9. 10 N PIC S9(3) COMP-3. 10 X REDEFINES N PIC XX.")
                .data("'1' 012D '2ab'")
                .convert("--when N:K=1 --when X:K=2")
                .exits(0);
        assertThat(s.table("T")).containsExactly("GK_R,GCID_T,K,N,X", "1,1,1,-12,", "1,2,2,,ab");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        05 A PIC X(4). 05 B REDEFINES A. 10 C PIC 99. 10 D PIC 99. | '12xy' | A,C,D | 12xy,12,
        05 A PIC X(2). 05 B REDEFINES A PIC S9V99 COMP-3. | 123C | B | 1.23
        05 A. 10 B PIC S9V99 COMP-3. 05 C REDEFINES A. 10 D PIC XX. | 123C | B | 1.23
        05 A. 10 B PIC X. 10 C PIC V9. 05 D REDEFINES A. 10 E PIC X. 10 F PIC V9. | 'a1' | B,C,E,F | a,0.1,a,0.1
        05 A PIC 9(6). 05 B REDEFINES A. 10 Y PIC 9(4). 10 M PIC 99. 05 C REDEFINES A PIC 9(4). | '202601' | A,Y,M,C | 202601,2026,1,2026
        05 A PIC X(5). 05 B REDEFINES A. 10 D PIC 99. 10 FILLER PIC X. 10 M PIC 99. | '31.01' | A,D,M | 31.01,31,1
        05 A. 10 B PIC 9V9. 10 C PIC 9V9. 05 T REDEFINES A PIC 9V9 OCCURS 2. | '1234' | B,C | 1.2,3.4
        """)
    void viewsNeedNoRule(String entries, String data, String columns, String row) {
        s.book("01 R. " + entries).data(data).convert("").exits(0);
        assertThat(s.table("R")).containsExactly("GK_R," + columns, "1," + row);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "05 A PIC X(2). 05 B REDEFINES A PIC S9(4) COMP.",
                "05 A PIC 99. 05 B REDEFINES A PIC S9(3) COMP-3.",
                "05 A. 10 C PIC X. 10 D PIC XXX. 05 B REDEFINES A. 10 E PIC XX. 10 F PIC XX.",
                "05 A. 10 C PIC X. 10 D PIC 999. 05 B REDEFINES A. 10 E PIC X. 10 F PIC 9V99.",
                "05 A. 10 C PIC XX. 10 D PIC XX. 05 B REDEFINES A. 10 E PIC XX. 10 F PIC X. 10 G PIC X.",
                "05 A. 10 K PIC X. 10 AMT PIC 9(4). 05 B REDEFINES A. 10 FILLER PIC X. 10 N PIC 9(4).",
                "05 A. 10 K PIC X. 10 AMT PIC 9(4). 05 B REDEFINES A. 10 TAG PIC X. 10 FILLER PIC X(4).",
                "05 A. 10 K PIC 99. 10 AMT PIC 9(4). 05 B REDEFINES A. 10 N PIC 9(4).",
                "05 A. 10 C PIC 99. 10 D PIC 99. 05 B REDEFINES A PIC 9 OCCURS 4.",
                "05 A PIC S9(3) COMP-3. 05 B REDEFINES A PIC S9V99 COMP-3.",
                "05 A PIC 9(3). 05 B REDEFINES A PIC 9V99.",
                "05 A PIC 9(3). 05 B REDEFINES A PIC 999PP.",
                "05 A PIC 9(4). 05 B REDEFINES A PIC 9.99.",
                "05 A PIC 9(3)V9. 05 B REDEFINES A PIC 9V9.",
                "05 A PIC 99V99. 05 B REDEFINES A. 10 C PIC 99. 10 D PIC 99.",
                "05 A PIC X(3). 05 B REDEFINES A PIC 9(3). 05 C REDEFINES A PIC 9V99.",
                "05 A PIC X(3). 05 B REDEFINES A PIC S9(3) COMP-3.",
                "05 A PIC X(3). 05 B REDEFINES A. 10 C PIC S9(3) COMP-3. 10 FILLER PIC X.",
                "05 A PIC X(4). 05 B REDEFINES A. 10 C PIC S9(3) COMP-3. 10 D PIC S9(3) COMP-3.",
            })
    void anyOtherSetStopsTheRun(String entries) {
        s.book("01 R. " + entries).data("").convert("").exits(8, "A, B", "--when", "--redefines inline");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        01 A. 05 K PIC X. 05 N PIC 9. 01 B PIC XX. |
        01 A. 05 K PIC X. 05 N PIC 9. 01 B. 05 L PIC X. 05 M PIC 9. |
        01 A. 05 K PIC X. 05 N PIC 9. 01 C REDEFINES A PIC XX. 01 B PIC XX. |
        01 A. 05 K PIC X. 05 N PIC 9. 01 B. 05 FILLER PIC X(4). |
        01 A. 05 K PIC X. 05 N PIC 9. 01 B PIC XX. | --field B=skip
        """)
    void recordsThatNoRedefinesJoinsAreNotViews(String copybook, String options) {
        String err = s.book(copybook)
                .data("'a1b2'")
                .convert(options == null ? "" : options)
                .exits(8)
                .err;
        assertThat(err).containsSubsequence("--record A", "--record B", "--when");
        s.convert("--record A").exits(0);
        assertThat(s.table("A")).containsExactly("GK_A,K,N", "1,a,1", "2,b,2");
    }

    @Test
    void recordsThatRedefineEachOtherCanBeViews() {
        s.book("01 A PIC XX. 01 b redefines a. 05 K PIC X. 05 N PIC 9.")
                .data("'a1'")
                .convert("")
                .exits(0);
        assertThat(s.table("A")).containsExactly("GK_A,A,K,N", "1,a1,a,1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "05 A PIC 9(4). 05 B REDEFINES A PIC X(4).",
                "05 A PIC 9(4). 05 B REDEFINES A PIC X OCCURS 4.",
                "05 A. 10 C PIC 99. 10 D PIC 99. 05 B REDEFINES A PIC X(4)."
            })
    void textOverTheFirstItemDoesNotExcuseItsBadNumber(String entries) {
        s.book("01 R. " + entries)
                .data("'1234' '1?34' '5678'")
                .convert("")
                .exits(4, "1 record rejected", "is not a zoned decimal");
        s.convert("--on-error null --overwrite").exits(4);
        s.run("encode ~/out -o ~/again.bin").exits(0);
        assertThat(s.read("again.bin")).isEqualTo(s.read("data.bin"));
        s.run("generate -c ~/book.cpy -n 50 -o ~/data.bin --overwrite").exits(0);
        s.convert("--overwrite").exits(0);
        assertThat(s.table("R")).hasSize(51);
    }

    @Test
    void likeFieldsStayViewsWhenOneIsReadAsText() {
        s.book("01 R. 05 A. 10 B PIC 99. 10 C PIC 99. 05 T REDEFINES A PIC 99 OCCURS 2.")
                .data("'0102'")
                .convert("--field B=text")
                .exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,B,C", "1,01,2");
        assertThat(s.table("T")).containsExactly("GK_R,GCID_T,T", "1,1,1", "1,2,2");
    }

    @Test
    void commasSeparateTheValuesOfACondition() {
        s.book("01 R. 05 K PIC 9. 88 LOW VALUE 0,1 THRU 3,5. 05 A PIC 9. 05 B REDEFINES A PIC V9.")
                .data("'01' '41' '51'")
                .convert("--when A:LOW --when B:otherwise")
                .exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,K,A,B", "1,0,1,", "2,4,,0.1", "3,5,1,");
    }

    @Test
    void aSkippedFieldDoesNotShowThroughAView() {
        s.book("01 R. 05 BODY PIC X(5). 05 P REDEFINES BODY. 10 NAME PIC XX. 10 SSN PIC 999.")
                .data("'Al123'")
                .convert("--field SSN=skip")
                .exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,NAME", "1,Al");
    }

    @Test
    void aNumberThatNoTextColumnCoversMustFit() {
        s.book("01 R. 05 A PIC 9(4). 05 B REDEFINES A. 10 C PIC 99. 10 D PIC 99.")
                .data("'1234' '1234' '1x34'")
                .convert("")
                .exits(4, "1 record rejected");
    }

    @Test
    void redefinesSettlesAmbiguousSets() {
        s.book(PARTY).data("'P Al42'").convert("--redefines inline").exits(0, "1 value left null");
        assertThat(s.table("R")).containsExactly("GK_R,KIND,BODY,NAME,AGE,VAT,REST", "1,P,C193F4F2,Al,42,,42");
        s.convert("--redefines first --overwrite").exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,KIND,BODY", "1,P,C193F4F2");
        s.convert("--redefines all --overwrite").exits(0);
        assertThat(s.table("BODY")).containsExactly("GK_BODY,BODY", "1,C193F4F2");
    }

    @Test
    void recordTypesFromSeveralCopybooksHaveNoMasterAndCanBeTiedByPosition() {
        s.book("01 H. 05 K PIC X. 05 N PIC 9.")
                .file("d.cpy", "01 D. 05 K PIC X. 05 V PIC 9. 01 S. 05 K PIC X. 05 W PIC 9.");
        s.data("'D0' 'H1' 'D2' 'S3' 'H4' 'S5' 'D6' 'H?' 'D7' 'H8' 'D9'");
        s.convert("-c ~/d.cpy --when H:K='H' --when D:K='D' --when S:K='S' --child-of D=H --child-of S=D")
                .exits(4);
        assertThat(s.table("D")).containsExactly("GK_D,GK_H,K,V", "3,2,D,2", "7,5,D,6", "11,10,D,9");
        assertThat(s.table("S")).containsExactly("GK_S,GK_D,K,W", "4,3,S,3");
        assertThat(s.table("_rejects"))
                .extracting(line -> line.split(",", -1)[0])
                .containsExactly("record", "1", "6", "8", "9");

        s.run("convert --retry ~/out -o ~/again --field N=text").exits(4);
        assertThat(s.text("again/H.csv")).isEqualTo("GK_H,K,N\n8,H,?\n");
        assertThat(s.text("again/D.csv")).isEqualTo("GK_D,GK_H,K,V\n9,8,D,7\n");
    }
}
