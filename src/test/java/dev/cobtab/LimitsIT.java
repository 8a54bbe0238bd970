package dev.cobtab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input past each limit is refused, and input far larger than memory is not, under a small heap. */
class LimitsIT extends ScenarioBase {
    private Scenario.Result small(int megabytes, String arguments) {
        return s.shell("COBTAB_OPTS=-Xmx" + megabytes + "m " + LauncherIT.COBTAB + " " + arguments);
    }

    private static String repeated(int times, java.util.function.IntFunction<String> part) {
        return IntStream.range(0, times).mapToObj(part).collect(joining());
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.EnumSource(Limit.class)
    void isRefusedAndListedInTheManual(Limit limit) throws IOException {
        String layout = "layout book.cpy";
        s.file("t.csv", "a\n1\n");
        String arguments =
                switch (limit) {
                    case RECORD_BYTES -> book("01 R. 05 A OCCURS 99999. 10 B PIC X(99) OCCURS 99999.", layout);
                    case COPYBOOK_BYTES -> book("      * a comment\n".repeat(1_000_000), layout);
                    case COPYBOOK_WORDS -> {
                        IntStream.range(0, 9)
                                .forEach(level -> s.file(
                                        "m" + level + ".cpy",
                                        level == 8 ? "05 A PIC X." : ("COPY m" + (level + 1) + ".\n").repeat(10)));
                        yield book("01 R. COPY m0.", layout);
                    }
                    case ITEMS -> book("01 R.\n" + repeated(50_001, i -> "05 A" + i + " PIC X.\n"), layout);
                    case DB2_COLUMNS ->
                        book("LOAD DATA INTO TABLE T (" + repeated(4001, i -> "A" + i + " CHAR(1),\n") + ")", layout);
                    case COPY_DEPTH -> {
                        IntStream.range(0, 40)
                                .forEach(level -> s.file("m" + level + ".cpy", "COPY m" + (level + 1) + "."));
                        yield book("01 R. COPY m0.", layout);
                    }
                    case OCCURS_DEPTH ->
                        book(
                                "01 R.\n" + repeated(17, i -> (i + 10) + " G" + i + " OCCURS 1.\n") + "40 A PIC X.",
                                layout);
                    case SEGMENT_TYPES -> dbd(repeated(255, i -> " SEGM NAME=C" + i + ",PARENT=S0,BYTES=1\n"));
                    case SEGMENT_LEVELS ->
                        dbd(repeated(15, i -> " SEGM NAME=S" + (i + 1) + ",PARENT=S" + i + ",BYTES=1\n"));
                    case SEGMENT_BYTES -> dbd(" SEGM NAME=S1,PARENT=S0,BYTES=999999999\n");
                    case SEGMENT_FIELDS -> dbd(repeated(2001, i -> " FIELD NAME=F" + i + ",START=1,BYTES=1\n"));
                    case OPERAND_DEPTH -> dbd(" SEGM NAME=" + "(".repeat(100_000) + "\n");
                    case DIGITS -> book("01 R. 05 A PIC 9(39).", layout);
                    case COLUMNS -> book("01 R. 05 A PIC X OCCURS 4000000.", layout + " --shape wide");
                    case TABLES -> book("01 R.\n" + repeated(1001, i -> "05 A" + i + " PIC X OCCURS 2.\n"), layout);
                    case EXPRESSION_DEPTH ->
                        "transform t.csv --set 'b=" + "(".repeat(5000) + "1" + ")".repeat(5000) + "'";
                    case EXPRESSION_TERMS ->
                        job("routines:\n  R0(x): x + x\n"
                                + repeated(40, i -> "  R" + (i + 1) + "(x): R" + i + "(x) + R" + i + "(x)\n")
                                + "steps: [{transform: t, set: {b: R40(1)}}]\n");
                    case TEXT_CHARACTERS -> "transform t.csv --set 'b=Str(a, 2000000000)'";
                    case CSV_ROW_BYTES -> {
                        s.file("t.csv", "a\n1\n\"" + "x".repeat(40_000_000));
                        yield "transform t.csv";
                    }
                    case JOB_BYTES -> job("# a comment\n".repeat(100_000));
                    case MIGRATION_BYTES -> {
                        s.file("m.yaml", "# a comment\n".repeat(1_500_000));
                        yield "migrate m.yaml";
                    }
                    case PIVOT_COLUMNS -> {
                        s.file("t.csv", "g,k,v\n" + repeated(10_001, i -> "1,k" + i + ",1\n"));
                        yield "denormalize t.csv --group g --key k --value v";
                    }
                };
        small(256, arguments).exits(8, Words.number(limit.most()));
        assertThat(Files.readString(Path.of("docs/limits.md"))).contains(limit.describe());
    }

    private String book(String text, String arguments) {
        s.book(text);
        return arguments;
    }

    private String dbd(String statements) {
        return book(" DBD NAME=D\n SEGM NAME=S0,BYTES=1\n" + statements, "layout book.cpy");
    }

    private String job(String text) {
        s.file("job.yaml", "sources: {t: {csv: t.csv}}\noutput: out\n" + text);
        return "run job.yaml";
    }

    @Test
    void unsortedInputLargerThanTheHeapIsPivoted() {
        s.shell(
                        "awk 'BEGIN { print \"g,k,v\"; for (i = 0; i < 2000000; i++) print \"a-group-with-a-rather-long-name-\" (i * 7 % 500000) \",k\" int(i / 500000) \",\" i }' > t.csv")
                .exits(0);
        small(80, "denormalize t.csv --group g --key k --value v -o p.csv").exits(0, "500,000 rows");
        assertThat(s.shell("sed -n 3p p.csv").out)
                .isEqualTo("a-group-with-a-rather-long-name-7,1,500001,1000001,1500001\n");
    }

    /** New keys, empty values and the first value that is no number all come after the pivot has moved to disk. */
    @ParameterizedTest
    @ValueSource(strings = {"max", "concat"})
    void aPivotOnManyThreadsInASmallHeapIsTheSameAsOnOne(String aggregate) {
        Random random = new Random(3);
        s.file(
                "t.csv",
                "g,k,v\n"
                        + repeated(400_000, i -> {
                            String value = i == 390_000 ? "x" : Integer.toString(random.nextInt(1000));
                            return "G" + random.nextInt(150_000) + ",k" + random.nextInt(2 + i / 60_000) + ","
                                    + (i % 97 == 0 ? "" : value) + "\n";
                        }));
        String pivot = "denormalize t.csv --group g --key k --value v --aggregate " + aggregate;
        small(64, pivot + " --threads 4 -o spilled.csv").exits(0);
        small(2000, pivot + " --threads 1 -o held.csv").exits(0);
        assertThat(s.read("spilled.csv")).hasSizeGreaterThan(1_000_000).isEqualTo(s.read("held.csv"));
    }

    @Test
    void fiftyParquetTablesShareASmallHeap() {
        s.book("01 R.\n"
                        + repeated(
                                50,
                                i -> "05 T" + i + " OCCURS 4. 10 A" + i + " PIC X(20). 10 N" + i
                                        + " PIC S9(15) COMP-3.\n"))
                .run("generate -c ~/book.cpy -n 1000 -o ~/seed")
                .exits(0);
        s.shell("for i in $(seq 60); do cat seed; done > data.bin").exits(0);
        small(300, "convert -c book.cpy data.bin -o out --format parquet").exits(0, "60,000 records", "51 tables");
    }

    @Test
    void theLargestLayoutsConvertOnManyThreadsInASmallHeap() {
        String convert = "convert -c book.cpy data.bin -o out --overwrite --threads 64 --encoding ascii";
        s.book("01 R. 05 K PIC 9(4). 05 T PIC X(8) OCCURS 1000000.")
                .file("data.bin", ("0001" + "ABCD".repeat(2_000_000)).repeat(3));
        small(256, convert).exits(0, "3,000,000 rows");
        s.book("01 R. 05 K PIC 9(4). 05 T PIC X(8000000).");
        small(256, convert).exits(0, "3 rows");
        s.book("01 R. 05 K PIC 9(4). 05 T PIC X OCCURS 8000000.");
        small(256, convert).exits(8, "this heap holds 1,000,000");

        s.book(repeated(999, i -> "01 T%d. 05 K%d PIC 9(4). 05 A%d PIC X(996).\n".formatted(i, i, i)))
                .file("data.bin", repeated(999, i -> ("%04d".formatted(i) + "ABCD".repeat(249)).repeat(100)))
                .file("rules", repeated(999, i -> "--when \"T%d: K0 = %d\"\n".formatted(i, i)));
        small(256, convert + " @rules").exits(0, "99,900 records");
        small(256, convert).exits(8, "needs a rule");
    }
}
