package dev.cobtab.inspection;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.probe.FormatProbe;
import dev.cobtab.probe.Headers;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.Aspect;
import dev.cobtab.spec.FramingSpec;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Looks for the reading options under which a copybook fits a sample best. It never changes one that the user gave. */
final class OptionSearch {
    /** A change must do clearly better than the default, or noise would pick it. */
    private static final double MARGIN = 0.7;

    private static final double GOOD_ENOUGH = 0.35;

    private final SourceSpec given;
    private final Sample sample;
    private final IntSupplier period;

    OptionSearch(SourceSpec given, Sample sample, IntSupplier period) {
        this.given = given;
        this.sample = sample;
        this.period = period;
    }

    /** @param start the given spec, with the charset family settled */
    Candidate best(SourceSpec start) {
        SourcePlan plain = SourcePlan.of(start);
        Candidate first = framed(plain);
        Candidate best = first;
        boolean hasBinaries = plain.model().layout().root().tree().stream()
                .anyMatch(item -> item.storage() instanceof Storage.Binary
                        || item.storage() instanceof Storage.Floating
                        || item.dependingOn() != null);
        if (hasBinaries) {
            best = vary(
                    best,
                    start,
                    Aspect.COMPILER,
                    SourceSpec::withCompiler,
                    List.of(
                            Dialect.Compiler.MICROFOCUS,
                            Dialect.Compiler.GNUCOBOL,
                            Dialect.Compiler.FUJITSU,
                            Dialect.Compiler.IBM_I));
            Candidate floats = varyDialect(first, Aspect.FLOAT, Dialect::with, Dialect.FloatFormat.values());
            best = floats.cost() <= best.cost() ? floats : best;
            best = varyDialect(best, Aspect.FLOAT, Dialect::with, Dialect.FloatFormat.values());
            best = varyDialect(best, Aspect.BINARY_SIZES, Dialect::with, Dialect.BinarySizes.values());
            best = varyDialect(best, Aspect.SYNC, Dialect::with, Dialect.Sync.values());
            best = varyDialect(best, Aspect.NATIVE_ORDER, Dialect::with, Dialect.Order.values());
            best = varyDialect(best, Aspect.ODO, Dialect::with, Dialect.Odo.values());
        }
        if (!best.spec().page().isEbcdic()) {
            best = vary(
                    best,
                    unframed(best),
                    Aspect.ENCODING,
                    SourceSpec::withPage,
                    List.of(CodePage.named("utf-8"), CodePage.named("iso-8859-1")));
        }
        int extra = best.cost() < GOOD_ENOUGH
                ? 0
                : longestFramed(best) - best.plan().model().longestRecord();
        if (extra > 0) {
            Candidate shifted = vary(
                    best,
                    unframed(best),
                    Aspect.RECORD_OFFSET,
                    (spec, offset) -> spec.withRules(spec.rules().withRecordOffset(offset)),
                    List.of(extra));
            best = shifted.fit().isChecked() ? shifted : best;
        }
        return best.cost() < GOOD_ENOUGH || !best.fit().paddedNumbers().isEmpty() ? best : first;
    }

    private int longestFramed(Candidate candidate) {
        return candidate.fit().framing().format() == RecordFormat.F
                ? period.getAsInt()
                : sample.frame(candidate.fit().framing(), candidate.plan().model(), Candidate.QUICK)
                        .lengths()
                        .max()
                        .orElse(0);
    }

    /** A candidate's spec without the framing that was found for it. */
    private SourceSpec unframed(Candidate candidate) {
        return candidate.spec().withFraming(given.framing());
    }

    private <T> Candidate varyDialect(
            Candidate current, Aspect aspect, BiFunction<Dialect, T, Dialect> change, T[] values) {
        return vary(
                current,
                unframed(current),
                aspect,
                (spec, value) -> spec.withDialect(change.apply(spec.dialect(), value)),
                List.of(values));
    }

    private <T> Candidate vary(
            Candidate current,
            SourceSpec base,
            Aspect aspect,
            BiFunction<SourceSpec, T, SourceSpec> change,
            List<T> values) {
        Candidate best = current;
        for (T value : values) {
            if (given.states(aspect) || best.cost() < 0.001) {
                break;
            }
            try {
                best = better(best, framed(SourcePlan.of(change.apply(base, value))));
            } catch (CobtabException unsuitable) {
                // The copybook does not compile, or the file cannot be framed, under this value.
            }
        }
        return best;
    }

    private static Candidate better(Candidate current, Candidate other) {
        return other.cost() < MARGIN * current.cost() && other.cost() < current.cost() - 0.0005 ? other : current;
    }

    private Candidate quick(SourcePlan plan, FramingSpec framing) {
        return Candidate.of(plan.withFraming(framing), sample, Candidate.QUICK);
    }

    /** The best framing for one model. */
    private Candidate framed(SourcePlan plan) {
        FramingSpec framing = plan.spec().framing();
        boolean settled = given.states(Aspect.RECFM) || given.states(Aspect.RECORD_HEADER);
        Candidate best;
        try {
            best = quick(plan, framing);
        } catch (CobtabException unsuitable) {
            if (settled) {
                throw unsuitable;
            }
            best = quick(plan, framing.like(FormatProbe.choose(sample, plan.givenFraming(), null)));
        }
        if (best.fit().framing().format() != RecordFormat.F) {
            return best;
        }
        int length = plan.model().longestRecord();
        Optional<Framing> prefixed =
                settled ? Optional.empty() : Headers.find(sample, best.fit().framing(), length + 64);
        if (prefixed.isPresent()) {
            Candidate candidate = quick(plan, framing.like(prefixed.get()));
            best = candidate.cost() <= best.cost() + 0.1 ? candidate : best;
        }
        if (best.cost() < 0.05) {
            return best;
        }
        List<FramingSpec> others = new ArrayList<>();
        if (!settled && !plan.model().hasOneLength()) {
            others.add(framing.as(RecordFormat.IMPLIED));
        }
        if (!given.states(Aspect.LRECL)) {
            IntStream.of(period.getAsInt(), length + 1, length + 2)
                    .filter(other -> other > 0 && other != length)
                    .distinct()
                    .forEach(other -> others.add(framing.as(RecordFormat.F).withLrecl(other)));
        }
        if (!given.states(Aspect.SKIP_START) && sample.size() > length && sample.size() % length > 0) {
            Candidate headed = quick(plan, framing.skipping(sample.size() % length, framing.skipEnd()));
            // Skipping always makes the size come out even, so only better values speak for it.
            best = headed.fit().misfit() < MARGIN * best.fit().misfit() - 0.01 ? headed : best;
        }
        for (FramingSpec other : others) {
            Candidate candidate = quick(plan, other);
            // The length at which the bytes repeat shows best where the copybook goes wrong, even if nothing fits.
            boolean repeats = best.cost() > 0.8
                    && candidate.fit().framing().format() == RecordFormat.F
                    && candidate.fit().framing().length() == period.getAsInt()
                    && period.getAsInt() % length != 0;
            best = repeats ? candidate : better(best, candidate);
        }
        return best;
    }
}
