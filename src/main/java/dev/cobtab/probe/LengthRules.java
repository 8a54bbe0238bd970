package dev.cobtab.probe;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.record.RecordFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Rules for record types that have no code, in a file that gives each record's length. */
final class LengthRules {
    private LengthRules() {}

    static RuleFinder.Proposal propose(Fit fit, SetScores set) {
        List<Integer> lengths = set.members.stream()
                .map(item -> fit.model.rules().recordOffset() + item.end())
                .toList();
        boolean endsRecord = set.members.stream()
                .anyMatch(item -> item.end() == fit.model.layout().length());
        if (fit.framing.format() == RecordFormat.F
                || fit.framing.format() == RecordFormat.IMPLIED
                || !endsRecord
                || Set.copyOf(lengths).size() < lengths.size()) {
            return RuleFinder.Proposal.NONE;
        }
        int[] counts = new int[lengths.size()];
        int misfits = 0;
        for (SetScores.Row row : set.rows) {
            int member = lengths.indexOf(row.recordLength);
            if (member < 0 || row.faulty[member]) {
                misfits++;
            } else {
                counts[member]++;
            }
        }
        // Records that all have the longest length may be of any type, and padded.
        boolean varies = counts[lengths.indexOf(Collections.max(lengths))] + misfits < set.rows.size();
        if (!varies || 50 * misfits > set.rows.size()) {
            return RuleFinder.Proposal.NONE;
        }
        List<RuleFinder.Rule> rules = new ArrayList<>();
        List<Finding> findings = new ArrayList<>(
                List.of(Finding.likely(Finding.Topic.RULES, "each record's length says which layout it has")));
        for (int member = 0; member < counts.length; member++) {
            String item = fit.model.layout().uniqueName(set.members.get(member));
            String condition = "@LENGTH = " + lengths.get(member);
            rules.add(new RuleFinder.Rule(item, condition, condition, Finding.Certainty.LIKELY));
            findings.add(Finding.likely(
                            Finding.Topic.RULES, item + " in " + Words.count(counts[member], "row") + " of the sample")
                    .with(condition));
        }
        return new RuleFinder.Proposal(rules, findings, true);
    }
}
