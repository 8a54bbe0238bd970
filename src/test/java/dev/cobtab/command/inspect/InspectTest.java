package dev.cobtab.command.inspect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cobtab.Samples;
import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What inspect says, and that its commands run. */
class InspectTest extends ScenarioBase {
    private static final String BOOK =
            "01 R. 05 ID PIC 9(4). 05 NAME PIC X(12). 05 AMT PIC S9(7)V99 COMP-3. 05 QTY PIC S9(5) COMP-3. 05 OPEN-DATE PIC 9(8).";

    private void generate(String book, String options) {
        s.book(book)
                .run("generate -c ~/book.cpy -n 300 -o ~/data.bin --overwrite " + options)
                .exits(0);
    }

    private String inspect(String options) {
        return s.run("inspect -c ~/book.cpy ~/data.bin " + options).exits(0).out;
    }

    /** Runs the report's last line, with a shell to undo its quoting. */
    private Scenario.Result runCommand(String report) {
        String command = report.strip()
                .lines()
                .reduce((first, second) -> second)
                .orElseThrow()
                .strip();
        assertThat(command).as(report).startsWith("cobtab convert");
        List<String> words = new ArrayList<>(s.shell("printf '%s\\n' " + command.substring("cobtab".length()))
                .out
                .lines()
                .toList());
        words.set(words.size() - 1, s.path("out").toString());
        return s.run(words);
    }

    private void rewrite(UnaryOperator<byte[]> eachRecord) {
        byte[] data = s.read("data.bin");
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        for (int at = 0; at < data.length; at += 32) {
            changed.writeBytes(eachRecord.apply(Arrays.copyOfRange(data, at, at + 32)));
        }
        s.file("data.bin", changed.toByteArray());
    }

