package dev.cobtab.copybook.cobol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Types and constants, which take no storage of their own. */
class DeclarationsTest extends LayoutScenario {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        01 T TYPEDEF BINARY-CHAR UNSIGNED.                 | USAGE T                 | C8          | 200
        77 T IS TYPEDEF BINARY-CHAR UNSIGNED.              | TYPE TO T               | C8          | 200
        01 U TYPEDEF BINARY-CHAR UNSIGNED. 01 T TYPEDEF USAGE U. | TYPE T            | C8          | 200
        01 T TYPEDEF PIC S9(4) COMP SYNC.                  | TYPE T                  | 00 0007     | 7
        01 T TYPEDEF PIC 99 BLANK WHEN ZERO.               | TYPE T                  | '  '        | 0
        01 T TYPEDEF PIC S99 SIGN LEADING SEPARATE.        | TYPE T                  | '-12'       | -12
        01 T TYPEDEF PIC S99.                              | TYPE T LEADING SEPARATE | '-12'       | -12
        01 T TYPEDEF PIC U BYTE-LENGTH 2.                  | TYPE T                  | 4142        | AB
        01 T TYPEDEF PIC XX JUSTIFIED.                     | TYPE T                  | 'AB'        | AB
        """)
    void aTypeBringsItsClauses(String type, String clauses, String bytes, String value) {
        s.book(type + "\n01 R.\n 05 K PIC X.\n 05 F " + clauses + ".\n").data("'K' " + bytes);
        s.convert("").exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,K,F", "1,K," + value);
        s.run("verify ~/out").exits(0);
    }

    @Test
    void aTypeBringsItsItemsTablesAndConditions() {
        s.book("""
                01 FLAG TYPEDEF PIC X. 88 GONE VALUE 'G'.
                01 PAIR TYPEDEF PIC 9 OCCURS 2.
                01 BOX TYPEDEF. 05 STATE TYPE FLAG. 05 N TYPE PAIR.
                01 R. 05 A TYPE BOX. 05 B TYPE BOX.
                """).data("'G12K34' 'K56G78'");
        assertThat(layout("")).isEqualTo("R@0+6 A@0+3 STATE@0+1 N@1+1 B@3+3 STATE@3+1 N@4+1");
        s.convert("--skip \"GONE OF A\"").exits(0);
        assertThat(s.table("R")).hasSize(2).last().isEqualTo("2,K,G");
    }

    @Test
    void aProgramsConstantsAndTypesServeItsRecordAndAreNoRecords() {
        s.book("""
                DATA DIVISION.
                WORKING-STORAGE SECTION.
                01 WIDTH CONSTANT AS 3.
                78 ROWS VALUE 2.
                01 DIGITS TYPEDEF PIC 9(WIDTH).
                01 AMOUNT TYPEDEF. 05 N TYPE DIGITS.
                01 UNUSED TYPEDEF. COPY MISSING.
                01 R.
                   05 A TYPE AMOUNT.
                01 LATE IS CONSTANT 1.
                   05 CONSTANT PIC X OCCURS ROWS.
                """).data("'123AB'");
        assertThat(layout("")).isEqualTo("R@0+5 A@0+3 N@0+3 CONSTANT@3+1");
        s.convert("").exits(0);
        s.run("verify ~/out").exits(0);
    }

    @Test
    void onlyRecordsAreOffered() {
        s.book(
                "DATA DIVISION.\nLINKAGE SECTION.\n01 A PIC X.\n01 N CONSTANT 2.\n01 T TYPEDEF PIC X.\n01 B PIC X(N).\n");
        s.run("layout ~/book.cpy").exits(8, "--record NAME: A, B\n");
        s.run("layout ~/book.cpy --record N").exits(8, "no record N");
        assertThat(layout("--record B")).isEqualTo("B@0+2");
    }

    @Test
    void anItemCannotContradictItsType() {
        s.book("01 T TYPEDEF PIC 9(4).\n01 R. 05 F TYPE T PIC 99.\n");
        s.run("layout ~/book.cpy").exits(8, "F and its type both have the clause PICTURE");
    }
}
