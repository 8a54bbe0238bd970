package dev.cobtab.job;

import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.RuleFinder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sample says about a file.
 *
 * @param options what convert needs in order to read it; null if no options would
 * @param rules the --when values among them that came from the data
 * @param fit the sample under those options; null without a copybook
 */
public record Inspection(
        String file,
        long size,
        List<Finding> findings,
        @Nullable Settings options,
        List<RuleFinder.Rule> rules,
        @Nullable Fit fit) {
    /** The same, with none of the file's data. */
    public Inspection withoutValues() {
        Settings masked = options == null ? null : options.copy().remove(ReadOptions.WHEN);
        if (masked != null && options != null) {
            for (String when : options.texts(ReadOptions.WHEN)) {
                masked.add(
                        ReadOptions.WHEN,
                        rules.stream()
                                .filter(rule -> rule.text().equals(when))
                                .map(rule -> rule.item() + ": " + rule.masked())
                                .findFirst()
                                .orElse(when));
            }
        }
        return new Inspection(
                file, size, findings.stream().map(finding -> finding.with("")).toList(), masked, List.of(), fit);
    }

    /** The convert command, quoted for a POSIX shell; empty if there is none. */
    public String command() {
        return options == null ? "" : CommandText.of("convert", options) + " -o out";
    }
}
