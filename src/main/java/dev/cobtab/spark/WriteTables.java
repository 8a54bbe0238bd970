package dev.cobtab.spark;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** The main class for spark-submit: writes every table of some files, each to a folder of its own. */
public final class WriteTables {
    private static final Map<String, String> SHORT_NAMES =
            Map.of("-c", "--copybook", "-o", "--output", "-I", "--include");

    private final Map<String, String> options = new LinkedHashMap<>();
    private final List<String> paths = new ArrayList<>();

    private WriteTables(String[] args) {
        for (Iterator<String> words = List.of(args).iterator(); words.hasNext(); ) {
            String word = words.next();
            String[] option = SHORT_NAMES.getOrDefault(word, word).split("=", 2);
            if (!option[0].startsWith("--")) {
                paths.add(word);
                continue;
            }
            String name = option[0].substring(2);
            boolean flag = OptionGroup.join(ReadOptions.ALL, List.of(RunOptions.NO_FIT_CHECK)).stream()
                    .anyMatch(known -> known.name().equals(name) && known.arity() == Option.Arity.FLAG);
            if (option.length == 1 && !flag && !words.hasNext()) {
                throw Diagnostic.of(word + " needs a value")
                        .help("write it after the option")
                        .usageFault();
            }
            String value = "true";
            if (option.length > 1) {
                value = option[1];
            } else if (!flag) {
                value = words.next();
            }
            options.merge(name, value, (first, second) -> first + "\n" + second);
        }
    }

    public static void main(String[] args) throws IOException {
        try {
            new WriteTables(args).run();
        } catch (CobtabException stop) {
            System.err.print(stop.diagnostic().render());
            System.exit(stop.blame().exitCode());
        }
    }

    private void run() throws IOException {
        String output = options.remove("output");
        String format = Objects.toString(options.remove("format"), "parquet");
        String only = options.remove("table");
        if (output == null) {
            throw Diagnostic.of("no output was given")
                    .help("pass -c BOOK DATA... -o FOLDER")
                    .usageFault();
        }
        SparkSession spark = SparkSession.builder().appName("cobtab").getOrCreate();
        try {
            // Spark 3 would refuse 0001-01-01, the mainframe's usual empty date. This is Spark 4's default.
            spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
            Configuration hadoop = spark.sessionState().newHadoopConf();
            Path target = new Path(output);
            FileSystem system = target.getFileSystem(hadoop);
            if (system.exists(target)) {
                throw Diagnostic.of(output + " already exists")
                        .help("choose another folder, or remove this one")
                        .inputFault();
            }
            Path draft = new Path(target.getParent(), "_" + target.getName() + "-" + UUID.randomUUID());
            try {
                List<String> tables = only != null
                        ? only.lines().toList()
                        : SparkOptions.of(options, hadoop).plan().tables().stream()
                                .map(Schema::name)
                                .toList();
                for (String table : tables) {
                    spark.read()
                            .format(CobtabSource.class.getName())
                            .options(options)
                            .option("table", table)
                            .load(paths.toArray(new String[0]))
                            .write()
                            .format(format.equals("jsonl") ? "json" : format)
                            .options(writerOptions(format))
                            .save(new Path(draft, Schema.fold(table)).toString());
                }
                if (!system.rename(draft, target)) {
                    throw CobtabException.writing(output, new IOException("cannot rename " + draft));
                }
            } finally {
                system.delete(draft, true);
            }
        } finally {
            spark.stop();
        }
    }

    /** By default Spark's text writers trim spaces, escape with backslashes, and cut timestamps to milliseconds. */
    private static Map<String, String> writerOptions(String format) {
        return format.equals("parquet")
                ? Map.of()
                : Map.of(
                        "header",
                        "true",
                        "escape",
                        "\"",
                        "ignoreLeadingWhiteSpace",
                        "false",
                        "ignoreTrailingWhiteSpace",
                        "false",
                        "timestampNTZFormat",
                        "yyyy-MM-dd HH:mm:ss.SSSSSS");
    }
}
