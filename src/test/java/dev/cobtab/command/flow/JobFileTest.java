package dev.cobtab.command.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobFileTest extends ScenarioBase {
    private static final String SOURCE = "sources:\n  in: {csv: in.csv}\n";

    @BeforeEach
    void writeInput() {
        s.file("in.csv", "G,K,V\n1,a,4\n1,b,0\n2,a,8\n");
    }

    @Test
    void theExampleJobChainsDecodedAndCsvTables() {
        assertThat(s.run("run testdata/job.yaml --dry-run").exits(0).out)
                .contains("large\n  GK_ACCOUNT decimal(18,0)\n  n decimal(18,0)\n  running decimal\n", "by_student\n");
        s.run("run testdata/job.yaml -o ~/out --param LIMIT=100000").exits(0);
        assertThat(s.names("out"))
                .containsExactly(
                        "ACCOUNT.csv",
                        "MOVEMENT.csv",
                        "by_student.csv",
                        "large.csv",
                        "manifest.json",
                        "rest.csv",
                        "schema.sql");
        s.run("convert -c copybooks/bank-history.cpy testdata/bank-history.dat -o ~/plain")
                .exits(0);
        List<String> expected = new ArrayList<>(List.of("GK_ACCOUNT,n,running"));
        BigDecimal running = BigDecimal.ZERO;
        for (String[] row : s.text("plain/HST_MTH.csv")
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList()) {
            running = running.add(new BigDecimal(row[2])).subtract(new BigDecimal(row[3]));
            if (Double.parseDouble(row[2]) > 100_000) {
                expected.add(row[0] + "," + expected.size() + "," + running);
            }
        }
        assertThat(s.table("large")).hasSizeGreaterThan(10).isEqualTo(expected);
        assertThat(s.table("rest")).hasSize(2400 + 2 - expected.size());
    }

    @Test
    void aRejectOutputTakesFailedRowsWithTheirReason() {
        s.file("job.yaml", SOURCE + """
                steps:
                  - transform: in
                    outputs:
                      ones: {where: G = 1, columns: {share: {value: 1 / V, type: "decimal(3,2)"}, job: DSJobName}}
                      others: {otherwise: true, drop: K}
                      failed: {reject: true}
                output: {to: out}
                """).run("run ~/job.yaml").exits(4);
        assertThat(s.table("ones")).containsExactly("share,job", "0.25,job");
        assertThat(s.table("others")).containsExactly("G,V", "2,8");
        assertThat(s.table("failed")).containsExactly("G,K,V,REJECT_REASON", "1,b,0,share failed: division by zero");
    }

    @Test
    void parametersAndFilesFillSettingsAndDiscoveredColumnsCanBeUsed() {
        s.file("fields.txt", "a\nb\n")
                .file("job.yaml", """
                params: {NAME: other}
                sources: {in: {csv: "#NAME#.csv"}}
                steps:
                  - {denormalize: in, group: G, key: K, value: V, as: wide}
                  - {transform: wide, set: {b: NullToZero(b) + a}}
                  - {normalize: wide, occurs: "N=a,b", as: long}
                  - {transform: wide, columns: "@fields.txt", as: pair}
                output: {to: out, tables: [long, pair]}
                """)
                .run("run ~/job.yaml --param NAME=in")
                .exits(0);
        assertThat(s.table("long")).containsExactly("G,N,GK_N,GCID_N", "1,4,1,1", "1,4,1,2", "2,8,2,1", "2,8,2,2");
        assertThat(s.table("pair")).containsExactly("a,b", "4,4", "8,8");
        s.run("run ~/job.yaml --param NAMES=in").exits(2, "did you mean NAME?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {transform: im}                        | 4:17 | did you mean in?
        {transform: in, wher: V > 1}           | 4:21 | did you mean where?
        {transform: in, where: "V > 1 And KK"} | 4:39 | did you mean K?
        {transfrom: in}                        | 4:6  | did you mean transform?
        {denormalize: in, key: K, value: V, aggregate: mode} | 4:52 | choose from
        {transform: in, where: V > #LIMIT#}    | 4:32 | put the whole value in quotes
        {transform: in, where: @INROWNUM > 1}  | 4:28 | not valid YAML
        {transform: in, as: a, as: b}          | 4:28 | given twice
        """)
    void aMistakeIsReportedAtItsLineAndColumn(String step, String place, String help) {
        s.file("job.yaml", SOURCE + "steps:\n  - " + step + "\noutput: {to: out}\n")
                .run("run ~/job.yaml")
                .exits(8, "job.yaml:" + place + "\n", help);
        assertThat(s.path("out")).doesNotExist();
    }
}
