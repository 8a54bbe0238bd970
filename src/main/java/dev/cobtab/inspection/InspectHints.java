package dev.cobtab.inspection;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.DataFile;
import dev.cobtab.option.CommandText;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Sample;
import dev.cobtab.spec.SourceSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds what inspect would find to the fault that stops a conversion. */
public final class InspectHints {
    private static final int MOST_NOTES = 6;

    private final SourceSpec spec;
    private final List<DataFile> files;
    private final Sample sample;

    /** @param sample that of one of the files */
    public InspectHints(SourceSpec spec, List<DataFile> files, Sample sample) {
        this.spec = spec;
        this.files = files;
        this.sample = sample;
    }

    /** A hint is a command to run, so it needs copybooks that a command can name. */
    private @Nullable Inspection inspect() {
        try {
            return spec.layout().files().isEmpty() ? null : new Inspector(spec, sample).inspect(argument());
        } catch (CobtabException noBetter) {
            return null;
        }
    }

    private String argument() {
        return files.stream()
                .filter(file -> file.name().equals(sample.name()))
                .map(DataFile::argument)
                .findFirst()
                .orElse(sample.name());
    }

    /** The --when options that the data suggests. */
    public List<String> rules() {
        Inspection found = inspect();
        if (found == null) {
            return List.of();
        }
        return found.rules().stream()
                .map(rule -> "--when " + Words.shellWord(rule.text())
                        + (rule.certainty() == Finding.Certainty.GUESS ? "   (a guess)" : ""))
                .toList();
    }

    public Diagnostic explain(Diagnostic stop) {
        Inspection found = inspect();
        if (found == null) {
            return stop;
        }
        Diagnostic told = stop;
        SourceSpec better = found.reading();
        if (better != null && !command(better).equals(command(spec))) {
            told = told.help("the start of the file fits with: " + command(better) + " -o out");
        }
        for (Finding finding : found.findings().stream()
                .filter(InspectHints::explains)
                .limit(MOST_NOTES)
                .toList()) {
            told = told.note(finding.sentence());
        }
        return told.help("for all that the file shows, run: " + CommandText.of("inspect", spec, List.of(argument())));
    }

    private String command(SourceSpec reading) {
        return CommandText.of(
                "convert", reading, files.stream().map(DataFile::argument).toList());
    }

    private static boolean explains(Finding finding) {
        return finding.topic() == Finding.Topic.DAMAGE
                || (finding.topic() == Finding.Topic.MISFIT && finding.values().isEmpty());
    }
}