    private static byte[] insert(byte[] record, int at, String hex) {
        String all = HexFormat.of().formatHex(record);
        return HexFormat.of().parseHex(all.substring(0, 2 * at) + hex + all.substring(2 * at));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--recfm F",
                "--recfm V",
                "--recfm VB",
                "--record-header LL00",
                "--record-header ll",
                "--recfm fujitsu",
                "--encoding iso-8859-1",
                "--lrecl 40",
                "--record-offset 6"
            })
    void itsCommandGivesTheSameTablesAsTheTrueOptions(String options) {
        generate(BOOK, options);
        runCommand(inspect("")).exits(0);
        assertThat(s.text("out/R.csv"))
                .isEqualTo(s.run("convert -c ~/book.cpy ~/data.bin -o - --field OPEN-DATE=date(YYYYMMDD) " + options)
                        .exits(0)
                        .out);
    }

    @Test
    void findsTheLengthOfFixedRecordsWithNoCopybook() {
        generate(BOOK, "");
        assertThat(s.run("inspect ~/data.bin").exits(0).out)
                .contains("guess: F, 32 bytes a record; 300 records", "EBCDIC");
    }

    @Test
    void saysSoWhenItCannotTell() {
        byte[] noise = new byte[9973];
        new Random(1).nextBytes(noise);
        assertThat(s.file("data.bin", noise).run("inspect ~/data.bin").exits(0).out)
                .contains("cannot tell: there are no descriptor words");
    }

    @Test
    void namesTheFieldAndTheShiftWhereACopybookGoesWrong() {
        generate(BOOK, "");
        rewrite(record -> insert(record, 16, "C1C2C3"));
        assertThat(inspect(""))
                .contains(
                        "does not fit is AMT",
                        "lacks 3 bytes before it",
                        "the records have 35 bytes",
                        "No options make");
        s.convert("").exits(8, "lacks 3 bytes before it", "cobtab inspect");
    }

    @Test
    void findsAddedLineEnds() {
        generate(BOOK, "");
        rewrite(record -> insert(record, 32, "0D0A"));
        String report = inspect("");
        assertThat(report).contains("a line end was added", "--lrecl 34");
        s.convert("").exits(8, "--lrecl 34");
        runCommand(report).exits(0, "300 records");
    }

    @Test
    void aCutOffFileGetsNoCommandAndAHeaderIsSkipped() {
        generate(BOOK, "");
        byte[] data = s.read("data.bin");
        s.file("data.bin", Arrays.copyOf(data, data.length - 7));
        assertThat(inspect("")).contains("leaves 25 bytes over", "No options make");
        s.file("data.bin", insert(data, 0, "C8C4"));
        runCommand(inspect("")).exits(0, "300 records");
    }

    @Test
    void whatNoDigitsConfirmIsAGuess() {
        generate(BOOK, "");
        s.book("01 W. 05 T PIC X(5). 05 N PIC S9(9) COMP.");
        assertThat(inspect("")).doesNotContain("cobtab convert");
        s.book("01 R. 05 N PIC 99. 05 F COMP-2.").data("'01' 4059100000000000");
        assertThat(inspect("")).contains("guess: COMP-1 and COMP-2 are hex", "Check the guesses");
        s.book("01 R. 05 N PIC 99. 05 B PIC S9(4) COMP.").data("3031 0102 3032 0103");
        assertThat(inspect("")).contains("text-mode transfer", "Check the guesses");
    }

    @Test
    void aHeaderAndATrailerAreNotTakenForDetails() {
        s.book(
                        "01 HDR. 05 H-TYPE PIC X. 05 H-DATE PIC X(8).\n01 DET. 05 D-TYPE PIC X. 05 D-ID PIC 9(4). 05 D-AMT PIC 9(4).\n01 TRL. 05 T-TYPE PIC X. 05 T-SUM PIC 9(8).")
                .data("'H20240131" + "D00010250".repeat(20) + "T00005000'");
        assertThat(inspect(""))
                .contains("HDR: H-TYPE = 'H'", "DET: D-TYPE = 'D'", "TRL: T-TYPE = 'T'", "Check the guesses");
    }

    @Test
    void findsStrippedDescriptorWords() {
        generate(
                "01 R. 05 K PIC 9(5). 05 N PIC 9. 05 T PIC S9(7) COMP-3 OCCURS 0 TO 5 DEPENDING ON N.",
                "--recfm implied");
        assertThat(inspect("")).contains("RDWs were stripped", "--recfm implied");
    }

    @Test
    void findsBadTransfersAndArchives() {
        generate(BOOK, "");
        byte[] data = s.read("data.bin");
        s.file("data.bin", new String(data, Charset.forName("IBM037")).getBytes(ISO_8859_1));
        assertThat(inspect("")).contains("text-mode transfer", "No options make");
        s.file("data.bin", new String(data, UTF_8).getBytes(UTF_8));
        assertThat(inspect("")).contains("replacement character");
        s.file("data.bin", new String(data, ISO_8859_1).getBytes(UTF_8));
        assertThat(inspect("")).contains("taken for Latin-1");
        s.data("60E0 'INMR01'" + "00".repeat(72));
        assertThat(inspect("")).contains("XMIT");
        byte[] packed = new byte[4096];
        new Random(1).nextBytes(packed);
        s.file("data.bin", insert(Arrays.copyOf(packed, 4094), 0, "0200"));
        assertThat(inspect("")).contains("likely: this is a TERSE archive");
    }

    @Test
    void ranksCodePagesAndMarksThatAsAGuess() {
        s.book("01 R. 05 T PIC X(20).")
                .file(
                        "data.bin",
                        "%-20s"
                                .repeat(4)
                                .formatted("Jürgen Müller", "Große Straße", "Köln", "Bäckerei")
                                .getBytes(Charset.forName("IBM273")));
        assertThat(inspect("")).contains("guess: the code page is cp273", "--encoding cp273", "Jürgen");
    }

    @Test
    void findsDatesIdentifiersAndFillerData() {
        s.book("01 R. 05 DUE-DATE PIC 9(8). 05 FILLER PIC XX. 05 ACCT-NO PIC 9(4). 05 PAID-DATE PIC X(10).")
                .data("'20240131AB001201/02/2024' '19991231  123403/04/1999'");
        assertThat(inspect(""))
                .contains(
                        "FILLER, or bytes past the layout, hold data 1 time",
                        "ACCT-NO=text",
                        "PAID-DATE=date(DD/MM/YYYY)\" or --field")
                .endsWith("data.bin --field \"DUE-DATE=date(YYYYMMDD)\" -o out\n");
    }

    @Test
    void ranksAFolderOfCopybooks() {
        generate(BOOK, "");
        s.file("books/a-text.cpy", "01 A. 05 T PIC X(32).")
                .file("books/b-other.cpy", "01 B. 05 N PIC 9(16).")
                .file("books/c-right.cpy", BOOK)
                .file("books/notes.txt", "no copybook");
        assertThat(s.run("inspect -c ~/books ~/data.bin").exits(0).out)
                .contains("1. " + s.path("books/c-right.cpy"))
                .doesNotContain("notes.txt");
    }

    @Test
    void rulesComeFromLevel88sAndAreSavedAsAJob() {
        String report = s.run("inspect -c copybooks/customer.cpy testdata/customer.dat --job ~/jobs.yaml")
                .exits(0)
                .out;
        assertThat(report).contains("--when \"PERSON: IS-PERSON\"", "--when \"FIRM: IS-FIRM\"");
        s.run("run ~/jobs.yaml").exits(0);
        assertThat(s.names("out")).contains("PERSON.csv", "FIRM.csv");
        s.run("convert -c copybooks/customer.cpy testdata/customer.dat -o ~/other")
                .exits(8, "the data suggests", "FIRM: IS-FIRM");
    }

    @Test
    void aRuleThatTheBytesDoNotSettleGivesNoCommandAndValuesCanBeLeftOut() {
        s.book(
                        "01 R. 05 REC-TYPE PIC XX. 05 A. 10 A1 PIC S9(4) COMP. 10 A2 PIC S9(4) COMP. 05 B REDEFINES A. 10 B1 PIC 9(4) COMP. 10 B2 PIC 9(4) COMP.")
                .data("'Q7' 00010002".repeat(4));
        assertThat(inspect(""))
                .contains("guess: A in 4 rows", "'Q7'", "could be otherwise")
                .doesNotContain("cobtab convert");
        s.book(
                        "01 R. 05 REC-TYPE PIC XX. 05 A. 10 A1 PIC S9(3) COMP-3. 10 A2 PIC S9(3) COMP-3. 05 B REDEFINES A. 10 B1 PIC 99. 10 B2 PIC 99.")
                .data("'Q7' 001C002C".repeat(4));
        assertThat(inspect("--no-values --html ~/p.html") + s.text("p.html"))
                .contains("REC-TYPE = ?")
                .doesNotContain("Q7");
    }

    static Stream<JsonNode> publicCases() throws IOException {
        return java.util.stream.StreamSupport.stream(
                new ObjectMapper()
                        .readTree(Samples.cases().resolve("public.json").toFile())
                        .spliterator(),
                false);
    }

    @ParameterizedTest(name = "{index}", allowZeroInvocations = true)
    @MethodSource("publicCases")
    void itsCommandGivesThePublishedRowsAndTotals(JsonNode test) throws IOException {
        runCommand(s.run("inspect -c "
                                + Samples.cases().resolve(test.get("copybook").asText()) + " "
                                + Samples.cases().resolve(test.get("data").asText()))
                        .exits(0)
                        .out)
                .exits(0);
        JsonNode tables =
                new ObjectMapper().readTree(s.read("out/manifest.json")).get("tables");
        Map<String, Long> published = new HashMap<>();
        test.get("rows")
                .properties()
                .forEach(table -> published.put(table.getKey(), table.getValue().asLong()));
        Map<String, Long> written = new HashMap<>();
        tables.forEach(table ->
                written.put(table.get("name").asText(), table.get("rows").asLong()));
        assertThat(written).isNotEmpty().isEqualTo(published);
        for (JsonNode table : tables) {
            for (JsonNode column : table.get("columns")) {
                // Bytes cannot settle --child-of, so the keys are left out.
                JsonNode sum = test.path("sums").get(column.get("name").asText());
                if (sum != null
                        && !column.get("type").asText().equals("date")
                        && !column.get("name").asText().startsWith("GK_")) {
                    assertThat(new BigDecimal(column.get("sum").asText())).isEqualByComparingTo(sum.asText());
                }
            }
        }
    }

    @Test
    void copybooksThatSuitAlikeAreATie() {
        generate(BOOK, "");
        s.file("books/one.cpy", BOOK)
                .file("books/copy-of-one.cpy", BOOK)
                .file("books/short.cpy", "01 S. 05 A PIC X(3). 05 B PIC X(5).");
        assertThat(s.run("inspect -c ~/books ~/data.bin").exits(0).out)
                .contains("cobtab convert")
                .doesNotContain("convert -c " + s.path("books/short.cpy"));
        s.file("books/two.cpy", BOOK.replace("AMT", "FEE"));
        assertThat(s.run("inspect -c ~/books ~/data.bin").exits(0).out)
                .contains("these copybooks all suit the bytes", "two.cpy")
                .doesNotContain("cobtab convert");
    }

    @Test
    void recordTypesAreToldApartByLengthAndNeverByKey() {
        s.book("01 A. 05 A-CODE PIC X(4). 05 A-NAME PIC X(6).\n01 B. 05 B-CODE PIC X(4). 05 B-NOTE PIC X(9).");
        s.data(IntStream.range(0, 9)
                .mapToObj(n -> n % 3 == 0 ? "000E0000 'K00" + n + "OAK   '" : "00110000 'K00" + n + "ROWAN    '")
                .collect(joining()));
        String report = inspect("");
        assertThat(report).contains("A: @LENGTH = 10", "B: @LENGTH = 13");
        runCommand(report).exits(0);
        assertThat(s.table("A")).hasSize(4);
        s.book("01 A. 05 A-CODE PIC X(4). 05 A-AMT PIC S9(3) COMP-3.\n01 B. 05 B-CODE PIC X(4). 05 B-NO PIC 99.");
        s.data("'K001' 123C 'K002' '45' 'K003' '67' 'K004' 890C 'K005' '12'");
        assertThat(inspect(""))
                .contains("nothing in the sample tells A, B apart")
                .doesNotContain("K00", "cobtab convert");
    }

    @Test
    void findsWiderAlignmentAndEightBitText() {
        String book = "01 R. 05 NAME PIC X(10). 05 BIG PIC S9(12) COMP SYNC. 05 AMT PIC S9(5) COMP-3.";
        generate(book, "--sync 8");
        assertThat(inspect("")).contains("--sync 8 ", "cobtab convert");
        s.book("01 R. 05 N PIC 9(3). 05 T PIC X(9).")
                .file("data.bin", "001Müller   002García   003Smith    ".getBytes(ISO_8859_1));
        runCommand(inspect("")).exits(0);
        assertThat(s.table("R")).contains("1,1,Müller");
    }
}
