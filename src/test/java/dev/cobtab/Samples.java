package dev.cobtab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cobtab.format.jdbc.Server;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Inputs that several tests share. */
public final class Samples {
    /** One record of every column type, and one that is all null. */
    public static final String EVERY_TYPE =
            "01 R. 05 T PIC X(4). 05 S PIC S9(3)V99 COMP-3. 05 W PIC S9(29)V99. 05 D PIC 9(8). 05 TS PIC X(26). 05 G OCCURS 2. 10 N PIC S9(18) COMP. 10 F COMP-2.";

    public static final String EVERY_TYPE_DATA =
            "'é,\"1' 01250D '999999999999999999999999999990' D1 '15000228' '2024-01-31-13.45.07.120000' 7FFFFFFFFFFFFFFF 4118000000000000 FFFFFFFFFFFFFFFF C260400000000000"
                    + "00".repeat(4 + 3 + 31 + 8 + 26 + 32);
    public static final String EVERY_TYPE_OPTIONS = " --field D=date(YYYYMMDD) --field TS=timestamp(DB2) ";

    private Samples() {}

    /** The folder of acceptance cases that COBTAB_CASES names. They are not part of this project. */
    public static Path cases() {
        String folder = System.getenv("COBTAB_CASES");
        Assumptions.assumeTrue(folder != null, "COBTAB_CASES is not set");
        return Path.of(folder);
    }

    /** The arguments that convert the CardDemo export file, all but the output. */
    public static String cardDemo() {
        Path folder = cases().resolve("public/carddemo");
        return "convert -c " + folder.resolve("CVEXPORT.cpy") + " " + folder.resolve("AWS.M2.CARDDEMO.EXPORT.DATA.PS")
                + Stream.of("CUSTOMER:C", "ACCOUNT:A", "TRANSACTION:T", "CARD-XREF:X", "CARD:D")
                        .map(rule -> " --when EXPORT-" + rule.replace(":", "-DATA:EXPORT-REC-TYPE='") + "'")
                        .collect(joining());
    }

    /**
     * Holds a manifest's counts and totals against what SQL finds.
     *
     * @param from how SQL names a table
     */
    public static void assertTotals(Path manifest, String url, UnaryOperator<String> from) throws IOException {
        JsonNode tables = new ObjectMapper().readTree(manifest.toFile()).get("tables");
        assertThat(tables).isNotEmpty();
        for (var table : tables) {
            String source = " FROM " + from.apply(table.get("name").asText());
            assertThat(Server.query(url, "SELECT count(*)" + source))
                    .containsExactly(table.get("rows").asText());
            for (var column : table.get("columns")) {
                if (!column.get("sum").isNull()) {
                    BigDecimal sum = Server.query(
                                    url, "SELECT " + column.get("name").asText() + source)
                            .stream()
                            .filter(value -> !value.equals("null"))
                            .map(BigDecimal::new)
                            .reduce(BigDecimal.ZERO, BigDecimal::add);
                    assertThat(sum)
                            .as(column.get("name").asText())
                            .isEqualByComparingTo(column.get("sum").asText());
                }
            }
        }
    }
}
