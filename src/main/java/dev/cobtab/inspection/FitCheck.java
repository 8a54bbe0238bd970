package dev.cobtab.inspection;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.DataFile;
import dev.cobtab.option.CommandText;
import dev.cobtab.probe.FileSamples;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.ForeignText;
import dev.cobtab.probe.NationalLetters;
import dev.cobtab.probe.Period;
import dev.cobtab.probe.Sample;
import dev.cobtab.probe.Shifts;
import dev.cobtab.probe.SpacedNuls;
import dev.cobtab.probe.UsualColumns;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.Aspect;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds a reading against a file's bytes before anything is written. It objects only where another explanation of the bytes
 * is plainly better, so data that is merely odd passes. A first, quick look decides whether any other is worth trying.
 */
public final class FitCheck {
    private static final int GLANCE_RECORDS = 24;
    private static final int GLANCE_BYTES = 6 * 1024;

    private final SourcePlan plan;
    private final SourceSpec spec;
    private final Framing framing;
    private final FileSamples samples;
    private final Sample sample;
    private final int glanceBytes;
    private final Fit glance;

    FitCheck(SourcePlan plan, Framing framing, FileSamples samples) {
        this.plan = plan;
        this.framing = framing;
        this.samples = samples;
        spec = plan.spec();
        sample = samples.start();
        int length = Math.min(framing.length(), DataFile.SAMPLE_BYTES);
        glanceBytes = Math.max(Math.max(1024, 6 * length), Math.min(GLANCE_BYTES, GLANCE_RECORDS * length));
        glance = new Fit(
                sample.first((int) framing.skipStart() + glanceBytes), framing, plan.model(), Candidate.THOROUGH);
    }

    /** Why the run must stop, if the bytes plainly suit another reading better or show damage; or null. */
    public static @Nullable Diagnostic objection(SourcePlan plan, Framing framing, FileSamples samples) {
        // A set that needs a rule stops the run in any case, with a message of its own.
        if (samples.start().bytes().length == 0 || !plan.model().ambiguousSets().isEmpty()) {
            return null;
        }
        Objection objection = new FitCheck(plan, framing, samples).objection();
        return objection == null
                ? null
                : objection
                        .diagnostic(samples.start().name())
                        .help("if you are sure of this reading, pass --no-fit-check");
    }

    @Nullable
    Objection objection() {
        Period.Drift drift =
                framing.format() == RecordFormat.F ? period().instead(framing.length(), sample.size() < 0) : null;
        boolean lookFurther = spec.page().isEbcdic() && new NationalLetters(glance).areSeen();
        Objection found =
                ofCharacters(lookFurther ? new Fit(sample, framing, plan.model(), Candidate.THOROUGH) : glance, spec);
        boolean drifts = drift != null && !spec.states(Aspect.LRECL);
        boolean miscut = drifts || glance.mayBeMiscut() || mayHaveHeader();
        if (found == null && (miscut || glance.mayBeShifted() || Rivals.mayBeOfDialect(glance))) {
            found = ofRivals(miscut, drifts);
        }
        if (found == null && framing.format() == RecordFormat.F && !spec.states(Aspect.LRECL)) {
            found = ofLength(drift);
        }
        return found != null
                ? found
                : new LaterParts(plan, framing, samples, glance, drift == null).objection(glanceBytes);
    }

    private boolean mayHaveHeader() {
        return framing.format() == RecordFormat.F
                && framing.skipStart() == 0
                && new UsualColumns(samples, framing.length(), spec.page(), GLANCE_RECORDS).startsStrangely();
    }

    private Period period() {
        return new Period(sample, (int) framing.skipStart(), spec.page());
    }

    /** What single bytes give away, wherever the fields lie. */
    static @Nullable Objection ofCharacters(Fit fit, SourceSpec spec) {
        List<Item> spaced = SpacedNuls.in(fit);
        if (!spaced.isEmpty()) {
            return Objection.ofDamage(
                    "the file's x'00' bytes were changed to x'20'",
                    "its records hold no x'00', and the values of "
                            + Words.list(spaced.stream().map(Item::name).toList())
                            + " start with x'20' where zeros belong",
                    Objection.TRANSFER_AGAIN);
        }
        CodePage page = spec.page();
        if (!page.isSingleByte()) {
            return null;
        }
        if (page.isEbcdic()) {
            NationalLetters.Misread misread = new NationalLetters(fit).misread();
            return misread == null
                    ? null
                    : Objection.ofReading(
                            "the text is not in " + page.name(),
                            Words.count(misread.words(), "word") + " have a symbol inside, where " + misread.page()
                                    + " has a letter",
                            "ask for the file's CCSID, and pass it as in --encoding " + misread.page());
        }
        ForeignText foreign = new ForeignText();
        foreign.add(fit);
        return foreign.isUtf8() && foreign.utf8Characters() > 1
                ? Objection.ofReading(
                        "the text is UTF-8, but it is being read as " + page.name(),
                        "its bytes beyond ASCII make " + Words.count(foreign.utf8Characters(), "whole UTF-8 character"),
                        "pass --encoding utf-8")
                : null;
    }

    private @Nullable Objection ofRivals(boolean miscut, boolean drifts) {
        ReadingSearch search = new ReadingSearch(
                samples,
                new OtherFramings(samples),
                spec,
                framing.length(),
                miscut ? ReadingSearch.Reach.CUTS : ReadingSearch.Reach.FIELDS);
        Candidate given = search.judge(plan, framing);
        Objection damage = Transfers.objection(given, search.sample());
        if (damage != null) {
            return damage;
        }
        Candidate best = search.best(given, drifts);
        if (best.fit().isPlainlyBetterThan(given.fit())) {
            String options = CommandText.changes(spec, best.spec());
            String mend = Shifts.inside(best.fit())
                    .map(shift -> "check the copybook's version: under " + options + ", " + shift.describe())
                    .orElse("pass " + options);
            return Objection.ofReading(
                    "the bytes suit another reading plainly better: " + options,
                    given.fit().contrast(best.fit()),
                    mend);
        }
        if (drifts) {
            return null;
        }
        Optional<Shifts.Shift> turned = framing.format() == RecordFormat.F && !spec.states(Aspect.SKIP_START)
                ? Shifts.acrossRecords(given.fit())
                : Optional.empty();
        return turned.map(shift -> Objection.ofStep(shift, ""))
                .or(() -> Shifts.inside(given.fit()).map(this::ofShift))
                .orElse(null);
    }

    private @Nullable Objection ofShift(Shifts.Shift shift) {
        boolean prefix = shift.ofAllFields() && shift.by() > 0;
        if (prefix && spec.states(Aspect.RECORD_OFFSET)) {
            return null;
        }
        return Objection.ofReading(
                shift.describe(),
                shift.evidence(),
                prefix
                        ? "pass --record-offset " + (spec.rules().recordOffset() + shift.by())
                        : "check that this is the version of the copybook that wrote the file");
    }

    private @Nullable Objection ofLength(Period.@Nullable Drift drift) {
        int length = drift != null ? drift.length() : period().paddedTo(framing.length());
        if (length == 0) {
            return null;
        }
        String evidence = drift == null
                ? "after each record comes nothing but padding, up to that length"
                : "at that length " + Math.round(100 * drift.share())
                        + "% of the places where fields seem to start line up, and at the layout's "
                        + Math.round(100 * drift.usual()) + "%";
        return Objection.ofReading(
                "the records repeat every " + Words.count(length, "byte") + ", and are being read as "
                        + Words.number(framing.length()),
                evidence,
                "check that this is the file's copybook; if it is, pass --lrecl " + length);
    }
}
