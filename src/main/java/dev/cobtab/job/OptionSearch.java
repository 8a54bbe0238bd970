package dev.cobtab.job;

import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.probe.FormatProbe;
import dev.cobtab.probe.Headers;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for the reading options under which a copybook fits a sample best. It never changes one that the user gave. */
final class OptionSearch {
    /** A change must do clearly better than the default, or noise would pick it. */
    private static final double MARGIN = 0.7;

    private static final double GOOD_ENOUGH = 0.35;

    private final Settings given;
    private final Sample sample;
    private final IntSupplier period;

    OptionSearch(Settings given, Sample sample, IntSupplier period) {
        this.given = given;
        this.sample = sample;
        this.period = period;
    }

    /** @param start the given options, with the charset family settled */
    Candidate best(Settings start) {
        SourcePlan plain = SourcePlan.of(start);
        Candidate first = framed(start, plain);
        Candidate best = first;
        boolean hasBinaries = plain.model().layout().root().tree().stream()
                .anyMatch(item -> item.storage() instanceof Storage.Binary
                        || item.storage() instanceof Storage.Floating
                        || item.dependingOn() != null);
        if (hasBinaries) {
            best = vary(best, start, ReadOptions.DIALECT, "microfocus", "gnucobol", "fujitsu", "ibm-i");
            Candidate floats = vary(first, start, ReadOptions.FLOAT, "ieee", "ieee-little");
            best = floats.cost() <= best.cost() ? floats : best;
            best = vary(best, unframed(best), ReadOptions.FLOAT, "hex", "ieee", "ieee-little");
            best = vary(best, unframed(best), ReadOptions.BINARY_SIZES, "2-4-8", "1-2-4-8", "1-8");
            best = vary(best, unframed(best), ReadOptions.SYNC, "4", "8", "none");
            best = vary(best, unframed(best), ReadOptions.NATIVE_ORDER, "big", "little");
            best = vary(best, unframed(best), ReadOptions.ODO, "slide", "fixed");
        }
        if (!best.reading().model().rules().page().isEbcdic()) {
            best = vary(best, unframed(best), ReadOptions.ENCODING, "utf-8", "iso-8859-1");
        }
        int extra = best.cost() < GOOD_ENOUGH
                ? 0
                : longestFramed(best) - best.reading().model().longestRecord();
        if (extra > 0) {
            Candidate shifted = vary(best, unframed(best), ReadOptions.RECORD_OFFSET, Integer.toString(extra));
            best = shifted.fit().isChecked() ? shifted : best;
        }
        return best.cost() < GOOD_ENOUGH || !best.fit().paddedNumbers().isEmpty() ? best : first;
    }

    private int longestFramed(Candidate trial) {
        return trial.fit().framing().format() == RecordFormat.F
                ? period.getAsInt()
                : sample.frame(trial.fit().framing(), trial.reading().model(), Candidate.QUICK)
                        .lengths()
                        .max()
                        .orElse(0);
    }

    /** A trial's options without the framing that was found for them. */
    private Settings unframed(Candidate trial) {
        Settings options = trial.options().copy();
        Stream.of(
                        ReadOptions.RECFM,
                        ReadOptions.LRECL,
                        ReadOptions.RECORD_HEADER,
                        ReadOptions.LENGTH_ADJUST,
                        ReadOptions.SKIP_START)
                .forEach(options::remove);
        return options.overlay(given);
    }

    private Candidate vary(Candidate current, Settings base, Option<?> option, String... values) {
        Candidate best = current;
        for (String value : values) {
            if (given.has(option) || best.cost() < 0.001) {
                break;
            }
            try {
                Settings options = base.copy().add(option, value);
                best = better(best, framed(options, SourcePlan.of(options)));
            } catch (CobtabException unsuitable) {
                // The copybook does not compile, or the file cannot be framed, under this value.
            }
        }
        return best;
    }

    private static Candidate better(Candidate current, Candidate other) {
        return other.cost() < MARGIN * current.cost() && other.cost() < current.cost() - 0.0005 ? other : current;
    }

    /** The best framing for one model. */
    private Candidate framed(Settings options, SourcePlan reading) {
        boolean settled = given.has(ReadOptions.RECFM) || given.has(ReadOptions.RECORD_HEADER);
        Candidate best;
        try {
            best = Candidate.of(options, reading, sample, Candidate.QUICK);
        } catch (CobtabException unsuitable) {
            if (settled) {
                throw unsuitable;
            }
            Framing unaided = FormatProbe.choose(sample, reading.givenFraming(), null);
            best = Candidate.of(
                    options.copy().add(ReadOptions.RECFM, unaided.format().toString()),
                    reading,
                    sample,
                    Candidate.QUICK);
        }
        if (best.fit().framing().format() != RecordFormat.F) {
            return best;
        }
        int length = reading.model().longestRecord();
        Optional<Framing> prefixed =
                settled ? Optional.empty() : Headers.find(sample, best.fit().framing(), length + 64);
        if (prefixed.isPresent()) {
            Candidate trial = Candidate.of(withFraming(options, prefixed.get()), reading, sample, Candidate.QUICK);
            best = trial.cost() <= best.cost() + 0.1 ? trial : best;
        }
        if (best.cost() < 0.05) {
            return best;
        }
        List<Settings> others = new ArrayList<>();
        if (!settled && !reading.model().hasOneLength()) {
            others.add(options.copy().add(ReadOptions.RECFM, "implied"));
        }
        if (!given.has(ReadOptions.LRECL)) {
            IntStream.of(period.getAsInt(), length + 1, length + 2)
                    .filter(other -> other > 0 && other != length)
                    .distinct()
                    .forEach(other -> others.add(options.copy()
                            .add(ReadOptions.RECFM, "F")
                            .add(ReadOptions.LRECL, Integer.toString(other))));
        }
        if (!given.has(ReadOptions.SKIP_START) && sample.size() > length && sample.size() % length > 0) {
            Candidate headed = Candidate.of(
                    options.copy().add(ReadOptions.SKIP_START, Long.toString(sample.size() % length)),
                    reading,
                    sample,
                    Candidate.QUICK);
            // Skipping always makes the size come out even, so only better values speak for it.
            best = headed.fit().misfit() < MARGIN * best.fit().misfit() - 0.01 ? headed : best;
        }
        for (Settings other : others) {
            Candidate trial = Candidate.of(other, reading, sample, Candidate.QUICK);
            // The length at which the bytes repeat shows best where the copybook goes wrong, even if nothing fits.
            boolean repeats = best.cost() > 0.8
                    && trial.fit().framing().format() == RecordFormat.F
                    && trial.fit().framing().length() == period.getAsInt()
                    && period.getAsInt() % length != 0;
            best = repeats ? trial : better(best, trial);
        }
        return best;
    }

    static Settings withFraming(Settings options, Framing framing) {
        Settings framed = options.copy();
        if (framing.format() == RecordFormat.V && !framing.header().isRdw()) {
            framed.add(ReadOptions.RECORD_HEADER, framing.header().spec());
            return framing.header().adjust() == 0
                    ? framed
                    : framed.add(
                            ReadOptions.LENGTH_ADJUST,
                            Integer.toString(framing.header().adjust()));
        }
        return framed.add(ReadOptions.RECFM, framing.format().toString());
    }
}
