package dev.cobtab.command.migrate;

import static java.util.Objects.requireNonNull;

import dev.cobtab.command.verify.Verify;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.link.LinkedDatabase;
import dev.cobtab.io.Claims;
import dev.cobtab.manifest.ManifestFile;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.migration.MigrationFile;
import dev.cobtab.migration.MigrationPlan;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.run.Observer;
import dev.cobtab.signoff.Digest;
import dev.cobtab.signoff.Evidence;
import dev.cobtab.signoff.FileOutcome;
import dev.cobtab.signoff.LinkOutcome;
import dev.cobtab.signoff.SignOff;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Proves each file of a migration again, and checks its references and their constraints. It changes nothing. */
public final class VerifyMigration {
    private final Settings given;
    private final MigrationFolder folder;
    private final StoredFiles stored;
    private final Map<String, List<String>> moved = new HashMap<>();
    private final Map<String, FileOutcome> outcomes = new LinkedHashMap<>();

    private VerifyMigration(Settings given) {
        this.given = given;
        folder = folderOf(given);
        String place = given.require(Verify.TABLES);
        stored = new StoredFiles(folder, DatabaseOptions.isUrl(place) ? place : "", given);
        for (String file : given.texts(Verify.AGAINST)) {
            if (!file.matches("(?i).*\\.ya?ml")) {
                throw given.refuse(
                        Verify.AGAINST, "for a migration, name its YAML file, which says where the data is now");
            }
            MigrationFile.read(Path.of(file), new Settings().add(RunOptions.OUTPUT, place)).files().stream()
                    .filter(entry -> entry.settings().has(ReadOptions.DATA))
                    .forEach(entry -> moved.put(entry.name(), entry.settings().texts(ReadOptions.DATA)));
        }
    }

    private static MigrationFolder folderOf(Settings given) {
        String place = given.require(Verify.TABLES);
        return new MigrationFolder(Path.of(DatabaseOptions.isUrl(place) ? given.get(RunOptions.REPORT, place) : place));
    }

    /** Whether verify was pointed at a migration, as against one run's output. */
    public static boolean applies(Settings given) {
        return (!DatabaseOptions.isUrl(given.require(Verify.TABLES)) || given.has(RunOptions.REPORT))
                && folderOf(given).exists();
    }

    public static SignOff run(Settings given, Observer observer) {
        return new VerifyMigration(given).run(observer);
    }

    private SignOff run(Observer observer) {
        String started = Evidence.now();
        folder.claimAsInput();
        SignOff migrated = folder.index().signOff();
        migrated.files().forEach(file -> outcomes.put(file.name(), file));
        proveFiles(observer);
        List<LinkOutcome> links = migrated.finished().isEmpty() ? List.of() : check(migrated.links());
        String target = stored.url().isEmpty() ? migrated.target() : Secrets.mask(stored.url());
        return new SignOff(
                        migrated.title(),
                        "verify",
                        target,
                        started,
                        migrated.finished().isEmpty() ? "" : Evidence.now(),
                        List.copyOf(outcomes.values()),
                        links,
                        migrated.remarks())
                .withRemarks(folder.remarks(outcomes.keySet()))
                .withRemarks(moved.keySet().stream()
                        .filter(name -> !outcomes.containsKey(name))
                        .sorted()
                        .map(name -> name + " has never been migrated")
                        .toList());
    }

    private void proveFiles(Observer observer) {
        Map<String, Evidence> loaded = new LinkedHashMap<>();
        for (FileOutcome file : List.copyOf(outcomes.values())) {
            Evidence evidence =
                    file.status().isDone() ? folder.note(file.name()).evidence() : null;
            if (evidence != null) {
                loaded.put(file.name(), evidence);
                claim(file.name(), evidence);
            } else if (file.status().isDone()) {
                outcomes.put(
                        file.name(),
                        FileOutcome.without(
                                file.name(), FileOutcome.Status.UNFINISHED, "its proof is missing; migrate again"));
            }
        }
        FileProgress.Whole whole = new FileProgress.Whole(
                observer,
                loaded.values().stream().mapToLong(VerifyMigration::bytes).sum());
        Scheduler scheduler = new Scheduler(RunOptions.threads(given), false);
        loaded.forEach((name, evidence) -> scheduler.start(
                name,
                bytes(evidence),
                threads -> prove(name, evidence, threads, new FileProgress(whole, name, bytes(evidence)))));
        loaded.keySet().forEach(name -> outcomes.put(name, requireNonNull(scheduler.await(name))));
    }

