package dev.cobtab.job;

import dev.cobtab.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The settings with which an earlier output's rejects are converted again: its own, amended by those given now. */
final class Retry {
    private final Path folder;
    private final Settings settings;
    private final Manifest.Copybook copybook;

    Retry(Path folder, Settings given) {
        this.folder = folder;
        Manifest earlier = ManifestFile.read(folder);
        Manifest.Copybook stored = earlier.copybook();
        if (stored == null || !earlier.files().contains(RejectLog.RECORDS)) {
            throw Diagnostic.of(folder + " holds no rejected records")
                    .help("--retry takes the output, or the report, of a convert that rejected some")
                    .inputFault();
        }
        for (Option<?> option : RunOptions.OF_KEYS) {
            if (given.has(option)) {
                throw given.refuse(option, "a retry keeps each record's own key");
            }
        }
        copybook = stored;
        boolean toDatabase = DatabaseOptions.isUrl(given.get(RunOptions.OUTPUT, ""));
        Settings before =
                earlier.settings(Command.READING).remove(ReadOptions.SKIP_START).remove(ReadOptions.SKIP_END);
        // Rejects of a VB file are written so that spanned records fit too.
        before.add(ReadOptions.RECFM, stored.recfm().equals("VB") ? "VBS" : stored.recfm())
                .add(ReadOptions.LRECL, Integer.toString(stored.lrecl()));
        settings = earlier.settings(
                        given.has(RunOptions.FORMAT) || toDatabase
                                ? List.of()
                                : Command.join(
                                        RunOptions.OF_CSV,
                                        List.of(RunOptions.FORMAT, RunOptions.COMPRESSION, RunOptions.SQL_DIALECT)))
                .overlay(before)
                .add(ReadOptions.DATA, folder.resolve(RejectLog.RECORDS).toString());
        settings.overlay(given);
        for (Option<String> rules : List.of(
                ReadOptions.WHEN, ReadOptions.FIELD, ReadOptions.SKIP, ReadOptions.CHILD_OF, ReadOptions.PARAM)) {
            // New rules go before the old, so that they win; a later --field or --param wins, so those go after.
            boolean newFirst = rules.name().equals(ReadOptions.WHEN.name());
            Set<String> all = new LinkedHashSet<>((newFirst ? given : before).texts(rules));
            all.addAll((newFirst ? before : given).texts(rules));
            settings.remove(rules);
            all.stream()
                    .sorted(Comparator.comparing(rule -> rule.matches("(?is).*:\\s*otherwise\\s*")))
                    .forEach(rule -> settings.add(rules, rule));
        }
    }

    Settings settings() {
        return settings;
    }

    SourcePlan reading() {
        return settings.has(ReadOptions.COPYBOOK)
                ? SourcePlan.of(settings)
                : SourcePlan.ofExpanded(settings, copybook.text());
    }

    RetryKeys keys() {
        return new RetryKeys(folder);
    }
}
