package dev.cobtab.option;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.spec.KeepBytes;
import java.util.List;

/** The options that say where tables go, and what a run does about keys, bad input and checks. */
public final class RunOptions {
    /** What a thread may need for its vectors and buffers on a wide layout. */
    private static final long MEMORY_PER_THREAD = 48L << 20;

    public static final Option<String> OUTPUT = Option.text(
                    "output", "OUT", "A folder, a jdbc: URL, or - for one table on standard output.")
            .alias("-o");
    public static final Option<FileFormat> FORMAT = Option.choice(
            "format", FileFormat.values(), "csv|parquet|jsonl json", "The format of the table files. Default: csv.");
    public static final Option<FileFormat.Compression> COMPRESSION = Option.choice(
            "compression",
            FileFormat.Compression.values(),
            "none|gzip|snappy|zstd zstandard",
            "gzip for CSV and JSON Lines; snappy (the default) or zstd for Parquet.");
    public static final Option<String> TABLE =
            Option.text("table", "NAME", "Write only this table.").many();
    public static final Option<Boolean> OVERWRITE =
            Option.flag("overwrite", "Replace an earlier output, once the new one is complete.");
    public static final Option<String> REPORT = Option.text(
            "report", "DIR", "A folder for the manifest, rejects and unmapped bytes, which is kept if the run fails.");
    public static final Option<SqlDialect> SQL_DIALECT = Option.choice(
            "sql-dialect",
            SqlDialect.values(),
            "postgresql postgres|sqlite|duckdb|mysql mariadb|db2|db2-zos|oracle|sqlserver sql-server mssql|snowflake",
            "The database that the SQL is for. Default: postgresql.");

    static final Option<Character> DELIMITER = Option.of(
            "delimiter",
            "CHAR",
            "The delimiter of CSV output, such as ';' or tab. Default: a comma.",
            RunOptions::delimiter);
    static final Option<String> NULL_TEXT = Option.of(
            "null-text", "TEXT", "What stands for null in CSV output. Default: nothing.", RunOptions::nullText);
    static final Option<Boolean> NO_HEADER = Option.flag("no-header", "Write no header line.");
    static final Option<CsvOptions.Style> CSV_STYLE = Option.choice(
            "csv-style",
            CsvOptions.Style.values(),
            "rfc4180|excel",
            "excel keeps accents and lets no text become a formula.");

    public static final Option<Long> FIRST_KEY =
            Option.number("first-key", 1, 900_000_000_000_000_000L, "The first generated key. Default: 1.");
    public static final Option<String> KEYS =
            Option.text("keys", "FILE", "A file that stores the next generated key from run to run.");
    public static final Option<Boolean> KEYS_RESET = Option.flag("keys-reset", "Leave the stored key as it was.");
    public static final Option<Boolean> KEYS_RESTART = Option.flag("keys-restart", "Begin at 1, whatever is stored.");

    public static final Option<OnError> ON_ERROR = Option.choice(
            "on-error",
            OnError.values(),
            "reject|null|fail",
            "What a bad field does: reject its record (the default), become null, or stop the run.");
    public static final Option<Long> MAX_ERRORS = Option.number(
            "max-errors", 0, 999_999_999_999_999_999L, "Stop when more records than this are bad. Default: 1000.");
    public static final Option<String> CHECK = Option.text(
                    "check",
                    "CONDITION",
                    "A control total, such as 'TRL-COUNT = count(DETAIL)'. The run fails unless it holds.")
            .many();

    /** Only a migration's files have this. */
    public static final Option<Long> RECORDS =
            Option.number("records", 0, 999_999_999_999_999_999L, "How many records the input must have.");

    public static final Option<Long> THREADS = Option.number("threads", 1, 1024, "Default: one for each core.");
    public static final Option<KeepBytes> KEEP_BYTES = Option.choice(
            "keep-bytes",
            KeepBytes.values(),
            "filler|none|exact",
            "Which bytes that no column holds go to _unmapped.csv. Default: filler.");
    public static final Option<Boolean> NO_FIT_CHECK = Option.flag(
            "no-fit-check", "Convert even if the bytes plainly suit another reading better. The manifest records it.");
    public static final Option<String> RETRY = Option.text(
            "retry", "OUT", "Convert the rejects of an earlier output again, under their own keys and its options.");

    public static final Option<String> SOURCE =
            Option.text("source", "NAME", "Which source of a job's output to take, if it has several.");

    public static final List<Option<?>> OF_OUTPUT =
            List.of(OUTPUT, FORMAT, COMPRESSION, TABLE, OVERWRITE, REPORT, SQL_DIALECT);
    public static final List<Option<?>> OF_CSV = List.of(DELIMITER, NULL_TEXT, NO_HEADER, CSV_STYLE);
    public static final List<Option<?>> OF_KEYS = List.of(FIRST_KEY, KEYS, KEYS_RESET, KEYS_RESTART);
    public static final List<Option<?>> OF_RUN = List.of(ON_ERROR, MAX_ERRORS, CHECK, THREADS);

    public static final OptionGroup OUTPUT_GROUP = new OptionGroup("Output", OF_OUTPUT);
    public static final OptionGroup KEYS_GROUP = new OptionGroup("Keys", OF_KEYS);
    public static final OptionGroup CSV_GROUP = new OptionGroup("CSV output", OF_CSV);

    private RunOptions() {}

    public static OnError onError(Settings settings) {
        return settings.get(ON_ERROR, OnError.REJECT);
    }

    public static long firstKey(Settings settings) {
        return settings.get(FIRST_KEY, 1L);
    }

    public static long maxErrors(Settings settings) {
        return settings.get(MAX_ERRORS, 1000L);
    }

    static char delimiter(String text) {
        String character = text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text;
        if (!character.matches("[\\p{Punct}\t\\x01\\x1F&&[^\".:+-]]")) {
            throw new BadValue("give one punctuation mark that is in no number or date, or tab");
        }
        return character.charAt(0);
    }

    private static String nullText(String text) {
        if (text.matches("(?s).*[\"\r\n].*|[-+.\\d]+")) {
            throw new BadValue("give text that has no quote or line end, and is not a number");
        }
        return text;
    }

    public static int threads(Settings settings) {
        Runtime runtime = Runtime.getRuntime();
        long affordable = Math.max(1, runtime.maxMemory() / MEMORY_PER_THREAD);
        return settings.get(THREADS, Math.min(runtime.availableProcessors(), affordable))
                .intValue();
    }

    /** @param more the options under this heading that are the command's own */
    public static OptionGroup checksGroup(List<Option<?>> more) {
        return new OptionGroup("Bad input and checks", OptionGroup.join(OF_RUN, more));
    }
}
