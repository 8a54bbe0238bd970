package dev.cobtab.option;

import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.jdbc.JdbcDatabase;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.mapping.plan.Shape;
import dev.cobtab.spec.FileOptions;
import dev.cobtab.spec.TargetSpec;
import java.util.List;
import java.util.Objects;

/** A {@link TargetSpec} from the output options, and back. */
public final class TargetOptions {
    private TargetOptions() {}

    public static TargetSpec parse(Settings settings) {
        String output = settings.get(RunOptions.OUTPUT, "");
        FileOptions files = files(settings);
        if (!DatabaseOptions.isUrl(output)) {
            refuseAny(settings, DatabaseOptions.ALL, "it is only for a jdbc: output");
            return new TargetSpec.InFiles(files, settings.get(RunOptions.SQL_DIALECT, SqlDialect.POSTGRESQL));
        }
        if (settings.is(DatabaseOptions.APPEND) && settings.is(RunOptions.OVERWRITE)) {
            throw settings.refuse(DatabaseOptions.APPEND, "pass --append or --overwrite, not both");
        }
        refuseAny(
                settings,
                OptionGroup.join(RunOptions.OF_CSV, List.of(RunOptions.COMPRESSION)),
                "it is for files, and the output is a database");
        return DatabaseOptions.parse(output, settings);
    }

    private static void refuseAny(Settings settings, List<Option<?>> options, String why) {
        for (Option<?> option : options) {
            if (settings.has(option)) {
                throw settings.refuse(option, why);
            }
        }
    }

    private static FileOptions files(Settings settings) {
        FileFormat format = settings.get(
                RunOptions.FORMAT, settings.get(ReadOptions.SHAPE) == Shape.NESTED ? FileFormat.JSONL : FileFormat.CSV);
        boolean parquet = format == FileFormat.PARQUET;
        FileFormat.Compression compression = settings.get(
                RunOptions.COMPRESSION, parquet ? FileFormat.Compression.SNAPPY : FileFormat.Compression.NONE);
        if (compression != FileFormat.Compression.NONE && parquet == (compression == FileFormat.Compression.GZIP)) {
            throw settings.refuse(
                    RunOptions.COMPRESSION,
                    parquet ? "Parquet takes snappy, zstd or none" : "CSV and JSON Lines take gzip or none");
        }
        for (Option<?> option : RunOptions.OF_CSV) {
            if (settings.has(option) && format != FileFormat.CSV) {
                throw settings.refuse(option, "it is only for --format csv");
            }
        }
        CsvOptions csv = csv(settings);
        if (csv.nullText().indexOf(csv.delimiter()) >= 0) {
            throw settings.refuse(RunOptions.NULL_TEXT, "it cannot hold the delimiter");
        }
        boolean nested = settings.get(ReadOptions.SHAPE) == Shape.NESTED;
        if (nested && (format != FileFormat.JSONL || DatabaseOptions.isUrl(settings.get(RunOptions.OUTPUT, "")))) {
            throw settings.refuse(ReadOptions.SHAPE, "it is only for --format jsonl");
        }
        return new FileOptions(format, compression, csv, nested);
    }

    static CsvOptions csv(Settings settings) {
        return new CsvOptions(
                settings.get(RunOptions.DELIMITER, ','),
                settings.get(RunOptions.NULL_TEXT, ""),
                settings.is(RunOptions.NO_HEADER) ? CsvOptions.Header.ABSENT : CsvOptions.Header.PRESENT,
                settings.get(RunOptions.CSV_STYLE, CsvOptions.Style.RFC4180));
    }

    /** Every option that applies, defaults too. A URL loses its password. */
    public static Settings spell(TargetSpec target) {
        if (target instanceof TargetSpec.InDatabase database) {
            return spell(database);
        }
        TargetSpec.InFiles files = (TargetSpec.InFiles) target;
        FileOptions options = files.options();
        Settings spelled = new Settings()
                .put(RunOptions.FORMAT, options.format())
                .put(RunOptions.COMPRESSION, options.compression())
                .put(RunOptions.SQL_DIALECT, files.sql());
        if (options.nested()) {
            spelled.put(ReadOptions.SHAPE, Shape.NESTED);
        }
        return options.format() == FileFormat.CSV ? spelled.overlay(spell(options.csv())) : spelled;
    }

    private static Settings spell(TargetSpec.InDatabase database) {
        Settings spelled = new Settings()
                .put(RunOptions.OUTPUT, Secrets.mask(database.url()))
                .put(RunOptions.SQL_DIALECT, database.dialect())
                .put(DatabaseOptions.APPEND, database.existing() == JdbcDatabase.Existing.APPEND)
                .put(DatabaseOptions.SCHEMA, database.schema())
                .put(DatabaseOptions.USER, database.user())
                .put(DatabaseOptions.PASSWORD_FILE, Objects.toString(database.passwordFile(), null));
        database.drivers().forEach(jar -> spelled.put(DatabaseOptions.DRIVER, jar.toString()));
        return spelled;
    }

    static Settings spell(CsvOptions csv) {
        return new Settings()
                .put(RunOptions.DELIMITER, csv.delimiter())
                .put(RunOptions.NULL_TEXT, csv.nullText())
                .put(RunOptions.NO_HEADER, csv.header() == CsvOptions.Header.ABSENT)
                .put(RunOptions.CSV_STYLE, csv.style());
    }
}
