package dev.cobtab.manifest;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.pipeline.InputSummary;
import dev.cobtab.spec.TargetSpec;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run read and wrote, as {@code manifest.json} holds it.
 *
 * @param error why the run failed, or empty if it is complete
 * @param options the values given, by long option name, without passwords. They are for people: nothing is read by them
 * @param files the other files in its folder
 */
public record RunManifest(
        String command,
        String error,
        Map<String, List<String>> options,
        TargetSpec target,
        List<SourceEntry> sources,
        List<TableEntry> tables,
        List<String> files) {
    public static final String CONVERT = "convert";

    public boolean isComplete() {
        return error.isEmpty();
    }

    public boolean isConversion() {
        return command.equals(CONVERT);
    }

    public List<InputSummary> inputs() {
        return sources.stream().flatMap(source -> source.inputs().stream()).toList();
    }

    public RecordCounts counts() {
        RecordCounts all = RecordCounts.NONE;
        for (SourceEntry source : sources) {
            all = all.plus(source.counts());
        }
        return all;
    }

    public long unmappedRows() {
        return sources.stream()
                .mapToLong(source -> source.logs().unmappedRows())
                .sum();
    }

    /** The tables that are as a source gave them. */
    public List<TableEntry> unchangedTables(SourceEntry source) {
        return tables.stream()
                .filter(table -> table.isUnchanged() && table.source().equals(source.name()))
                .toList();
    }

    /** The source that --source names, or null if it was not given. */
    public @Nullable SourceEntry chosenSource(Settings given) {
        String wanted = given.get(RunOptions.SOURCE);
        if (wanted == null) {
            return null;
        }
        List<String> names = sources.stream().map(SourceEntry::name).toList();
        return sources.stream()
                .filter(source -> source.name().equals(wanted)
                        || (!names.contains(wanted)
                                && Schema.fold(source.name()).equals(Schema.fold(wanted))))
                .findFirst()
                .orElseThrow(() -> given.refuse(RunOptions.SOURCE, Words.suggest(wanted, names)));
    }

    public RunManifest withFiles(List<String> others) {
        return new RunManifest(command, error, options, target, sources, tables, others);
    }

    /** Why the values may be wrong, though every record fits. */
    public List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        for (SourceEntry source : sources) {
            if (source.reading() instanceof StoredReading.OfRecords records) {
                doubts.addAll(records.doubts());
            }
        }
        return doubts;
    }
}
