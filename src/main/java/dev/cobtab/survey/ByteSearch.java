package dev.cobtab.survey;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.handover.Fact;
import dev.cobtab.inspection.Inspector;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.probe.Damage;
import dev.cobtab.probe.FileSamples;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.Aspect;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks for the layout of a file that no member names, among all of the library's. */
record ByteSearch(LayoutLibrary library, Settings given) {
    private static final int FIRST_BYTES = 2048;
    private static final int FIRST_RECORDS = 6;
    private static final int JUDGED_BYTES = 64 * 1024;
    private static final int JUDGED_RECORDS = 500;
    private static final int LEAST_RECORDS = 3;
    private static final int MOST_NAMED = 4;

    /** @param unnamed says why the bytes are all there is */
    Pairing run(
            FileSamples samples, Fact.@Nullable Length length, String unnamed, Function<LayoutChoice, Trial> tryOut) {
        Sample sample = samples.start();
        Optional<Finding> damage = Damage.fatal(sample);
        if (damage.isPresent()) {
            return Pairing.doubted(List.of(), damage.get().text());
        }
        Map<LayoutChoice, Fit> fits = fitting(samples, length);
        List<LayoutChoice> ranked = fits.keySet().stream()
                .sorted(Comparator.comparingDouble(
                        choice -> -requireNonNull(fits.get(choice)).merit()))
                .toList();
        if (ranked.isEmpty()) {
            return Pairing.doubted(List.of(), "no copybook here fits it, and " + unnamed);
        }
        Fit first = requireNonNull(fits.get(ranked.get(0)));
        List<String> tied = ranked.stream()
                .filter(choice -> choice.equals(ranked.get(0))
                        || requireNonNull(fits.get(choice)).rivals(first))
                .map(LayoutChoice::describe)
                .toList();
        if (tied.size() > 1) {
            String more = tied.size() > MOST_NAMED ? " and " + (tied.size() - MOST_NAMED) + " more" : "";
            return Pairing.doubted(
                    List.of(),
                    tied.stream().limit(MOST_NAMED).collect(joining(" and ")) + more
                            + (tied.size() == 2 ? " both" : " all") + " fit, and " + unnamed);
        }
        Trial trial = tryOut.apply(ranked.get(0));
        Fit fit = trial.fit();
        if (!trial.suits() || fit == null) {
            return Pairing.doubted(
                    List.of(), unnamed + ". The nearest is " + tied.get(0) + ", but " + trial.objection());
        }
        if (!fit.isChecked()
                || fit.badCount() > 0
                || fit.hasOddField()
                || fit.hasStrays()
                || fit.records() < LEAST_RECORDS) {
            return new Pairing(trial, List.of(), tied.get(0) + " fits, but may do so by chance, and " + unnamed);
        }
        return Pairing.of(trial, List.of(unnamed + ", but " + tied.get(0) + " is the one layout that suits its bytes"));
    }

    private Map<LayoutChoice, Fit> fitting(FileSamples samples, Fact.@Nullable Length length) {
        Sample sample = samples.start();
        SourceSpec seen = new Inspector(SourceOptions.parse(given), samples).unaidedOptions();
        Framing framing = seen.framing().resolve(1, seen.page());
        boolean fixed = framing.format() == RecordFormat.F;
        int longest = fixed
                ? seen.framing().lrecl()
                : sample.frame(framing, null, JUDGED_RECORDS).lengths().max().orElse(0);
        int known = fixed && length != null && !length.mayVary() ? length.length() : longest;
        Map<LayoutChoice, Fit> fits = new LinkedHashMap<>();
        for (LayoutLibrary.Book book : library.books()) {
            boolean hasLength = fixed
                    ? (known == 0 || known % book.longest() == 0 || book.longest() % known == 0)
                            && sample.size() % book.longest() <= 1
                    : book.longest() >= longest
                            && (book.shortest() <= longest || framing.format() == RecordFormat.TEXT);
            Fit fit = hasLength ? fit(book.choice(), seen, sample) : null;
            if (fit != null) {
                fits.put(book.choice(), fit);
            }
        }
        return fits;
    }

    /** Null unless it converts. Most layouts fail at their first records. */
    private @Nullable Fit fit(LayoutChoice choice, SourceSpec seen, Sample sample) {
        try {
            SourcePlan plan = library.plan(choice);
            plan = (plan.spec().states(Aspect.ENCODING) && !given.has(ReadOptions.ENCODING)
                            ? plan
                            : plan.withPage(seen.page()))
                    .withFraming(seen.framing().withLrecl(0));
            Framing framing = plan.givenFraming();
            Fit start = new Fit(
                    sample.first(Math.max(FIRST_BYTES, FIRST_RECORDS * framing.length())),
                    framing,
                    plan.model(),
                    FIRST_RECORDS);
            if (2 * start.badCount() > start.records()) {
                return null;
            }
            Fit fit = new Fit(sample.first(JUDGED_BYTES), framing, plan.model(), JUDGED_RECORDS);
            return fit.converts() && fit.isSupported() && !fit.hasLinesThatEndEarly() ? fit : null;
        } catch (CobtabException unsuitable) {
            return null;
        }
    }
}
