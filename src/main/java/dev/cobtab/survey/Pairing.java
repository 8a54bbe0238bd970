package dev.cobtab.survey;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.handover.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which layout a file has, as far as that is settled.
 *
 * @param trial the best, or null if there is none to offer
 * @param doubt empty if it is settled
 */
record Pairing(@Nullable Trial trial, List<String> evidence, String doubt) {
    /** Each is held in memory with its decoded sample. */
    private static final int MOST_LAYOUTS = 16;

    static Pairing doubted(List<String> evidence, String doubt) {
        return new Pairing(null, evidence, doubt);
    }

    static Pairing of(Trial trial, List<String> evidence) {
        return new Pairing(
                trial, evidence, trial.guess().isEmpty() ? "" : "check it against the program: " + trial.guess());
    }

    /** For a lead that is only a likeness of names. */
    Pairing ifConfirmed() {
        if (trial == null || !doubt.isEmpty() || trial.isConfirmed()) {
            return this;
        }
        return new Pairing(
                trial,
                evidence,
                "only a likeness of names leads to " + trial.choice().describe() + ", and the bytes cannot confirm it");
    }

    /** Among the layouts that the members name, the one that the bytes bear out. */
    static Pairing among(Leads leads, LayoutLibrary library, Function<LayoutChoice, Trial> tryOut) {
        Set<String> signatures = new HashSet<>();
        List<LayoutChoice> choices = leads.named().keySet().stream()
                .sorted(Comparator.comparing(choice -> choice.books().get(0).kind() == Member.Kind.PROGRAM))
                .filter(choice -> leads.named().size() == 1 || signatures.add(library.signature(choice)))
                .limit(MOST_LAYOUTS + 1)
                .toList();
        if (choices.size() > MOST_LAYOUTS) {
            return doubted(
                    List.of(),
                    "its programs read it in too many ways: "
                            + Words.list(
                                    choices.stream().map(LayoutChoice::describe).toList()));
        }
        List<Trial> trials = choices.stream().map(tryOut).toList();
        List<Trial> suiting = trials.stream().filter(Trial::suits).toList();
        List<String> refusals = trials.stream()
                .filter(trial -> !trial.suits())
                .map(trial -> trial.choice().describe() + ": " + trial.objection())
                .toList();
        Trial best = suiting.stream()
                .filter(trial -> suiting.stream().allMatch(other -> trial.refines(other)))
                .findFirst()
                .orElse(null);
        if (best == null || !leads.obstacles().isEmpty()) {
            List<String> ways = leads.named().values().stream()
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
            return unsettled(
                    trials,
                    suiting,
                    ways,
                    Stream.concat(leads.obstacles().stream().distinct(), refusals.stream())
                            .toList(),
                    best);
        }
        List<String> evidence = new ArrayList<>(leads.named().getOrDefault(best.choice(), List.of()));
        // A layout of several record types that could not be settled may still be the file's own.
        Trial fuller = trials.stream()
                .filter(trial -> !trial.suits()
                        && trial.fit() != null
                        && trial.fit().converts()
                        && trial.fit().model().layout().root().children().size() > 1)
                .findFirst()
                .orElse(null);
        if (fuller != null) {
            return new Pairing(
                    fuller,
                    evidence,
                    best.choice().describe() + " fits, but the file may have several record types. "
                            + fuller.choice().describe() + ": " + fuller.objection());
        }
        refusals.forEach(refusal -> evidence.add("not " + refusal));
        return of(best, evidence);
    }

    private static Pairing unsettled(
            List<Trial> trials, List<Trial> suiting, List<String> ways, List<String> reasons, @Nullable Trial best) {
        if (best == null && suiting.size() > 1) {
            return doubted(
                    ways,
                    suiting.stream().map(trial -> trial.choice().describe()).collect(joining(" and "))
                            + " are all named for it, fit, and give other values");
        }
        Trial offered = best == null && trials.size() == 1 ? trials.get(0) : best;
        return new Pairing(offered, ways, reasons.stream().limit(3).collect(joining("; ")));
    }
}