    /** The proofs run on other threads, which do not know of the page that this one is to write. */
    private void claim(String name, Evidence evidence) {
        Stream.of(evidence.inputs(), evidence.layouts())
                .flatMap(List::stream)
                .map(Digest::path)
                .filter(path -> !path.isEmpty())
                .map(Path::of)
                .forEach(Claims::read);
        moved.getOrDefault(name, List.of()).stream().map(Path::of).forEach(Claims::read);
        RunManifest manifest = ManifestFile.readIfOurs(folder.folderOf(name));
        if (manifest != null && manifest.isComplete()) {
            stored.output(name);
        }
    }

    private static long bytes(Evidence evidence) {
        return evidence.inputs().stream().mapToLong(Digest::size).sum();
    }

    private FileOutcome prove(String name, Evidence loaded, int threads, FileProgress progress) {
        try {
            List<String> paths = moved.getOrDefault(
                    name, loaded.inputs().stream().map(Digest::path).toList());
            List<Digest> inputs = paths.stream().map(VerifyMigration::digest).toList();
            if (!inputs.stream()
                    .map(Digest::sha256)
                    .toList()
                    .equals(loaded.inputs().stream().map(Digest::sha256).toList())) {
                throw Diagnostic.of(Words.list(paths) + " is not the data that was migrated")
                        .help("migrate again, or say where that is with --against MIGRATION.yaml")
                        .inputFault();
            }
            List<Digest> books = loaded.layouts().stream()
                    .filter(layout -> !layout.path().isEmpty())
                    .toList();
            Evidence evidence = stored.prove(name, inputs, books, threads, progress);
            progress.tell(evidence.differences());
            return FileOutcome.of(name, FileOutcome.Status.VERIFIED, evidence);
        } catch (CobtabException fault) {
            progress.note(fault.diagnostic().render().stripTrailing());
            return FileOutcome.failed(name, fault);
        } finally {
            progress.finish();
        }
    }

    private static Digest digest(String data) {
        if (!Files.exists(Path.of(data))) {
            throw Diagnostic.of("cannot find the source " + data)
                    .help("if the data has moved with its migration file, pass --against MIGRATION.yaml")
                    .inputFault();
        }
        return Digest.of(Path.of(data));
    }

    private List<LinkOutcome> check(List<LinkOutcome> migrated) {
        try {
            LinkCheck check = LinkCheck.into(stored, OutputStream.nullOutputStream());
            return migrated.stream().map(link -> check(link, check)).toList();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private LinkOutcome check(LinkOutcome migrated, LinkCheck check) {
        MigrationPlan.FileLink between = migrated.between();
        LinkOutcome blocked = LinkOutcome.ifUnverified(between, outcomes);
        if (blocked != null) {
            return blocked;
        }
        LinkOutcome now = check.run(between);
        if (now.orphans() > migrated.orphans()) {
            return now.as(
                    LinkOutcome.Status.FAILED,
                    "it has " + Words.count(now.orphans(), "orphan") + ", and had " + Words.number(migrated.orphans()));
        }
        if (!now.status().holds() || !migrated.status().holds()) {
            return now;
        }
        if (migrated.status() == LinkOutcome.Status.ENFORCED && !isEnforced(between)) {
            return now.as(LinkOutcome.Status.FAILED, "its foreign key has been dropped; migrate adds it again");
        }
        return now.as(migrated.status(), migrated.note());
    }

    private boolean isEnforced(MigrationPlan.FileLink between) {
        try (LinkedDatabase database = StoredFiles.connect(stored.output(between.child()))) {
            return database != null && database.has(between.link());
        }
    }
}
