package dev.cobtab.command.migrate;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.PlaceLock;
import dev.cobtab.migration.MigratedFile;
import dev.cobtab.migration.MigrationFile;
import dev.cobtab.migration.MigrationPlan;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.report.SignOffPage;
import dev.cobtab.run.Observer;
import dev.cobtab.run.Places;
import dev.cobtab.signoff.Evidence;
import dev.cobtab.signoff.FileOutcome;
import dev.cobtab.signoff.LinkOutcome;
import dev.cobtab.signoff.SignOff;
import dev.cobtab.table.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Converts, publishes and verifies each file of a migration, parents first, and goes on from where an earlier run ended. */
public final class Migrate {
    public static final Option<String> MIGRATION =
            Option.text("migration", "FILE", "The migration, in YAML. Paths in it are relative to it.");

    private static final Option<String> ONLY = Option.text(
                    "only", "NAME", "Run only this file. The others stay as they are.")
            .many();

    public static final List<OptionGroup> GROUPS = List.of(
            new OptionGroup(
                    "Main options",
                    List.of(
                            RunOptions.OUTPUT.describedAs("OUT", "A folder, or a jdbc: URL."),
                            RunOptions.REPORT.describedAs(
                                    "DIR",
                                    "For a database, the folder of the reports and the sign-off page. A later run goes on from it."),
                            ONLY,
                            RunOptions.OVERWRITE.describedAs(
                                    "", "Load each file again, and replace its tables whatever they hold."),
                            RunOptions.FORMAT,
                            RunOptions.COMPRESSION,
                            RunOptions.SQL_DIALECT)),
            new OptionGroup(
                    "Database",
                    OptionGroup.join(
                            List.of(DatabaseOptions.MERGE, DatabaseOptions.DELETE_MISSING, DatabaseOptions.NO_CREATE),
                            DatabaseOptions.OF_LOGIN)),
            new OptionGroup(
                    "Bad input and checks",
                    List.of(
                            RunOptions.ON_ERROR,
                            RunOptions.MAX_ERRORS,
                            RunOptions.THREADS,
                            RunOptions.NO_FIT_CHECK,
                            RunOptions.KEEP_BYTES)),
            RunOptions.CSV_GROUP);

    /** @param folder holds the page */
    public record Result(SignOff signOff, int exitCode, Path folder) {
        public Path page() {
            return folder.resolve(MigrationFolder.PAGE);
        }
    }

    private final MigrationFile migration;
    private final Target target;
    private final Set<String> chosen;
    private final String started = Evidence.now();
    private final Map<String, FileOutcome> outcomes = new LinkedHashMap<>();

    private Migrate(Settings given) {
        migration = MigrationFile.read(Path.of(given.require(MIGRATION)), given);
        target = Target.of(migration.output());
        chosen = chosen(given);
    }

    public static Result run(Settings given, Observer observer) {
        Migrate migrate = new Migrate(given);
        migrate.claim();
        // A database that cannot be reached is one fault, and not one for each file.
        Quietly.close(migrate.target.connect());
        PlaceLock lock = migrate.target.folder.lock();
        try (lock) {
            return migrate.run(observer);
        }
    }

    private List<String> names() {
        return migration.files().stream().map(MigratedFile::name).toList();
    }

    private Set<String> chosen(Settings given) {
        Set<String> some = new HashSet<>();
        for (PlacedText option : given.expressions(ONLY)) {
            for (String wanted : option.text().split(",", -1)) {
                some.add(names().stream()
                        .filter(name -> Schema.fold(name).equals(Schema.fold(wanted)))
                        .findFirst()
                        .orElseThrow(() -> Settings.refuse(ONLY, option, Words.suggest(wanted, names()))));
            }
        }
        return some.isEmpty() ? Set.copyOf(names()) : some;
    }

    private void claim() {
        Places.claim(migration.output());
        for (MigratedFile file : migration.files()) {
            ReadOptions.claimInputs(file.settings());
        }
    }

