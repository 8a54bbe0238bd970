package dev.cobtab.job;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.table.Schema;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What verify or encode was pointed at: where the tables are, and how their records were read. */
final class StoredOutput {
    static final Option<String> TABLES = Option.text(
            "tables",
            "OUT",
            "The output folder; or for a database, the --report folder of its load, or its jdbc: URL.");

    /** The folder that holds the manifest or the table files. */
    final Path folder;

    /** Empty unless the tables are in a database. */
    final String url;

    final @Nullable Manifest manifest;

    /** The earlier run's options, with those given now over them. */
    final Settings settings;

    StoredOutput(Settings given) {
        String target = given.require(TABLES);
        boolean database = DatabaseOptions.isUrl(target);
        folder = Path.of(database ? given.get(RunOptions.REPORT, "") : target);
        boolean foreign = given.has(ReadOptions.COPYBOOK)
                && (database ? !given.has(RunOptions.REPORT) : !isConversion(ManifestFile.readIfOurs(folder)));
        if (database && !foreign && !given.has(RunOptions.REPORT)) {
            throw Diagnostic.of("a database does not say how its tables were made")
                    .help("pass the --report folder of its load")
                    .usageFault();
        }
        manifest = foreign ? null : ManifestFile.read(folder);
        settings = new Settings();
        if (manifest != null) {
            Manifest.Copybook copybook = copybook();
            settings.overlay(manifest.settings(Command.join(
                    Command.READING,
                    DatabaseOptions.OF_LOGIN,
                    List.of(RunOptions.SQL_DIALECT, RunOptions.ON_ERROR, RunOptions.KEEP_BYTES))));
            settings.add(
                    ReadOptions.RECFM,
                    copybook.recfm().equals("VB") && settings.get(ReadOptions.RECFM) != RecordFormat.VB
                            ? "VBS"
                            : copybook.recfm());
            if (copybook.recfm().equals("F")) {
                settings.add(ReadOptions.LRECL, Integer.toString(copybook.lrecl()));
            }
            if (given.has(ReadOptions.RECFM) || given.has(ReadOptions.RECORD_HEADER)) {
                Stream.of(
                                ReadOptions.RECFM,
                                ReadOptions.RECORD_HEADER,
                                ReadOptions.LENGTH_ADJUST,
                                ReadOptions.SKIP_START,
                                ReadOptions.SKIP_END)
                        .forEach(settings::remove);
            }
        }
        settings.overlay(given);
        String written = manifest == null
                ? ""
                : manifest.settings(List.of(RunOptions.OUTPUT)).get(RunOptions.OUTPUT, "");
        url = database ? target : DatabaseOptions.isUrl(written) ? Secrets.withoutMasked(written) : "";
    }

    private static boolean isConversion(@Nullable Manifest manifest) {
        return manifest != null && manifest.command().equals("convert");
    }

    Manifest.Copybook copybook() {
        Manifest.Copybook copybook = manifest == null ? null : manifest.copybook();
        if (manifest == null || copybook == null || !manifest.isComplete() || !isConversion(manifest)) {
            throw Diagnostic.of(folder + " is not the output of a convert that completed")
                    .help("name such a folder; encode takes other tables with -c BOOK")
                    .inputFault();
        }
        return copybook;
    }

    SourcePlan reading() {
        return settings.has(ReadOptions.COPYBOOK)
                ? SourcePlan.of(settings)
                : SourcePlan.ofExpanded(settings, copybook().text());
    }

    /** A condition on keys that leaves out the rows of other loads, which only an appended table has. */
    String ownKeys() {
        return manifest == null
                        || !manifest.settings(List.of(DatabaseOptions.APPEND)).is(DatabaseOptions.APPEND)
                        || manifest.options().containsKey(RunOptions.RETRY.name())
                ? ""
                : "BETWEEN " + copybook().firstKey() + " AND "
                        + (copybook().firstKey() + manifest.records().read() - 1);
    }

    Path fileOf(Schema table) {
        for (Manifest.Table stored : manifest == null ? List.<Manifest.Table>of() : manifest.tables()) {
            if (stored.name().equals(table.name()) && !stored.file().isEmpty()) {
                return folder.resolve(Path.of(stored.file()).getFileName());
            }
        }
        String[] names = folder.toFile().list();
        List<String> found = Arrays.stream(names == null ? new String[0] : names)
                .filter(name -> Schema.fold(name)
                        .matches(Pattern.quote(Schema.fold(table.name())) + "\\.(PARQUET|(CSV|JSONL)(\\.GZ)?)"))
                .sorted()
                .toList();
        if (found.size() != 1) {
            throw Diagnostic.of(folder
                            + (found.isEmpty()
                                    ? " has no file for the table " + table.name()
                                    : " has several files for " + table.name() + ": " + Words.list(found)))
                    .help("give each table one file, such as " + table.name()
                            + ".csv; `cobtab layout` lists the tables")
                    .inputFault();
        }
        return folder.resolve(found.get(0));
    }
}
