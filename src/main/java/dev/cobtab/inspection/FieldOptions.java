package dev.cobtab.inspection;

import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.mapping.plan.Rules;
import dev.cobtab.probe.DateHint;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds to a reading the --field options that the values call for, and says why. */
record FieldOptions(Sample sample, List<Finding> findings) {
    Candidate withPaddedNumbers(Candidate candidate) {
        List<String> options = new ArrayList<>();
        for (Item item : candidate.fit().paddedNumbers()) {
            String name = candidate.plan().model().layout().uniqueName(item);
            options.add(name + "=number");
            findings.add(
                    Finding.seen(
                            Finding.Topic.FIELDS,
                            name
                                    + " has padding after its digits. =number reads past it; if it is a code, =text keeps its leading zeros"));
        }
        return options.isEmpty() ? candidate : with(options, candidate);
    }

    /** A date is taken only if it costs no record, and no rule or counter depends on its digits. */
    Candidate withDates(Candidate candidate) {
        List<String> options = new ArrayList<>();
        for (DateHint date : DateHint.allOf(candidate.fit())) {
            findings.add(date.finding());
            if (date.isSure()) {
                options.add(date.options().get(0));
            }
        }

        Candidate all = options.isEmpty() ? candidate : withIfHarmless(options, candidate);
        if (all != null) {
            return all;
        }
        Candidate most = candidate;
        for (String option : options) {
            most = Objects.requireNonNullElse(withIfHarmless(List.of(option), most), most);
        }
        return most;
    }

    private @Nullable Candidate withIfHarmless(List<String> options, Candidate candidate) {
        try {
            Candidate dated = with(options, candidate);
            boolean same = dated.fit().badCount() == candidate.fit().badCount()
                    && dated.plan()
                            .model()
                            .ambiguousSets()
                            .equals(candidate.plan().model().ambiguousSets());
            return same ? dated : null;
        } catch (CobtabException unusable) {
            return null;
        }
    }

    private Candidate with(List<String> options, Candidate candidate) {
        Rules rules = candidate.spec().rules();
        List<PlacedText> fields = new ArrayList<>(rules.fields());
        options.forEach(option -> fields.add(PlacedText.inOption("--field", option)));
        return Candidate.of(candidate.plan().withRules(rules.withFields(fields)), sample);
    }
}
