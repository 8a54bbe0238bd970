package dev.cobtab.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.TableTree;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.jdbc.SqlSchema;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.pipeline.Destination;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Schema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where one run's tables and reports go, from staging to publishing. */
final class Output implements AutoCloseable {
    private static final int HELD_BACK_BYTES = 4 << 20;

    private final Settings settings;
    private final FileOptions files;
    private final String target;
    private final List<AutoCloseable> open = new ArrayList<>();
    private final List<Schema> written = new ArrayList<>();
    private @Nullable StagedFolder folder;
    private @Nullable StagedFolder report;
    private @Nullable Destination database;
    private @Nullable Staging singleFile;
    private @Nullable OutputStream stream;

    /** @param singleFileAllowed whether a name such as out.csv means that one file, rather than a folder */
    Output(Settings settings, List<Path> inputs, OutputStream standardOutput, boolean singleFileAllowed) {
        this.settings = settings;
        target = settings.require(RunOptions.OUTPUT);
        FileFormat bySuffix = singleFileAllowed && !DatabaseOptions.isUrl(target) ? formatOfFile(target) : null;
        Settings implied = new Settings();
        if (bySuffix != null) {
            implied.add(RunOptions.FORMAT, bySuffix.name());
            if (target.endsWith(".gz")) {
                implied.add(RunOptions.COMPRESSION, "gzip");
            }
        }
        files = RunOptions.files(implied.overlay(settings));
        boolean overwrite = settings.is(RunOptions.OVERWRITE);
        try {
            for (Option<?> option : DatabaseOptions.isUrl(target) ? List.<Option<?>>of() : DatabaseOptions.ALL) {
                if (settings.has(option)) {
                    throw settings.refuse(option, "it is only for a jdbc: output");
                }
            }
            if (target.contains("://") && !DatabaseOptions.isUrl(target)) {
                throw settings.refuse(
                        RunOptions.OUTPUT, "a database's URL starts with jdbc:, and a folder must be on this machine");
            } else if (DatabaseOptions.isUrl(target)) {
                database = track(DatabaseOptions.destination(target, settings));
            } else if (target.equals("-")) {
                stream = heldBack(standardOutput);
            } else if (bySuffix != null) {
                singleFile = track(stageFile(Path.of(target), overwrite));
            } else {
                folder = track(new StagedFolder(
                        Path.of(target),
                        overwrite ? StagedFolder.Replaces.EARLIER_OUTPUT : StagedFolder.Replaces.NOTHING,
                        inputs));
            }
            String reportName = settings.get(RunOptions.REPORT);
            if (reportName != null) {
                requireApart(Path.of(reportName));
                report = track(new StagedFolder(
                        Path.of(reportName),
                        overwrite ? StagedFolder.Replaces.EARLIER_OUTPUT : StagedFolder.Replaces.SPENT_REPORT,
                        inputs));
            }
        } catch (RuntimeException failed) {
            close();
            throw failed;
        }
    }

    private static @Nullable FileFormat formatOfFile(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return Arrays.stream(FileFormat.values())
                .filter(format -> plain.endsWith("." + format.name().toLowerCase(Locale.ROOT))
                        && !Files.isDirectory(Path.of(name)))
                .findFirst()
                .orElse(null);
    }

    /** A small output waits until the run has succeeded, so that a failure prints none of it. */
    static OutputStream heldBack(OutputStream standardOutput) {
        return new BufferedOutputStream(standardOutput, HELD_BACK_BYTES);
    }

