package dev.cobtab.inspection;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.option.CommandText;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.RuleFinder;
import dev.cobtab.probe.Sample;
import dev.cobtab.spec.SourceSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sample says about a file.
 *
 * @param data the file, as a command line names it
 * @param reading what convert needs in order to read it; null if nothing would do
 * @param rules the --when values of that reading that came from the data
 * @param fit the sample under that reading; null without a copybook
 */
public record Inspection(
        String data,
        Sample sample,
        List<Finding> findings,
        @Nullable SourceSpec reading,
        List<RuleFinder.Rule> rules,
        @Nullable Fit fit) {
    /** The same, with none of the file's data. */
    public Inspection withoutValues() {
        SourceSpec masked = reading == null
                ? null
                : reading.withRules(reading.rules()
                        .withWhen(reading.rules().when().stream()
                                .map(this::masked)
                                .toList()));
        return new Inspection(
                data, sample, findings.stream().map(finding -> finding.with("")).toList(), masked, List.of(), fit);
    }

    private PlacedText masked(PlacedText when) {
        return rules.stream()
                .filter(rule -> rule.text().equals(when.text()))
                .map(rule -> PlacedText.inOption("--when", rule.item() + ": " + rule.masked()))
                .findFirst()
                .orElse(when);
    }

    /** The convert command, quoted for a POSIX shell; empty if there is none. */
    public String command() {
        return reading == null ? "" : CommandText.of("convert", reading, List.of(data)) + " -o out";
    }
}
