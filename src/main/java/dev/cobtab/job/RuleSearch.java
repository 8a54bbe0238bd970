package dev.cobtab.job;

import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Finding.Topic;
import dev.cobtab.probe.RuleFinder;
import dev.cobtab.probe.Sample;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds rules for each ambiguous REDEFINES set in turn, and adds to the two lists what it finds. */
record RuleSearch(Sample sample, List<RuleFinder.Rule> rules, List<Finding> findings) {
    private static final int MOST_SETS = 40;

    /** Settles the outermost sets first, since the rows of an inner one count only where the outer one is live. */
    Candidate withRules(Candidate start) {
        Candidate trial = start;
        Set<String> tried = new HashSet<>();
        while (tried.size() < MOST_SETS && trial.fit().records() > 0) {
            List<Item> set = trial.reading().model().ambiguousSets().stream()
                    .filter(items -> tried.add(
                            items.get(1).qualifiedName() + items.get(1).offset()))
                    .findFirst()
                    .orElse(null);
            if (set == null) {
                break;
            }
            RuleFinder finder = new RuleFinder(trial.fit(), set);
            Settings options = trial.options().copy();
            finder.rules().forEach(rule -> options.add(ReadOptions.WHEN, rule.text()));
            try {
                trial = finder.rules().isEmpty() ? trial : Candidate.of(options, sample, Candidate.THOROUGH);
                rules.addAll(finder.rules());
                findings.addAll(finder.findings());
            } catch (CobtabException unusable) {
                findings.add(Finding.seen(
                        Topic.RULES,
                        "no rule was found for the set of " + set.get(1).name()));
            }
        }
        if (trial.reading().model().ambiguousSets().isEmpty()) {
            return trial;
        }
        findings.add(
                Finding.guess(
                        Topic.RULES,
                        "--redefines inline reads every item of the sets that have no rule; an item that is not live may hold a value that means nothing"));
        return Candidate.of(trial.options().copy().add(ReadOptions.REDEFINES, "inline"), sample, Candidate.THOROUGH);
    }
}
