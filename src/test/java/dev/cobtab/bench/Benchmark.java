package dev.cobtab.bench;

import static java.util.stream.Collectors.joining;

import dev.cobtab.SparkHome;
import dev.cobtab.diagnostic.Words;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The workloads of bin/benchmark. A peer that is not set up is left out. */
public final class Benchmark {
    static final List<String> SHAPES = List.of("narrow", "text", "detail", "variable", "wide");
    static final long PART = 400_000_000;
    private static final String JAVA = "java -cp 'target/test-classes:target/lib/*' ";

    private final Bench bench;
    private final String jrecord = Bench.setting("JRECORD_CLASSPATH", "");

    private Benchmark(Bench bench) {
        this.bench = bench;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        try (Bench bench = new Bench()) {
            Benchmark all = new Benchmark(bench);
            String[] groups = args.length > 0
                    ? args
                    : "convert sources small threads cliffs formats extras back reshape java keys compare databases merges applications spark"
                            .split(" ", -1);
            for (String group : groups) {
                switch (group) {
                    case "convert" -> all.convert();
                    case "sources" -> all.sources();
                    case "small" -> all.small();
                    case "threads" -> all.threads();
                    case "cliffs" -> all.cliffs();
                    case "formats" -> all.formats();
                    case "extras" -> all.extras();
                    case "back" -> all.back();
                    case "reshape" -> all.reshape();
                    case "java" -> all.java();
                    case "databases" -> new Loads(bench).run();
                    case "compare" -> new Compares(bench).run(SHAPES);
                    case "merges" -> new Merges(bench).run();
                    case "applications" -> new Applications(bench).run();
                    case "keys" -> new Keys(bench).run();
                    case "spark" -> all.spark();
                    default -> throw new IllegalArgumentException("no such group: " + group);
                }
            }
        }
    }

    private Bench.Timing pair(String what, int rounds, String own, String yardstick, String other) throws IOException {
        List<Bench.Timing> times = bench.time(rounds, other, own);
        Bench.report(what, times.get(1), yardstick, times.get(0));
        return times.get(1);
    }

    private String jrecord(Bench.Input input, Path data) {
        return "java -cp '" + jrecord + "' net.sf.JRecord.cbl2csv.Cobol2Csv -I " + data + " -O " + bench.out
                + " -C copybooks/bench/" + input.name() + ".cpy -IC cp037 -OC utf-8 -D , -IFS "
                + (input.name().equals("variable") ? "Mainframe_VB" : "Fixed_Length");
    }

    private void convert() throws IOException {
        for (String shape : Stream.concat(SHAPES.stream(), Stream.of("lines", "double-byte", "types"))
                .toList()) {
            Bench.Input input = bench.shape(shape);
            Bench.Timing own = pair(shape, 3, bench.convert(input), "iconv", bench.iconv(input));
            bench.checkTotals(input);
            if (!jrecord.isEmpty() && SHAPES.contains(shape)) {
                Bench.report(
                        shape,
                        own,
                        "JRecord",
                        bench.time(1, jrecord(input, input.data())).get(0));
            }
        }
    }

    private void sources() throws IOException {
        Bench.Input db2 = bench.input("Db2 NOPAD unload", "-c copybooks/bench/payment.ddl --unload nopad");
        pair(db2.name(), 3, bench.convert(db2), "iconv", bench.iconv(db2));
        bench.checkTotals(db2);
        Bench.Input unload = bench.whole("IMS unload", "-c copybooks/bench/ims.dbd @copybooks/bench/ims.options");
        pair(unload.name(), 3, bench.convert(unload), "iconv", bench.iconv(unload));
        bench.run("bin/cobtab verify " + bench.out);
    }

    private void small() throws IOException {
        Bench.Input input = bench.shape("narrow", 1);
        Path small = Files.write(
                bench.folder.resolve("small.dat"), Arrays.copyOf(Files.readAllBytes(input.seed()), 27 * 400));
        String convert = "bin/cobtab convert " + input.options() + " " + small + " -o " + bench.out;
        pair("400 records", 11, convert, "java -version", "java -version");
        if (!jrecord.isEmpty()) {
            pair("400 records", 11, convert, "JRecord", jrecord(input, small));
        }
        pair("400 records to Parquet", 5, convert + " --format parquet", "to CSV", convert);
        pair(
                "transform a small CSV",
                5,
                "bin/cobtab transform testdata/sold.csv --set T=Price*Qty",
                "convert",
                convert);
    }

