package dev.cobtab.mapping.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;

class OccursTest extends ScenarioBase {
    private static final String TWO_TABLES =
            "01 R. 05 K PIC X. 05 M OCCURS 2. 10 A PIC 9. 10 W PIC X OCCURS 2. 05 P PIC X OCCURS 3.";

    @Test
    void eachOccursIsADetailTable() {
        s.book(TWO_TABLES).data("'k1ab2cdxyz'").convert("").exits(0);
        assertThat(s.table("M")).containsExactly("GK_R,GCID_M,A", "1,1,1", "1,2,2");
        assertThat(s.table("W")).containsExactly("GK_R,GCID_M,GCID_W,W", "1,1,1,a", "1,1,2,b", "1,2,1,c", "1,2,2,d");
        assertThat(s.text("out/schema.sql"))
                .contains(
                        "PRIMARY KEY (\"gk_r\", \"gcid_m\", \"gcid_w\")",
                        "FOREIGN KEY (\"gk_r\", \"gcid_m\") REFERENCES \"m\" (\"gk_r\", \"gcid_m\")");
    }

    @Test
    void theRowsShapePairsSiblingsByIndex() {
        s.book(TWO_TABLES).data("'k1ab2cdxyz'").convert("--shape rows").exits(0);
        assertThat(s.table("R"))
                .containsExactly(
                        "GK_R,GCID_M,GCID_W,GCID_P,K,A,W,P",
                        "1,1,1,1,k,1,a,x",
                        "1,1,2,1,k,1,b,x",
                        "1,2,1,2,k,2,c,y",
                        "1,2,2,2,k,2,d,y",
                        "1,,,3,k,,,z");
    }

    @Test
    void theWideShapeNumbersTheColumns() {
        s.book(TWO_TABLES).data("'k1ab2cdxyz'");
        assertThat(s.run("convert -c ~/book.cpy ~/data.bin -o - --shape wide").exits(0).out)
                .isEqualTo("GK_R,K,A_1,W_1_1,W_1_2,A_2,W_2_1,W_2_2,P_1,P_2,P_3\n1,k,1,a,b,2,c,d,x,y,z\n");
        s.run("convert -c ~/book.cpy ~/data.bin -o -").exits(2, "--table");
    }

    @Test
    void countersMayBeNestedInsideATableOrAfterOne() {
        s.book(
                "01 R. 05 N PIC 9. 05 O OCCURS 0 TO 3 DEPENDING ON N. 10 M PIC 9. 10 I PIC X OCCURS 0 TO 3 DEPENDING ON M. 10 E PIC X. "
                        + "05 C PIC 9. 05 T PIC X OCCURS 0 TO 3 DEPENDING ON C. 05 Z PIC X.");
        s.data("'2' '2ab!' '0?' '1t' 'z'   '0' '0' 'y'")
                .convert("--recfm implied")
                .exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,N,C,Z", "1,2,1,z", "2,0,0,y");
        assertThat(s.table("O")).containsExactly("GK_R,GCID_O,M,E", "1,1,2,!", "1,2,0,?");
        assertThat(s.table("I")).containsExactly("GK_R,GCID_O,GCID_I,I", "1,1,1,a", "1,1,2,b");
    }

    @Test
    void laterFieldsSlideOrStayAsTheDialectSays() {
        s.book("01 R. 05 N PIC 9. 05 T PIC X OCCURS 0 TO 3 DEPENDING ON N. 05 Z PIC X.")
                .data("'1abcd'");
        s.convert("").exits(0);
        assertThat(s.table("R")).contains("1,1,b");
        assertThat(s.table("_unmapped")).contains("1,3,8384,filler,R");
        s.convert("--overwrite --dialect microfocus").exits(0);
        assertThat(s.table("R")).contains("1,1,d");
    }

    @Test
    void aCounterOutsideTheRecordIsWorkedOutFromItsLength() {
        s.book("01 R. 05 T PIC XX OCCURS 1 TO 4 DEPENDING ON WS-N. 05 Z PIC X.")
                .data("00090000 'aabbz'")
                .convert("")
                .exits(0);
        assertThat(s.table("T")).containsExactly("GK_R,GCID_T,T", "1,1,aa", "1,2,bb");
        s.convert("--overwrite --recfm F").exits(8, "WS_N, which is not in the record");
    }

    @Test
    void skipEmptyKeepsTheColumnIdsOfTheRest() {
        s.book("01 R. 05 T OCCURS 5. 10 A PIC S9(3) COMP-3. 10 B PIC S9(4) COMP. 10 C PIC X.");
        s.data("000C0000'0' 4040404040 000C0040' ' 0000000000 001C0000' '")
                .convert("--skip-empty")
                .exits(0);
        assertThat(s.table("T")).containsExactly("GK_R,GCID_T,A,B,C", "1,3,0,64,\"\"", "1,5,1,0,\"\"");
    }

    @Test
    void clashingNamesTakeTheParentsThatTellThemApart() {
        s.book("05 HOME. 10 ADDR. 15 CITY PIC X. 05 WORK. 10 ADDR. 15 CITY PIC X. 05 FILLER OCCURS 2. 10 DAYS PIC 9.")
                .data("'ab12'")
                .convert("")
                .exits(0);
        assertThat(s.table("BOOK")).containsExactly("GK_BOOK,HOME_CITY,WORK_CITY", "1,a,b");
        assertThat(s.table("DAYS")).startsWith("GK_BOOK,GCID_DAYS,DAYS");
    }
}