    /** Stages one file, which replaces an existing one only on request. */
    static Staging stageFile(Path file, boolean overwrite) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw Diagnostic.of(file + " is not a plain file")
                    .help("name a file, or - for standard output")
                    .inputFault();
        }
        if (!overwrite && file.toFile().length() > 0) {
            throw Diagnostic.of(file + " already exists")
                    .help("choose another name, or pass --overwrite")
                    .inputFault();
        }
        return new Staging(file);
    }

    private void requireApart(Path reportFolder) {
        Path own = reportFolder.toAbsolutePath().normalize();
        Path tables = folder == null ? null : Path.of(target).toAbsolutePath().normalize();
        if (tables != null && (own.startsWith(tables) || tables.startsWith(own))) {
            throw settings.refuse(RunOptions.REPORT, "choose a folder apart from the output folder");
        }
    }

    private <T extends AutoCloseable> T track(T resource) {
        open.add(resource);
        return resource;
    }

    /** Where rejects and unmapped bytes are logged, if anywhere. */
    @Nullable
    StagedFolder logFolder() {
        return folder != null ? folder : report;
    }

    String fileOf(Schema table) {
        // By name, because the first call of a record's own equals is slow enough to show in a small run.
        return folder == null
                ? ""
                : files.fileNames(written)
                        .get(written.stream().map(Schema::name).toList().indexOf(table.name()));
    }

    long highestKey(List<Schema> tables) {
        return database == null ? 0 : database.highestKey(tables);
    }

    /** The names of the files or streams that some tables need. */
    List<String> placesOf(List<Schema> tables) {
        return (files.nested() ? TableTree.roots(tables).stream().map(TableTree::schema) : tables.stream())
                .map(Schema::name)
                .toList();
    }

    /** Refuses tables that cannot all go to this output. */
    void requireRoomFor(List<String> tables) {
        if ((stream != null || singleFile != null) && tables.size() != 1) {
            throw Diagnostic.of((stream != null ? "standard output" : target) + " takes one table, and there are "
                            + tables.size() + ": "
                            + Words.list(tables))
                    .help("choose one with --table NAME, or pass -o FOLDER"
                            + (settings.has(ReadOptions.COPYBOOK) ? ", or --shape rows or wide" : ""))
                    .usageFault();
        }
    }

    List<TableWriter> open(List<Schema> tables) {
        for (Schema table : tables) {
            if (folder != null && table.name().matches("(?i)_(rejects|unmapped)(_\\d+)?")) {
                throw Diagnostic.of("a table cannot be named " + table.name() + ", which is the name of a log")
                        .help("give it another name")
                        .inputFault();
            }
        }
        written.addAll(tables);

        if (database != null) {
            return database.open(tables);
        }
        List<TableWriter> writers = files.writers(
                tables,
                file -> folder != null
                        ? folder.newTarget(file)
                        : singleFile != null
                                ? ByteTarget.file(singleFile.path(), target)
                                : ByteTarget.stream(requireNonNull(stream), "standard output"));
        writers.forEach(writer -> open.add(writer::close));
        return writers;
    }

    /** Writes the schema and the manifest, and does all else that can fail short of publishing. */
    Manifest prepare(Manifest draft) {
        Manifest manifest = draft;
        if (report != null) {
            if (folder != null) {
                report.copyLogs(folder);
            }
            manifest = seal(report, draft);
        }
        if (folder != null) {
            folder.write(
                    "schema.sql",
                    SqlSchema.script(written, settings.get(RunOptions.SQL_DIALECT, SqlDialect.POSTGRESQL))
                            .getBytes(UTF_8));
            manifest = seal(folder, draft);
        }
        if (database != null) {
            database.prepare();
        }
        return manifest;
    }

    private static Manifest seal(StagedFolder staged, Manifest draft) {
        Manifest manifest = draft.withFiles(staged.files().stream()
                .filter(file -> !file.equals(ManifestFile.NAME))
                .distinct()
                .toList());
        staged.write(ManifestFile.NAME, ManifestFile.toJson(manifest));
        staged.checkAgain();
        return manifest;
    }

    void publish() {
        try {
            if (stream != null) {
                stream.flush();
            }
        } catch (IOException e) {
            throw CobtabException.writing("standard output", e);
        }
        if (database != null) {
            database.commit();
        }
        if (singleFile != null) {
            singleFile.publish();
        }
        if (folder != null) {
            folder.publish();
        }
        if (report != null) {
            report.publish();
        }
    }

    /** Publishes only the report of a run that failed. */
    void keepReport(Manifest failed) {
        if (report != null) {
            if (folder != null) {
                report.copyLogs(folder);
            }
            seal(report, failed);
            report.publish();
        }
    }

    @Override
    public void close() {
        for (int i = open.size() - 1; i >= 0; i--) {
            Quietly.close(open.get(i));
        }
    }
}
