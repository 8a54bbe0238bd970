package dev.cobtab.command.verify;

import static java.util.Objects.requireNonNull;

import dev.cobtab.copybook.Dialect;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.manifest.StoredReading;
import dev.cobtab.manifest.TableEntry;
import dev.cobtab.omission.Omission;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.pipeline.InputSummary;
import dev.cobtab.run.Observer;
import dev.cobtab.store.StoredOutput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Proves an output against its sources: every table that is as a source gave it. It names the others. */
public final class Verify {
    public static final Option<String> TABLES = StoredOutput.TABLES;
    public static final Option<Boolean> JSON = Option.flag("json", "Print the reconciliation as JSON.");

    public static final Option<String> AGAINST = Option.text(
                    "against",
                    "DATA",
                    "Where the source is now, if it has moved. Repeat it for each input, in order; for a migration, name its YAML file.")
            .many();

    private final Settings given;
    private final StoredOutput output;
    private final RunManifest manifest;

    private Verify(Settings given) {
        this.given = given;
        output = new StoredOutput(given, true);
        manifest = requireNonNull(output.manifest);
    }

    public static List<OptionGroup> groups() {
        return List.of(
                new OptionGroup("Main options", List.of(AGAINST, JSON, RunOptions.THREADS)),
                new OptionGroup("Database", OptionGroup.join(List.of(RunOptions.REPORT), DatabaseOptions.OF_LOGIN)));
    }

    public static Reconciliation run(Settings given, Observer observer) {
        Verify verify = new Verify(given);
        return verify.run(observer).with(LogSources.ofUnwatched(verify.output));
    }

    private Reconciliation run(Observer observer) {
        List<SourceEntry> provable = manifest.sources().stream()
                .filter(source -> !manifest.unchangedTables(source).isEmpty())
                .toList();
        if (provable.isEmpty()) {
            throw output.allChanged();
        }
        List<String> madeBySteps = manifest.tables().stream()
                .filter(table -> !table.isUnchanged())
                .map(TableEntry::name)
                .toList();
        Reconciliation found = Reconciliation.ofNothingBut(
                new Reconciliation.Unchecked(List.of(), madeBySteps, List.of(), List.of(), 0),
                unread(provable),
                unjudged());
        Map<String, List<String>> moved = moved(provable);
        for (SourceEntry source : provable) {
            SourceFiles files = new SourceFiles(source, moved.getOrDefault(source.name(), List.of()));
            if (source.reading() instanceof StoredReading.OfRecords records) {
                found = found.plus(RecordProof.run(output, source, records, files, observer));
            } else if (source.reading() instanceof StoredReading.OfCsv csv) {
                found = found.plus(CsvProof.run(output, source, csv.spec(), files));
            }
        }
        return found.with(new Inventory(output, manifest).differences());
    }

    private List<Omission> unread(List<SourceEntry> provable) {
        return manifest.sources().stream()
                .filter(source -> !provable.contains(source))
                .map(source -> new Omission(
                        source.name(),
                        Omission.Kind.UNREAD_SOURCE,
                        source.counts().read(),
                        List.of(),
                        false))
                .toList();
    }

    private List<Reconciliation.Unjudged> unjudged() {
        List<Reconciliation.Unjudged> unjudged = new ArrayList<>();
        for (SourceEntry source : manifest.sources()) {
            if (source.reading() instanceof StoredReading.OfRecords records
                    && !records.spec().checksFit()) {
                unjudged.add(new Reconciliation.Unjudged(
                        source.name(), records.spec().dialect().edition() != Dialect.Edition.RELEASE_0_1));
            }
        }
        return unjudged;
    }

    /** For each source, where --against says that its inputs are. It names those of the whole run, or only those that are read again. */
    private Map<String, List<String>> moved(List<SourceEntry> provable) {
        List<String> names = given.texts(AGAINST);
        Map<String, List<String>> moved = new HashMap<>();
        if (names.isEmpty()) {
            return moved;
        }
        List<SourceEntry> sources = names.size() == manifest.inputs().size() ? manifest.sources() : provable;
        if (names.size()
                != sources.stream().mapToInt(source -> source.inputs().size()).sum()) {
            throw given.refuse(
                    AGAINST,
                    "the run read " + Words.count(manifest.inputs().size(), "file") + "; give --against once for each: "
                            + Words.list(manifest.inputs().stream()
                                    .map(InputSummary::name)
                                    .toList()));
        }
        int from = 0;
        for (SourceEntry source : sources) {
            moved.put(source.name(), names.subList(from, from + source.inputs().size()));
            from += source.inputs().size();
        }
        return moved;
    }
}
