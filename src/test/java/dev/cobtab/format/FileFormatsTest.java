package dev.cobtab.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Samples;
import dev.cobtab.ScenarioBase;
import dev.cobtab.format.jdbc.Server;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormatsTest extends ScenarioBase {
    private static final String DUCKDB = "jdbc:duckdb:";

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "zstd", "none"})
    void duckDbReadsParquetWithExactTypesAndStatistics(String compression) {
        s.book(Samples.EVERY_TYPE)
                .data(Samples.EVERY_TYPE_DATA)
                .convert(Samples.EVERY_TYPE_OPTIONS + "--format parquet --compression " + compression)
                .exits(0);
        String file = "'" + s.path("out/R.parquet") + "'";
        assertThat(Server.query(DUCKDB, "SELECT COLUMNS(*)::VARCHAR FROM " + file))
                .containsExactly(
                        "1|é,\"1|-12.50|-99999999999999999999999999999.01|1500-02-28|2024-01-31 13:45:07.12",
                        "2|null|null|null|null|null");
        assertThat(Server.query(DUCKDB, "SELECT column_type FROM (DESCRIBE FROM " + file + ")"))
                .containsExactly("BIGINT", "VARCHAR", "DECIMAL(5,2)", "DECIMAL(31,2)", "DATE", "TIMESTAMP");
        assertThat(Server.query(
                        DUCKDB,
                        "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata('"
                                + s.path("out/G.parquet") + "') WHERE path_in_schema IN ('N', 'F')"))
                .containsExactly("-1|9223372036854775807|0", "-96.25|1.5|0");
        s.run("verify ~/out").exits(0);
    }

    @Test
    void parquetRowGroupsAreInOrderAndTheSameAtAnyThreadCount() {
        s.book("01 R. 05 A PIC X(60). 05 N PIC S9(12) BLANK WHEN ZERO."
                + IntStream.range(0, 40)
                        .mapToObj(i -> " 05 T" + i + " PIC 9 OCCURS 2.")
                        .collect(joining()));
        s.run("generate -c ~/book.cpy -n 70000 -o ~/data.bin").exits(0);
        s.convert("--table R").exits(0);
        s.run("convert -c ~/book.cpy ~/data.bin --format parquet -o ~/one --threads 1")
                .exits(0);
        s.run("convert -c ~/book.cpy ~/data.bin --format parquet -o ~/four --threads 4")
                .exits(0);
        assertThat(s.read("four/R.parquet")).isEqualTo(s.read("one/R.parquet"));
        String file = "'" + s.path("four/R.parquet") + "'";
        assertThat(Server.query(DUCKDB, "FROM " + file))
                .isEqualTo(Server.query(DUCKDB, "FROM '" + s.path("out/R.csv") + "'"));
        List<String> statistics = Server.query(
                DUCKDB,
                "SELECT min(stats_min_value), max(stats_max_value), count(*) > 1 FROM parquet_metadata(" + file
                        + ") WHERE path_in_schema = 'A'");
        assertThat(statistics).isEqualTo(Server.query(DUCKDB, "SELECT min(A), max(A), true FROM " + file));
    }

    @Test
    void parquetRefusesANumberThatItWouldHaveToRound() {
        s.file("in.csv", "A\n0.12345678901\n")
                .run("transform ~/in.csv --set B=A*1 -o ~/out.parquet")
                .exits(8, "in.B", "--type B=decimal(38,18)");
        assertThat(s.names("")).containsExactly("in.csv");
    }

    @Test
    void jsonKeepsEveryDigit() {
        s.book(Samples.EVERY_TYPE)
                .data(Samples.EVERY_TYPE_DATA)
                .convert(Samples.EVERY_TYPE_OPTIONS + "--format jsonl")
                .exits(0);
        assertThat(s.text("out/R.jsonl")).isEqualTo("""
                {"GK_R":1,"T":"é,\\"1","S":-12.50,"W":-99999999999999999999999999999.01,"D":"1500-02-28","TS":"2024-01-31 13:45:07.120000"}
                {"GK_R":2,"T":null,"S":null,"W":null,"D":null,"TS":null}
                """);
        s.run("verify ~/out").exits(0);
    }

    @Test
    void nestedJsonPutsDetailsInsideTheirMasters() {
        s.book(
                        "01 R. 05 K PIC X. 05 P. 10 T PIC X OCCURS 2. 05 F REDEFINES P. 10 V PIC 99. 05 N PIC 9. 05 M OCCURS 0 TO 2 DEPENDING N. 10 A PIC 9.")
                .data("'Pa' 05 '212' 'F070  '");
        s.convert("--shape nested --recfm implied --when P:K='P' --when F:K='F' --skip-end 2")
                .exits(0);
        assertThat(s.names("out")).containsExactly("R.jsonl", "manifest.json", "schema.sql");
        assertThat(s.text("out/R.jsonl")).isEqualTo("""
                {"GK_R":1,"K":"P","N":2,"P":{"T":[{"GCID_T":1,"T":"a"},{"GCID_T":2,"T":"\\u0009"}]},"M":[{"GCID_M":1,"A":1},{"GCID_M":2,"A":2}]}
                {"GK_R":2,"K":"F","N":0,"F":{"V":7},"M":[]}
                """);
        s.run("encode ~/out -o ~/again.bin").exits(0);
        assertThat(s.read("again.bin")).isEqualTo(s.read("data.bin"));
    }

    @Test
    void csvCanBeSpelledOtherwise() throws IOException {
        s.book("01 R. 05 A PIC X(4). 05 N PIC 9.")
                .data("'NULL1' 'a;b  ' '=A1+2'")
                .convert("--delimiter ; --null-text NULL --no-header --compression gzip")
                .exits(0);
        assertThat(new GZIPInputStream(new ByteArrayInputStream(s.read("out/R.csv.gz"))).readAllBytes())
                .asString(UTF_8)
                .isEqualTo("1;\"NULL\";1\n2;\"a;b\";NULL\n3;=A1+;2\n");
        s.run("verify ~/out").exits(0);
        s.convert("--csv-style excel --overwrite").exits(0);
        assertThat(s.text("out/R.csv")).isEqualTo("\uFEFFGK_R,A,N\r\n1,NULL,1\r\n2,a;b,\r\n3,'=A1+,2\r\n");
        s.run("verify ~/out").exits(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
        postgresql | "w" NUMERIC(31,2) | "ts" TIMESTAMP(6)
        sqlite     | "W" TEXT          | "F" REAL
        duckdb     | "W" DECIMAL(31,2) | "TS" TIMESTAMP
        mysql      | `W` DECIMAL(31,2) | `TS` DATETIME(6)
        db2        | "W" DECIMAL(31,2) | "T" VARCHAR(16)
        oracle     | "W" NUMBER(31,2)  | "T" VARCHAR2(4 CHAR)
        sqlserver  | [T] NVARCHAR(4)   | [TS] DATETIME2(6)
        snowflake  | "W" NUMBER(31,2)  | "TS" TIMESTAMP_NTZ(6)
        """)
    void eachSqlDialectHasItsOwnTypes(String dialect, String one, String other) {
        assertThat(s.book(Samples.EVERY_TYPE)
                        .run("layout ~/book.cpy --format sql --sql-dialect " + dialect + Samples.EVERY_TYPE_OPTIONS)
                        .exits(0)
                        .out)
                .contains(one, other);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet"})
    void cardDemoReachesEachFormatWithItsTotals(String format) throws IOException {
        s.run(Samples.cardDemo() + " -o ~/out --format " + format).exits(0);
        Samples.assertTotals(
                s.path("out/manifest.json"), DUCKDB, table -> "'" + s.path("out/" + table + "." + format) + "'");
    }
}
