package dev.cobtab.command.migrate;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.manifest.ManifestFile;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.manifest.TableEntry;
import dev.cobtab.migration.PlannedFile;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.signoff.Digest;
import dev.cobtab.signoff.Evidence;
import dev.cobtab.signoff.FileOutcome;
import dev.cobtab.spec.LayoutSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Takes one file as far as it has to go: past what is done, or through its load and its proof. */
final class FileRun {
    /** The options that change no row. The files count by their content. */
    private static final List<Option<?>> IDLE = OptionGroup.join(
            List.of(
                    ReadOptions.COPYBOOK,
                    ReadOptions.DATA,
                    ReadOptions.INCLUDE,
                    ReadOptions.SEGMENT,
                    RunOptions.OUTPUT,
                    RunOptions.REPORT,
                    RunOptions.OVERWRITE,
                    RunOptions.THREADS,
                    RunOptions.MAX_ERRORS),
            DatabaseOptions.ALL);

    private final PlannedFile file;
    private final Target target;
    private final List<Link> restorable;
    private final int threads;
    private final FileProgress progress;
    private final List<FileTime> times;
    private final List<Digest> inputs;
    private final String fingerprint;
    private FileNote note;

    /** @param restorable the links that the run will add again, and that so may be dropped */
    FileRun(PlannedFile file, Target target, List<Link> restorable, int threads, FileProgress progress) {
        this.file = file;
        this.target = target;
        this.restorable = restorable;
        this.threads = threads;
        this.progress = progress;
        note = target.folder.note(file.name());
        times = modified();
        inputs = dataFiles().map(Digest::of).toList();
        Settings decisive = file.settings().copy();
        IDLE.forEach(decisive::remove);
        fingerprint = DigestUtils.sha256Hex(
                file.layoutDigest() + inputs.stream().map(Digest::sha256).toList() + new TreeMap<>(decisive.asText()));
    }

    private Stream<Path> dataFiles() {
        return file.settings().texts(ReadOptions.DATA).stream().map(Path::of);
    }

    private List<FileTime> modified() {
        return dataFiles().map(FileRun::modified).toList();
    }

    private static FileTime modified(Path data) {
        if (data.toString().equals("-") || (Files.exists(data) && !Files.isRegularFile(data))) {
            throw Diagnostic.of(data + " is not a plain file")
                    .help("a migration reads its data more than once; name each file")
                    .inputFault();
        }
        try {
            return Files.getLastModifiedTime(data);
        } catch (IOException e) {
            throw CobtabException.reading(data, e);
        }
    }

    FileOutcome run() {
        Map<String, Long> sizes = target.measure(file.file(), file.tableNames());
        Loading loading = new Loading(file, target, note, sizes);
        Evidence evidence = note.evidence();
        if (!isLoaded(sizes) || loading.repeats()) {
            load(loading);
        } else if (!sizes.equals(note.sizes())) {
            return proveChanged(sizes);
        } else if (evidence != null) {
            if (!evidence.inputs().equals(inputs)) {
                write(note.with(evidence.withInputs(inputs)));
            }
            return FileOutcome.of(file.name(), FileOutcome.Status.UNCHANGED, evidence.withInputs(inputs));
        }
        return prove();
    }

    /** Whether this very input went into tables that are all still there. */
    private boolean isLoaded(Map<String, Long> sizes) {
        RunManifest manifest = ManifestFile.readIfOurs(target.folder.folderOf(file.name()));
        boolean emptied = !sizes.equals(note.sizes()) && sizes.values().stream().allMatch(size -> size == 0);
        return fingerprint.equals(note.fingerprint())
                && manifest != null
                && manifest.isComplete()
                && sizes.keySet().equals(note.sizes().keySet())
                && !emptied;
    }

    private void load(Loading loading) {
        FileNote before = note;
        FileNote during = loading.noteDuring();
        write(during);
        try {
            loading.run(restorable, threads, progress.onPrepared(manifest -> {
                loading.requireRecords(manifest);
                if (target.database != null) {
                    write(during.committing(manifest.tables().stream()
                            .collect(Collectors.toMap(
                                    TableEntry::name, table -> table.totals().rows()))));
                }
            }));
        } catch (CobtabException fault) {
            // After a system fault nobody knows whether the commit got through.
            if (fault.blame() != CobtabException.Blame.SYSTEM || target.database == null) {
                write(before.withoutLoad());
            }
            throw fault;
        }
        if (!modified().equals(times)) {
            throw Diagnostic.of("the data of " + file.name() + " changed while it was being loaded")
                    .help("let its transfer end, and run again")
                    .inputFault();
        }
        write(FileNote.ofLoad(
                fingerprint, during.tables(), loading.endsWhole(), target.measure(file.file(), file.tableNames())));
    }

    /** Rows may have come from a retry of its rejects, which leaves the proof standing. */
    private FileOutcome proveChanged(Map<String, Long> sizes) {
        FileNote before = note;
        Evidence evidence = evidence();
        write(
                evidence.differences().isEmpty()
                        ? FileNote.ofLoad(fingerprint, before.tables(), false, sizes)
                                .with(evidence)
                        : before.with(null));
        return outcome(evidence);
    }

    private FileOutcome prove() {
        Evidence evidence = evidence();
        if (evidence.differences().isEmpty()) {
            write(note.with(evidence));
        }
        return outcome(evidence);
    }

    private FileOutcome outcome(Evidence evidence) {
        progress.tell(evidence.differences());
        return FileOutcome.of(file.name(), FileOutcome.Status.VERIFIED, evidence);
    }

    private Evidence evidence() {
        progress.startProof();
        LayoutSource layout = SourceOptions.parse(file.settings()).layout();
        List<Digest> books = Stream.concat(layout.files().stream(), layout.segments().files().stream())
                .map(Digest::of)
                .toList();
        return target.stored().prove(file.name(), inputs, books, threads, progress);
    }

    private void write(FileNote next) {
        target.folder.write(file.name(), next);
        note = next;
    }
}