    private void threads() throws IOException {
        for (String shape : List.of("narrow", "detail")) {
            Bench.Input input = bench.shape(shape);
            pair(
                    shape + ", 1 thread",
                    3,
                    bench.convert(input) + " --threads 1",
                    "2 threads",
                    bench.convert(input) + " --threads 2");
        }
    }

    /** Changes so many bytes at an offset of every nth record of 60 bytes. */
    private static Consumer<byte[]> spoil(int every, int offset, int length, int value) {
        return records -> IntStream.iterate(60 * (every - 1), at -> at < records.length, at -> at + 60 * every)
                .forEach(at -> Arrays.fill(records, at + offset, at + offset + length, (byte) value));
    }

    private void cliffs() throws IOException {
        String plain =
                "01 R. 05 A PIC S9(15) COMP-3. 05 B PIC S9(7)V99 COMP-3. 05 C PIC 9(7). 05 REMARK PIC X(30). 05 FILLER PIC X(10).";
        Bench.Timing base = cliff("plain", plain, records -> {}, null);
        cliff(
                "31-digit numbers",
                "01 R. 05 A PIC S9(29)V99 COMP-3. 05 B PIC S9(31) COMP-3. 05 C PIC S9(31).",
                records -> {},
                base);
        cliff("half the numbers blank", plain, spoil(2, 0, 20, 0x40), base);
        cliff("1% rejects", plain, spoil(100, 2, 1, 0xAA), base);
        cliff("all text quoted", plain, spoil(1, 21, 1, 0x6B).andThen(spoil(1, 23, 1, 0x7F)), base);
        cliff(
                "data in every FILLER",
                plain,
                records -> IntStream.range(0, records.length / 60)
                        .forEach(record -> System.arraycopy(records, 60 * record + 13, records, 60 * record + 50, 10)),
                base);
        cliff(
                "5,000 fields",
                "01 R.\n"
                        + IntStream.range(0, 5000)
                                .mapToObj(i -> "05 F" + i
                                        + List.of(" PIC S9(7)V99 COMP-3.\n", " PIC X(12).\n", " PIC 9(6).\n")
                                                .get(i % 3))
                                .collect(joining()),
                records -> {},
                base);
        cliff("4-byte records", "01 R. 05 A PIC S9(7) COMP-3.", records -> {}, base);
    }

    private Bench.Timing cliff(String name, String copybook, Consumer<byte[]> spoil, Bench.Timing plain)
            throws IOException {
        Bench.Input input =
                bench.input(name, "-c " + Files.writeString(bench.folder.resolve("cliff.cpy"), copybook), PART, spoil);
        Bench.Timing own =
                bench.time(3, bench.convert(input) + " --max-errors 999999999").get(0);
        bench.checkTotals(input);
        Bench.report(name, own, "plain", plain == null ? own : plain);
        return own;
    }

    private void formats() throws IOException {
        for (String shape : SHAPES) {
            Bench.Input input = bench.shape(shape, PART);
            pair(shape + " to Parquet", 3, bench.convert(input) + " --format parquet", "iconv", bench.iconv(input));
            bench.checkTotals(input);
            compareSizes(input);
            Bench.report(
                    shape + " to JSON Lines, a GB",
                    perGigabyte(bench.convert(input) + " --format jsonl"),
                    "CSV, a GB",
                    perGigabyte(bench.convert(input)));
        }
    }

    /** Against DuckDB's copy of the same rows and types, on the seed, in which nothing repeats. */
    private void compareSizes(Bench.Input input) throws IOException {
        if (!bench.has("duckdb")) {
            return;
        }
        Path own = bench.folder.resolve("own");
        Path copy = bench.folder.resolve("copy.parquet");
        bench.run("bin/cobtab convert " + input.options() + " " + input.seed() + " --format parquet --overwrite -o "
                + own);
        long ours = 0;
        long theirs = 0;
        try (DirectoryStream<Path> tables = Files.newDirectoryStream(own, "*.parquet")) {
            for (Path table : tables) {
                bench.run("duckdb -c \"COPY (FROM '" + table + "') TO '" + copy + "'\"");
                ours += Files.size(table);
                theirs += Files.size(copy);
            }
        }
        System.out.printf(
                Locale.ROOT, "%-28s %.2f of DuckDB's size%n", input.name() + " as Parquet", (double) ours / theirs);
    }

