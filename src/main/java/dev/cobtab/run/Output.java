package dev.cobtab.run;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.TableTree;
import dev.cobtab.format.jdbc.JdbcDatabase;
import dev.cobtab.io.StagedFile;
import dev.cobtab.io.StagedFolder;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.TargetDefaults;
import dev.cobtab.option.TargetOptions;
import dev.cobtab.pipeline.Destination;
import dev.cobtab.spec.TargetSpec;
import dev.cobtab.table.Schema;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where one run's tables and its report go, from staging to publishing. */
final class Output implements AutoCloseable {
    final TargetSpec spec;
    final Destination destination;

    /** What takes only one table, as messages call it; or empty. */
    private final String singlePlace;

    private final boolean reshapes;

    /** The output folder, if the tables go to one. */
    private final @Nullable LogFolder own;

    private final @Nullable LogFolder report;

    /** @param inputs the run's own inputs, which it must not replace */
    Output(Job job, List<Path> inputs, OutputStream standardOutput) {
        Settings settings = job.settings();
        String target = settings.require(RunOptions.OUTPUT);
        reshapes = job.purpose() == Job.Purpose.RESHAPING;
        TargetDefaults bySuffix = reshapes && !DatabaseOptions.isUrl(target) && !Files.isDirectory(Path.of(target))
                ? TargetDefaults.ofFileName(target)
                : null;
        spec = TargetOptions.parse(
                settings, Objects.requireNonNullElse(bySuffix, job.defaults()).withNested(job.nests()));
        boolean overwrite = settings.is(RunOptions.OVERWRITE);
        StagedFolder folder = null;
        String single = "";
        if (!(spec instanceof TargetSpec.InFiles files)) {
            destination = database((TargetSpec.InDatabase) spec);
        } else if (target.contains("://")) {
            throw settings.refuse(
                    RunOptions.OUTPUT, "a database's URL starts with jdbc:, and a folder must be on this machine");
        } else if (target.equals("-")) {
            single = StreamDestination.NAME;
            destination = new StreamDestination(standardOutput, files.options());
        } else if (bySuffix != null) {
            single = target;
            destination = new FileDestination(new StagedFile(Path.of(target), overwrite), files.options());
        } else {
            folder = new StagedFolder(
                    Path.of(target), overwrite ? Replaceable.EARLIER_OUTPUT : Replaceable.NOTHING, inputs);
            destination = new FolderDestination(folder, files);
        }
        singlePlace = single;
        own = folder == null ? null : new LogFolder(folder);
        try {
            report = report(settings, own != null, inputs);
        } catch (RuntimeException failed) {
            Quietly.close(destination);
            throw failed;
        }
    }

    private static Destination database(TargetSpec.InDatabase spec) {
        return new JdbcDatabase(DatabaseOptions.login(spec), spec.dialect(), spec.schema(), spec.existing());
    }

    private static @Nullable LogFolder report(Settings settings, boolean besideFolder, List<Path> inputs) {
        String name = settings.get(RunOptions.REPORT);
        if (name == null) {
            return null;
        }
        if (besideFolder) {
            Path report = Path.of(name).toAbsolutePath().normalize();
            Path tables = Path.of(settings.require(RunOptions.OUTPUT))
                    .toAbsolutePath()
                    .normalize();
            if (report.startsWith(tables) || tables.startsWith(report)) {
                throw settings.refuse(RunOptions.REPORT, "choose a folder apart from the output folder");
            }
        }
        Replaceable replaces =
                settings.is(RunOptions.OVERWRITE) ? Replaceable.EARLIER_OUTPUT : Replaceable.SPENT_REPORT;
        return new LogFolder(new StagedFolder(Path.of(name), replaces, inputs));
    }

    /** Where rejects and unmapped bytes are logged, if anywhere. */
    @Nullable
    LogFolder logFolder() {
        return own != null ? own : report;
    }

    /** The names of the files or streams that some tables need. */
    List<String> placesOf(List<Schema> tables) {
        boolean nested =
                spec instanceof TargetSpec.InFiles files && files.options().nested();
        return (nested ? TableTree.roots(tables).stream().map(TableTree::schema) : tables.stream())
                .map(Schema::name)
                .toList();
    }

    /** Refuses tables that cannot all go to this output. */
    void requireRoomFor(List<String> places) {
        if (!singlePlace.isEmpty() && places.size() != 1) {
            throw Diagnostic.of(singlePlace + " takes one table, and there are " + places.size() + ": "
                            + Words.list(places))
                    .help("choose one with --table NAME, or pass -o FOLDER"
                            + (reshapes ? "" : ", or --shape rows or wide"))
                    .usageFault();
        }
    }

    /** Does all that can fail short of publishing, and writes the manifest. */
    RunManifest prepare(RunManifest draft) {
        destination.prepare();
        RunManifest reported = sealReport(draft);
        return own == null ? reported : own.seal(draft);
    }

    private RunManifest sealReport(RunManifest draft) {
        if (report == null) {
            return draft;
        }
        if (own != null) {
            report.copyLogs(own);
        }
        return report.seal(draft);
    }

    void publish() {
        destination.commit();
        if (report != null) {
            report.publish();
        }
    }

    /** Publishes only the report of a run that failed. */
    void keepReport(RunManifest failed) {
        if (report != null) {
            sealReport(failed);
            report.publish();
        }
    }

    @Override
    public void close() {
        if (report != null) {
            report.close();
        }
        Quietly.close(destination);
    }
}