    private Result run(Observer observer) {
        SignOff earlier = earlier();
        Map<String, List<String>> loaded = new HashMap<>();
        names().forEach(name -> loaded.put(name, target.folder.note(name).allTables()));
        MigrationPlan plan = new MigrationPlan(migration, name -> loaded.getOrDefault(name, List.of()));
        startOutcomes(earlier);
        // The earlier links stay listed until the run ends, so that one which is no longer wanted is not forgotten.
        record(signOff("", earlier.links(), List.of()));
        target.folder.removeResults();
        new FileQueue(migration, plan, target, observer).run(chosen, outcomes, earlier.links());
        Linking linking = new Linking(target, migration, plan, chosen, outcomes);
        List<LinkOutcome> links = linking.run(earlier);
        List<String> unchecked = linking.unchecked(links);
        SignOff signOff = signOff(Evidence.now(), links, unchecked);
        target.folder.write(MigrationFolder.SCHEMA, linking.script(links));
        record(signOff);
        signOff = signOff.withRemarks(target.folder.remarks(names()));
        target.folder.write(MigrationFolder.PAGE, SignOffPage.of(signOff));
        // What failed in an earlier run, and was not chosen now, is still something to look at.
        return new Result(
                signOff,
                Math.max(exitCode(links), signOff.hasFailures() || !unchecked.isEmpty() ? 4 : 0),
                target.folder.path());
    }

    private SignOff earlier() {
        if (!target.folder.exists()) {
            return signOff("", List.of(), List.of());
        }
        MigrationFolder.Index index = target.folder.index();
        if (!index.database().equals(target.identity())) {
            throw Diagnostic.of(target.folder.path() + " is that of a migration into "
                            + index.signOff().target())
                    .help("give each target a folder of its own, or delete this one if it is no longer needed")
                    .inputFault();
        }
        return index.signOff();
    }

    /** A file that is not chosen stays as the last run left it. */
    private void startOutcomes(SignOff earlier) {
        Map<String, FileOutcome> before = new HashMap<>();
        earlier.files().stream()
                .filter(file -> file.status() != FileOutcome.Status.DOUBTED)
                .forEach(file -> before.put(file.name(), file));
        for (MigratedFile file : migration.files()) {
            String name = file.name();
            FileOutcome last = before.getOrDefault(
                    name, FileOutcome.without(name, FileOutcome.Status.NOT_CHOSEN, "no run has chosen it"));
            if (file.isDoubted()) {
                last = FileOutcome.without(name, FileOutcome.Status.DOUBTED, file.doubt());
            } else if (chosen.contains(name)) {
                last = FileOutcome.without(name, FileOutcome.Status.UNFINISHED, "the run did not end; run it again");
            } else if (last.status().isDone()) {
                last = asItStands(file);
            }
            outcomes.put(name, last);
        }
    }

    private FileOutcome asItStands(MigratedFile file) {
        FileNote note = target.folder.note(file.name());
        Evidence evidence = note.evidence();
        if (evidence == null || !target.measure(file, note.allTables()).equals(note.sizes())) {
            return FileOutcome.without(
                    file.name(), FileOutcome.Status.FAILED, "its tables are not as they were verified; run it again");
        }
        return FileOutcome.of(file.name(), FileOutcome.Status.UNCHANGED, evidence);
    }

    private SignOff signOff(String finished, List<LinkOutcome> links, List<String> remarks) {
        return new SignOff(
                migration.path().toString(),
                "migrate",
                SignOff.describe(target.database, target.folder.path()),
                started,
                finished,
                List.copyOf(outcomes.values()),
                links,
                remarks);
    }

    private void record(SignOff signOff) {
        target.folder.write(new MigrationFolder.Index(signOff, target.identity()));
    }

    private int exitCode(List<LinkOutcome> links) {
        return IntStream.concat(
                        outcomes.values().stream()
                                .filter(file -> chosen.contains(file.name()))
                                .mapToInt(FileOutcome::exitCode),
                        links.stream()
                                .filter(link -> chosen.contains(link.between().child())
                                        || chosen.contains(link.between().parent()))
                                .filter(link -> requireNonNull(
                                                outcomes.get(link.between().child()))
                                        .status()
                                        .isDone())
                                .mapToInt(link -> link.status().exitCode()))
                .max()
                .orElse(0);
    }
}