    private Bench.Timing perGigabyte(String command) throws IOException {
        Bench.Timing timing = bench.time(3, command).get(0);
        return new Bench.Timing(
                timing.seconds() * 1e9 / org.apache.commons.io.FileUtils.sizeOf(bench.out.toFile()),
                timing.megabytes());
    }

    /** Options and kinds of data that a plain run of a shape does not have. */
    private void extras() throws IOException {
        for (String shape : SHAPES) {
            Bench.Input input = bench.shape(shape, PART);
            String plain = bench.convert(input);
            List<Bench.Timing> times = bench.time(
                    3,
                    plain,
                    plain + " --overwrite --html " + bench.folder.resolve("page.html"),
                    plain + " --keep-bytes exact");
            Bench.report(shape + " --html", times.get(1), "plain", times.get(0));
            Bench.report(shape + " --keep-bytes exact", times.get(2), "plain", times.get(0));
        }
        thereAndBack(
                bench.input("Cyrillic", "-c copybooks/bench/text.cpy --encoding cp1025", PART, Benchmark::toCyrillic));
        thereAndBack(bench.shape("dates", PART));
        thereAndBack(bench.shape("types", PART));
        Bench.Input input = bench.shape("text", PART);
        Path packed = bench.folder.resolve("data.gz");
        bench.run("gzip -1 -c " + input.data() + " > " + packed);
        pair(
                "from gzip",
                3,
                "bin/cobtab convert " + input.options() + " " + packed + " -o " + bench.out,
                "gzip -t",
                "gzip -t " + packed);
        pair("to gzip", 3, bench.convert(input) + " --compression gzip", "plain", bench.convert(input));
    }

    /** Turns the small Latin letters of records in cp1025 into Cyrillic ones. */
    private static void toCyrillic(byte[] records) {
        Charset page = Charset.forName("x-IBM1025");
        char[] text = new String(records, page).toCharArray();
        for (int i = 0; i < text.length; i++) {
            text[i] = text[i] >= 'a' && text[i] <= 'z' ? (char) (text[i] - 'a' + '\u0430') : text[i];
        }
        System.arraycopy(new String(text).getBytes(page), 0, records, 0, records.length);
    }

    private void thereAndBack(Bench.Input input) throws IOException {
        pair(input.name(), 3, bench.convert(input), "iconv", bench.iconv(input));
        bench.checkTotals(input);
        back(input, "csv");
    }

    private void back() throws IOException {
        for (String shape : SHAPES) {
            Bench.Input input = bench.shape(shape, PART);
            back(input, "csv");
            back(input, "parquet");
        }
    }

    private void back(Bench.Input input, String format) throws IOException {
        Path tables = bench.folder.resolve("tables");
        bench.run("bin/cobtab convert " + input.options() + " " + input.data() + " --format " + format
                + " --overwrite -o " + tables);
        List<Bench.Timing> times = bench.time(
                3,
                bench.iconv(input),
                "bin/cobtab verify " + tables,
                "bin/cobtab encode " + tables + " -o " + bench.out);
        bench.run("cmp " + bench.out + " " + input.data());
        Bench.report("verify " + input.name() + ", " + format, times.get(1), "iconv", times.get(0));
        Bench.report("encode " + input.name() + ", " + format, times.get(2), "iconv", times.get(0));
    }

