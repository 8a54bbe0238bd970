package dev.cobtab.reshape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformTest extends ScenarioBase {
    @Test
    void aConstraintCanUseADerivedColumnAndAParameter() {
        assertThat(s.run(
                                "transform testdata/sold.csv --set \"Total=Price * Qty\" --where \"Total > LIMIT\" --param LIMIT=300 --drop amount_sold")
                        .exits(0)
                        .out)
                .isEqualTo("Sale_Id,Price,Qty,Total\n300,250.00,3,750.00\n450,7.5,100,750.0\n");
    }

    @Test
    void aBranchMayStartWithTheColumnsOwnName() {
        String derivation =
                "If Sale_Id <300 then Amount_Sold=Amount_Sold+300 Else if Sale_Id>300 and Sale_Id<600 then Amount_Sold=Amount_Sold+600 Else Amount_Sold=Amount_Sold+100";
        assertThat(s.run("transform testdata/sold.csv --columns Amount_Sold --set \"Amount_Sold=" + derivation + "\"")
                        .exits(0)
                        .out)
                .isEqualTo("Amount_Sold\n1300\n1100\n1600\n1100\n");
    }

    @Test
    void aRemainderByZeroFailsOnlyItsRow() {
        s.file("in.csv", "a,b\n7,0\n0,3\n7,0.00\n-7,4\n");
        assertThat(s.run("transform ~/in.csv --set m=Mod(a,b) --columns m -o ~/m.csv --report ~/report")
                        .exits(4)
                        .err)
                .contains("2 records rejected", "division by zero");
        assertThat(s.text("m.csv")).isEqualTo("m\n0\n-3\n");
    }

    @Test
    void stateCarriesAcrossChunksAndThreads() {
        s.file(
                "in.csv",
                "K,V\n"
                        + IntStream.range(0, 90_000)
                                .mapToObj(i -> i / 30_000 + ",1.5\n")
                                .collect(joining()));
        assertThat(s.run(
                                "transform ~/in.csv --threads 4 --variable \"total=(If K = before Then total Else 0) + V\" --variable before=K --where LastRowInGroup(K) "
                                        + "--set i=@INROWNUM --set o=@OUTROWNUM --set end=LastRow() --columns K,total,i,o,end")
                        .exits(0)
                        .out)
                .isEqualTo("K,total,i,o,end\n0,45000.0,30000,1,0\n1,45000.0,60000,2,0\n2,45000.0,90000,3,1\n");
    }

    @Test
    void failedRowsFollowTheRejectRules() {
        s.file("in.csv", "A,B\n6,3\n\n1,0\n8,2\n9\n4,4\n");
        s.run("transform ~/in.csv --set R=Div(A,B)").exits(8, "in.csv, line 4", "division by zero", "--report");
        s.run("transform ~/in.csv --set R=Div(A,B) -o ~/out").exits(4, "2 records rejected");
        assertThat(s.table("in")).containsExactly("A,B,R", "6,3,2", "8,2,4", "4,4,1");
        assertThat(s.table("_rejects").get(2)).contains("the row has 1 cell", ",6,");
        s.run("transform ~/in.csv --set R=Div(A,B) -o ~/out --overwrite --on-error null")
                .exits(4);
        assertThat(s.table("in")).contains("1,0,");
    }

    @Test
    void aDeclaredTypeNeverRoundsByItself() {
        s.run("transform testdata/sold.csv --set T=Price/7 --type T=decimal(9,2)")
                .exits(8, "more decimal places");
        assertThat(s.run(
                                "transform testdata/sold.csv --set T=DecimalToDecimal(Price/7,'ceil') --type T=decimal(9,2) --columns T")
                        .exits(0)
                        .out)
                .startsWith("T\n2.85\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name;price\nA;1.5\nB;2\n",
                "Name\tPrice\r\nA\t1.5\r\nB\t2",
                "\uFEFF\"Name\",\"Price\"\r\n\"A\",\"1.5\"\r\n\r\n,\r\nB,2\r\n\r\n",
                "Price list\n\nNAME,PRICE\nA,1.5\nB,2\n",
                "Prices, spring,,\n,,,\nName,Price,Note,\nA,1.5,,\nB,2,,\n",
                "sep=|\nName|Price\nA|1.5\nB|2\n",
                " Name , Price \rA,1.5\rB,2\r"
            })
    void aFileAsPeopleSaveItGivesTheSameResult(String csv) {
        assertThat(s.file("in.csv", csv)
                        .run("transform ~/in.csv --set T=Price*2 --columns Name,T")
                        .exits(0)
                        .out)
                .isEqualTo("Name,T\nA,3.0\nB,4\n");
    }

    @Test
    void anAmbiguousFileNamesTheOption() {
        s.file("in.csv", "N,P\né,1\n".getBytes(ISO_8859_1))
                .run("transform ~/in.csv")
                .exits(8, "--encoding");
        assertThat(s.run("transform ~/in.csv --encoding latin1").exits(0).out).isEqualTo("N,P\né,1\n");
        s.file("in.csv", "N;P\na;1.234,5\n")
                .run("transform ~/in.csv --set T=P*2")
                .exits(8, "--decimal-comma");
        assertThat(s.run("transform ~/in.csv --set T=P*2 --decimal-comma").exits(0).out)
                .isEqualTo("N,P,T\na,\"1.234,5\",2469.0\n");
        s.file("in.csv", "D\n01/02/2024\n")
                .run("transform ~/in.csv --type D=date")
                .exits(8, "--type 'NAME=date(%d/%m/%yyyy)'");
        assertThat(s.run("transform ~/in.csv --type D=date(%d/%m/%yyyy)").exits(0).out)
                .isEqualTo("D\n2024-02-01\n");
        s.file("in.csv", "A,B\n1,\"x\n2,y\n").run("transform ~/in.csv").exits(8, "line 2", "never closed");
    }

    @Test
    void aCopyKeepsEveryCellWhereverThePiecesAreCut() {
        Random random = new Random(1);
        String[] cells = {"", "\"\"", "plain", "\"two\nlines\"", "\"a,\"\"b\"\"\n\"", "é日", " 007 "};
        String csv = "A,B,C\n"
                + IntStream.range(0, 60_000)
                        .mapToObj(i -> i + "," + cells[random.nextInt(7)] + "," + cells[random.nextInt(7)] + "\n")
                        .collect(joining());
        assertThat(s.file("in.csv", csv).run("transform ~/in.csv --threads 3").exits(0).out)
                .isEqualTo(csv);
    }

    @Test
    void typesComeFromAManifestBesideTheFile() {
        s.book("01 R PIC 9V9.")
                .data("'15'")
                .convert("--delimiter | --no-header")
                .exits(0);
        s.run("transform ~/out/R.csv --set T=R*R -o ~/next").exits(0);
        assertThat(s.text("next/schema.sql")).contains("\"t\" NUMERIC(4,2)");
        assertThat(s.text("next/R.csv")).isEqualTo("GK_R,R,T\n1,1.5,2.25\n");
    }

    @Test
    void aHeaderThatCouldBeATitleIsRefusedUntilItsLineIsGiven() {
        s.file("t.csv", "id,name\nA1,Smith, John\nA2,Doe, Jane\n")
                .run("transform ~/t.csv")
                .exits(8, "could be line 1 or line 2", "--header-line");
        s.file("t.csv", "Report, March\nid,name\n1,x\n2,y\n")
                .run("transform ~/t.csv")
                .exits(8, "could be line 1 or line 2");
        assertThat(s.run("transform ~/t.csv --header-line 2").exits(0).out).isEqualTo("id,name\n1,x\n2,y\n");
    }

    @Test
    void emptyTextIsARowOfAOneColumnFile() {
        s.file("t.csv", "name\nAnn\n\"\"\n\nBob\n").run("transform ~/t.csv").exits(0, "3 records read");
    }

    @Test
    void aTableCannotTakeTheNameOfALog() {
        s.file("t.csv", "a\n1\n")
                .run("transform ~/t.csv --as _rejects -o ~/out")
                .exits(8, "the name of a log");
    }
}
