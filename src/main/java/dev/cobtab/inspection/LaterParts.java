package dev.cobtab.inspection;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.probe.CharsetFamily;
import dev.cobtab.probe.FileSamples;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Period;
import dev.cobtab.probe.Sample;
import dev.cobtab.probe.Shifts;
import dev.cobtab.probe.UsualColumns;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.SourcePlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the middle and the end of a file against its start, to find one that was put together from unlike pieces. */
final class LaterParts {
    private static final int LAST_RECORDS = 3;
    private static final int END_RECORDS = 10;

    /** Records that score this part of what the first ones do are like them. */
    private static final double AS_GOOD = 0.8;

    private final SourcePlan plan;
    private final Framing framing;
    private final FileSamples samples;
    private final Fit start;
    private final @Nullable Period period;

    /** @param period that of the start, or null if it shows another length than the framing's */
    LaterParts(SourcePlan plan, Framing framing, FileSamples samples, Fit start, @Nullable Period period) {
        this.plan = plan;
        this.framing = framing;
        this.samples = samples;
        this.start = start;
        this.period = period;
    }

    @Nullable
    Objection objection(int windowBytes) {
        for (FileSamples.Window window :
                samples.later(framing, windowBytes, Math.min(windowBytes, END_RECORDS * framing.length()))) {
            Objection found = ofCharset(window);
            if (found == null && framing.format() == RecordFormat.F && period != null) {
                found = ofLength(window, period.shareAt(framing.length()));
            }
            if (found == null && framing.format() == RecordFormat.TEXT) {
                found = ofLineEnds(window);
                found = found != null ? found : ofLines(window);
            }
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static Objection change(FileSamples.Window window, String what, String evidence) {
        return Objection.ofDamage(
                "the file's " + what + " changes on the way to byte "
                        + Words.number(window.offset() + window.sample().bytes().length),
                evidence,
                "it seems to be several files joined: convert each part by itself");
    }

    private @Nullable Objection ofCharset(FileSamples.Window window) {
        Sample part = window.sample();
        boolean placed = framing.format() == RecordFormat.F;
        TableModel model = placed ? plan.model() : null;
        List<Sample> parts = new ArrayList<>(List.of(part));
        int last = LAST_RECORDS * framing.length();
        if (window.endsFile() && part.bytes().length > last) {
            parts.add(new Sample(
                    part.name(),
                    Arrays.copyOfRange(part.bytes(), part.bytes().length - last, part.bytes().length),
                    last));
        }
        for (Sample judged : parts) {
            // Where the fields cannot be found, numbers are judged as if they were characters, so the start must pass
            // that same test.
            if (CharsetFamily.contradicts(
                            judged, framing.bare(), model, plan.spec().page())
                    && (placed
                            || CharsetFamily.of(samples.start(), framing, null).isPlainly(framing.ebcdic()))) {
                return change(
                        window,
                        "character set",
                        "it is "
                                + (framing.ebcdic()
                                        ? "EBCDIC at its start, and ASCII there"
                                        : "ASCII at its start, and EBCDIC there"));
            }
        }
        return null;
    }

    /** @param usual how well the start repeats at the records' length */
    private @Nullable Objection ofLength(FileSamples.Window window, double usual) {
        Period there = new Period(window.sample(), 0, plan.spec().page());
        if (there.shareAt(framing.length()) < 0.75 * usual) {
            Period.Drift drift = there.instead(framing.length(), true);
            if (drift != null) {
                return change(
                        window,
                        "record format",
                        "its records have " + Words.count(framing.length(), "byte") + " at its start, and repeat every "
                                + Words.number(drift.length()) + " there");
            }
        }
        return ofPhase(window);
    }

    /** Bytes that were lost or added on the way leave the same records, out of step. */
    private @Nullable Objection ofPhase(FileSamples.Window window) {
        Fit there = window.fit(framing, plan.model());
        Objection characters = ofCharacters(window, there);
        if (characters != null) {
            return characters;
        }
        String where = " by byte " + Words.number(window.offset());
        int by = columns().stepOf(window.sample().bytes());
        if (by > 0) {
            return Objection.ofStep(
                    by, where, "only then do their columns hold the sorts of byte that they hold at the start");
        }
        if (!there.mayBeMiscut() || isAsGood(there)) {
            return null;
        }
        return Shifts.acrossRecords(there)
                .filter(Shifts.Shift::isPlain)
                .map(shift -> Objection.ofStep(shift.by(), where, shift.evidence()))
                .orElse(null);
    }

    private @Nullable Objection ofCharacters(FileSamples.Window window, Fit there) {
        return Characters.objection(
                there, () -> samples.around(window, framing).fit(framing, plan.model()), plan.spec());
    }

    private UsualColumns columns() {
        return new UsualColumns(samples, framing, plan.spec().page(), start.records());
    }

    private boolean isAsGood(Fit there) {
        return there.records() == 0 || there.score() / there.records() > AS_GOOD * start.score() / start.records();
    }

    private @Nullable Objection ofLines(FileSamples.Window window) {
        Fit there = window.fit(framing, plan.model());
        Objection characters = ofCharacters(window, there);
        if (characters != null || !there.mayBeShifted() || isAsGood(there)) {
            return characters;
        }
        return Shifts.inside(there)
                .filter(shift -> shift.isPlain() || (there.hasTails() && !start.hasTails() && shift.by() > 0))
                .map(shift -> change(window, "layout", "there " + shift.describe()))
                .orElse(null);
    }

    private @Nullable Objection ofLineEnds(FileSamples.Window window) {
        int usual = Math.max(framing.length(), start.lengths().max().orElse(0));
        int longest = new Sample(
                        window.sample().name(),
                        window.sample().bytes(),
                        window.sample().bytes().length)
                .frame(framing.bare().withLength(1), null, Integer.MAX_VALUE)
                .lengths()
                .max()
                .orElse(0);
        return longest >= 3L * usual + 2 && !start.hasTails()
                ? change(
                        window,
                        "record format",
                        "it is lines at its start, and has no line end for " + Words.count(longest, "byte") + " there")
                : null;
    }
}
