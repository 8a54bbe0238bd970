package dev.cobtab.job;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Sample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds what inspect would find to the fault that stops a conversion. */
final class InspectHints {
    private static final int MOST_NOTES = 6;

    private InspectHints() {}

    private static @Nullable Inspection inspect(Settings settings, Sample sample) {
        try {
            return settings.has(ReadOptions.COPYBOOK) && !settings.has(RunOptions.RETRY)
                    ? new Inspect(settings, sample).inspection()
                    : null;
        } catch (CobtabException noBetter) {
            return null;
        }
    }

    /** The --when options that the data suggests. */
    static List<String> rules(Settings settings, Sample sample) {
        Inspection found = inspect(settings, sample);
        return found == null
                ? List.of()
                : found.rules().stream()
                        .map(rule -> "--when " + Words.shellWord(rule.text())
                                + (rule.certainty() == Finding.Certainty.GUESS ? "   (a guess)" : ""))
                        .toList();
    }

    static Diagnostic explain(Diagnostic stop, Settings settings, Sample sample) {
        Inspection found = inspect(settings, sample);
        if (found == null) {
            return stop;
        }
        Settings options = found.options();
        if (options != null && !CommandText.of("", options).equals(CommandText.of("", settings))) {
            stop = stop.help("the start of the file fits with: " + found.command());
        }
        Diagnostic told = stop;
        for (Finding finding : found.findings().stream()
                .filter(finding -> finding.topic() == Finding.Topic.DAMAGE
                        || (finding.topic() == Finding.Topic.FIT
                                && finding.values().isEmpty()
                                && !finding.text().endsWith("fit the copybook")))
                .limit(MOST_NOTES)
                .toList()) {
            told = told.note(finding.sentence());
        }
        return told.help("for all that the file shows, run: " + command("inspect", settings, sample.name()));
    }

    static String command(String name, Settings settings, String file) {
        return CommandText.of(name, settings.copy().remove(ReadOptions.DATA).add(ReadOptions.DATA, file));
    }
}
