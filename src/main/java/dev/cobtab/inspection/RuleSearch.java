package dev.cobtab.inspection;

import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.mapping.plan.Rules;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Finding.Topic;
import dev.cobtab.probe.RuleFinder;
import dev.cobtab.probe.Sample;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds rules for each ambiguous REDEFINES set in turn, and adds to the two lists what it finds. */
record RuleSearch(Sample sample, List<RuleFinder.Rule> rules, List<Finding> findings) {
    private static final int MOST_SETS = 40;

    /** Settles the outermost sets first, since the rows of an inner one count only where the outer one is live. */
    Candidate withRules(Candidate start) {
        Candidate candidate = start;
        Set<String> tried = new HashSet<>();
        while (tried.size() < MOST_SETS && candidate.fit().records() > 0) {
            List<Item> set = candidate.plan().model().ambiguousSets().stream()
                    .filter(items -> tried.add(
                            items.get(1).qualifiedName() + items.get(1).offset()))
                    .findFirst()
                    .orElse(null);
            if (set == null) {
                break;
            }
            RuleFinder finder = new RuleFinder(candidate.fit(), set);
            Rules before = candidate.spec().rules();
            List<PlacedText> when = new ArrayList<>(before.when());
            finder.rules().forEach(rule -> when.add(PlacedText.inOption("--when", rule.text())));
            try {
                candidate = finder.rules().isEmpty() ? candidate : under(before.withWhen(when), candidate);
                rules.addAll(finder.rules());
                findings.addAll(finder.findings());
            } catch (CobtabException unusable) {
                findings.add(Finding.seen(
                        Topic.RULES,
                        "no rule was found for the set of " + set.get(1).name()));
            }
        }
        if (candidate.plan().model().ambiguousSets().isEmpty()) {
            return candidate;
        }
        findings.add(
                Finding.guess(
                        Topic.RULES,
                        "--redefines inline reads every item of the sets that have no rule; an item that is not live may hold a value that means nothing"));
        return under(candidate.spec().rules().withRedefines(Rules.Redefines.INLINE), candidate);
    }

    private Candidate under(Rules other, Candidate candidate) {
        return Candidate.of(candidate.plan().withRules(other), sample, Candidate.THOROUGH);
    }
}
