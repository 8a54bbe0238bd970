package dev.cobtab.command.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryTest extends ScenarioBase {
    private void rejectOne(String options) {
        s.book("01 R. 05 M PIC 9. 05 V PIC 9 OCCURS 2.").data("'112?34556'");
        s.run("convert -c ~/book.cpy ~/data.bin -o ~/first " + options).exits(4);
        s.file("first/_rejects.dat", Scenario.bytes("'234'"));
    }

    @Test
    void anotherShapeHasNoTableLeftOut() {
        rejectOne("--table V");
        s.run("convert --retry ~/first -o ~/out --shape wide").exits(0);
        assertThat(s.table("R").get(1)).isEqualTo("2,2,3,4");
    }

    @Test
    void aConversionIsNotCalledAJobWhenNoTableIsLeft() {
        rejectOne("--table V");
        assertThat(s.run("convert --retry ~/first -o ~/out --field V=skip").exits(8, "--table R").err)
                .doesNotContain("job", "step");
    }

    @ParameterizedTest
    @CsvSource({
        "--format parquet --compression zstd,'',R.parquet",
        "--compression gzip,--shape rows,R.csv.gz",
        "--compression gzip,--format parquet,R.parquet",
        "--delimiter ;,--shape nested,R.jsonl",
        "--shape nested,--shape tables,V.jsonl"
    })
    void filesAreWrittenAsBeforeWhereTheNewOptionsAllow(String first, String now, String file) {
        rejectOne(first);
        s.run("convert --retry ~/first -o ~/out " + now).exits(0);
        assertThat(s.names("out")).contains(file);
        s.run("verify ~/out").exits(0);
    }

    @Test
    void aRetryReplacesOnlyAnotherTryAtRejects() {
        rejectOne("--report ~/report");
        s.file("report/_rejects.dat", Scenario.bytes("'234'"));
        s.run("convert --retry ~/report -o ~/first --overwrite").exits(8, "would drop the rows");
        s.run("convert --retry ~/report -o ~/out").exits(0);
        s.run("convert --retry ~/report -o ~/out --overwrite").exits(0);
        assertThat(s.text("first/R.csv")).hasLineCount(3);
    }

    @Test
    void rejectedRowsOfACsvFileAreNotCalledNone() {
        s.file("t.csv", "A\n1\n2\nx\n")
                .run("transform ~/t.csv --type A=integer -o ~/first")
                .exits(4);
        s.run("convert --retry ~/first -o ~/out").exits(8, "are rows of a table");
    }

    @Test
    void anExactCopyStaysOne() {
        s.book("01 R. 05 N PIC 99.")
                .data("'PP11' 'PP22' 'QQ3?'")
                .convert("--record-offset 2 --keep-bytes exact")
                .exits(4);
        s.run("convert --retry ~/out --on-error null -o ~/again").exits(4);
        assertThat(s.run("encode ~/again -o -").bytes).isEqualTo(Scenario.bytes("'QQ3?'"));
    }

    @Test
    void sourcesThatCannotBeRetriedAreNamedAndHoldUpNoOther() {
        s.file("a.cpy", "01 A. 05 N PIC 99.")
                .file("b.cpy", "01 B. 05 M PIC 99.")
                .data("'11223?'")
                .file("c.csv", "K\n1\n2\nx\n")
                .file("job.yaml", """
      sources:
        a: {copybook: a.cpy, data: data.bin}
        b: {copybook: b.cpy, data: data.bin}
        c: {csv: c.csv, type: K=integer}
      steps: [{transform: B, as: B2, set: [X=1]}]
      output: {to: first}
      """);
        s.run("run ~/job.yaml").exits(4);
        s.run("convert --retry ~/first --on-error null -o ~/out").exits(4, "not retried: b, c");
        assertThat(s.table("A")).containsExactly("GK_A,N", "3,");
    }
}