    private void reshape() throws IOException {
        Path tall = bench.folder.resolve("tall.csv");
        Path wide = bench.folder.resolve("wide.csv");
        bench.run(
                "awk 'BEGIN { srand(1); print \"id,name,k,v\"; for (i = 0; i < 5000000; i++) printf \"%d,name %d,k%d,%.2f\\n\", i / 10, i / 10, i % 10, rand() * 9999 }' > "
                        + tall);
        String keys = IntStream.range(0, 10).mapToObj(i -> "k" + i).collect(joining(","));
        bench.run("bin/cobtab denormalize " + tall + " --group id,name --key k --value v -o " + wide);
        reshape(
                "pivot",
                "denormalize " + tall + " --group id,name --key k --value v",
                "reshape -s k,v " + tall,
                "PIVOT '" + tall + "' ON k USING first(v)");
        reshape(
                "unpivot",
                "normalize " + wide + " --occurs v=" + keys,
                "reshape -i " + keys + " -o k,v " + wide,
                "UNPIVOT '" + wide + "' ON " + keys);
        reshape(
                "filter and derive",
                "transform " + tall + " --set 't=v * 3' --where 'v > 5000'",
                "filter '$v > 5000' then put '$t = $v * 3' " + tall,
                "SELECT *, v * 3 AS t FROM '" + tall + "' WHERE v > 5000");
        Bench.Input input = bench.shape("narrow", PART);
        Path job = Files.writeString(
                bench.folder.resolve("job.yaml"),
                "sources: {s: {copybook: "
                        + Path.of("copybooks/bench/narrow.cpy").toAbsolutePath() + ", data: data}}\n"
                        + "steps: [{transform: SALE, where: QUANTITY <> 0, set: {NET: AMOUNT * 3 + DEPARTMENT, BACK: -QUANTITY, KIND: 'If AMOUNT > 100 Then 1 Else 0'}}]\noutput: out\n");
        pair("convert and transform", 3, "bin/cobtab run " + job, "convert", bench.convert(input));
    }

    private void reshape(String name, String own, String miller, String sql) throws IOException {
        Bench.Timing timing =
                bench.time(3, "bin/cobtab " + own + " > " + bench.out).get(0);
        String lines = bench.run("wc -l < " + bench.out);
        for (Map.Entry<String, String> peer : new TreeMap<>(Map.of(
                        "mlr",
                        "mlr --csv " + miller + " > " + bench.out,
                        "duckdb",
                        "duckdb -c \"COPY (" + sql + ") TO '" + bench.out + "' (FORMAT csv)\""))
                .entrySet()) {
            if (bench.has(peer.getKey())) {
                Bench.report(
                        name,
                        timing,
                        peer.getKey(),
                        bench.time(3, peer.getValue()).get(0));
                if (!lines.equals(bench.run("wc -l < " + bench.out))) {
                    throw new IllegalStateException(name + ": " + peer.getKey() + " wrote another number of rows");
                }
            }
        }
    }

    private void java() throws IOException {
        Bench.Input input = bench.shape("narrow", PART);
        for (String way : List.of("convert", "batches", "rows")) {
            pair(
                    "Java API, " + way,
                    3,
                    JAVA + ApiRun.class.getName() + " " + way + " " + input.data() + " " + bench.out,
                    "command line",
                    bench.convert(input));
        }
    }

    private void spark() throws IOException, InterruptedException {
        String cobrix = Bench.setting("COBRIX_JARS", "");
        Path jar = bench.folder.resolve("run.jar");
        bench.run("jar cf " + jar + " -C target/test-classes dev/cobtab/bench/SparkRun.class");
        String submit = SparkHome.THREE.submit("local[2]").stream()
                        .map(Words::shellWord)
                        .collect(joining(" ")) + " --class " + Benchmark.class.getPackageName() + ".SparkRun --jars ";
        List<String> sources =
                cobrix.isEmpty() ? List.of("cobtab") : List.of("cobtab", "za.co.absa.cobrix.spark.cobol.source");
        for (String shape : List.of("narrow", "text", "wide")) {
            Bench.Input input = bench.shape(shape, PART);
            String arguments = " copybooks/bench/" + shape + ".cpy " + input.data() + " " + bench.out;
            for (String source : sources) {
                String jars = source.equals("cobtab")
                        ? SparkHome.artifact("-spark.jar").toString()
                        : cobrix;
                System.out.print(shape + ", " + (source.equals("cobtab") ? source : "Cobrix") + ": "
                        + bench.run(
                                "rm -rf " + bench.out + "; " + submit + jars + " " + jar + " " + source + arguments));
            }
        }
    }
}
