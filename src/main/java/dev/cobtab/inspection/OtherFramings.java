package dev.cobtab.inspection;

import dev.cobtab.codec.CodePage;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.probe.FileSamples;
import dev.cobtab.probe.Headers;
import dev.cobtab.probe.Period;
import dev.cobtab.probe.Sample;
import dev.cobtab.probe.Shifts;
import dev.cobtab.probe.UsualColumns;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.Aspect;
import dev.cobtab.spec.FramingSpec;
import dev.cobtab.spec.SourceSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The other ways in which a file could be cut into records. */
final class OtherFramings {
    private static final int USUAL_RECORDS = 400;
    private static final int JUDGED_BYTES = 16 * 1024;
    private static final int MOST_EXTRA_RECORDS = 8;

    private final FileSamples samples;
    private final Sample sample;
    private int period = -1;

    OtherFramings(FileSamples samples) {
        this.samples = samples;
        sample = samples.start();
    }

    /** The length at which the bytes repeat, or 0. Finding it is slow, and it is the same for every reading. */
    int period(CodePage page) {
        period = period < 0 ? new Period(sample, 0, page).strongest() : period;
        return period;
    }

    /** @param thorough whether to try what can matter only to a run that would fail by itself */
    List<FramingSpec> of(Candidate current, boolean thorough) {
        SourceSpec spec = current.spec();
        FramingSpec given = spec.framing();
        Framing framing = current.fit().framing();
        TableModel model = current.plan().model();
        List<FramingSpec> others = new ArrayList<>();
        boolean settled = spec.states(Aspect.RECFM) || spec.states(Aspect.RECORD_HEADER);
        if (framing.format() != RecordFormat.F) {
            if (framing.format() == RecordFormat.TEXT && !settled) {
                others.add(given.as(RecordFormat.F));
            }
            footerOfVariable(current).ifPresent(others::add);
            return others;
        }
        if (!settled && !spec.states(Aspect.LRECL)) {
            Headers.find(sample, framing, model.longestRecord() + 64)
                    .ifPresent(found -> others.add(given.withLrecl(0).like(found)));
            if (!model.hasOneLength()) {
                others.add(given.withLrecl(0).as(RecordFormat.IMPLIED));
            }
            int header =
                    spec.states(Aspect.SKIP_START) ? 0 : Headers.firstDescriptor(sample, model.longestRecord() + 64);
            if (header > 0) {
                others.add(given.withLrecl(0).as(RecordFormat.V).skipping(header, given.skipEnd()));
            }
        }
        if (!spec.states(Aspect.LRECL) && given.lrecl() == 0) {
            lengths(current, thorough).forEach(length -> others.add(fixed(current, given.withLrecl(length))));
        }
        if (!spec.states(Aspect.SKIP_START)
                && !spec.states(Aspect.SKIP_END)
                && given.skipStart() + given.skipEnd() == 0) {
            others.addAll(headersAndFooters(current));
        }
        return others;
    }

    /** The format is stated only if the new length would have it judged otherwise. */
    private FramingSpec fixed(Candidate current, FramingSpec framing) {
        try {
            return current.plan()
                                    .withFraming(framing)
                                    .framing(sample.first(JUDGED_BYTES))
                                    .format()
                            == RecordFormat.F
                    ? framing
                    : framing.as(RecordFormat.F);
        } catch (CobtabException undecided) {
            return framing.as(RecordFormat.F);
        }
    }

    private Set<Integer> lengths(Candidate current, boolean thorough) {
        int length = current.fit().framing().length();
        CodePage page = current.spec().page();
        Period own = new Period(sample, (int) current.fit().framing().skipStart(), page);
        Set<Integer> lengths = new LinkedHashSet<>();
        Period.Drift drift = own.instead(length, thorough);
        if (drift != null) {
            lengths.add(drift.length());
        }
        if (thorough) {
            lengths.add(period(page));
        }
        lengths.addAll(List.of(length + 1, length + 2));
        // Under rules, every second record may be of another type.
        if (current.plan().model().hasOneLength()) {
            Period.Drift multiple = own.multipleOf(length);
            lengths.addAll(List.of(multiple == null ? 0 : multiple.length(), own.paddedTo(length)));
            Period.Drift part = own.partOf(length, current.plan().model().shortestRecord());
            lengths.add(part == null ? 0 : part.length());
        }
        lengths.removeIf(other -> other == 0 || other == length);
        return lengths;
    }

    /** That the size comes out even is no evidence, so the bytes to skip must look unlike those of a record. */
    private List<FramingSpec> headersAndFooters(Candidate current) {
        int length = current.fit().framing().length();
        long size = sample.size();
        int leftOver = size < 0 ? 0 : (int) (size % length);
        UsualColumns usual = new UsualColumns(
                samples, current.fit().framing(), current.spec().page(), USUAL_RECORDS);
        List<FramingSpec> found = new ArrayList<>();
        if (leftOver == 0 && !usual.startsStrangely()) {
            return found;
        }
        Set<Integer> phases = new LinkedHashSet<>(List.of(leftOver, 0));
        phases.addAll(Shifts.ofAllFields(current.fit(), length - 1));
        for (int phase : phases) {
            int head = phase;
            int foot = size < 0 ? 0 : (int) ((size - head) % length);
            if (head + foot == 0 || (size >= 0 && head + foot + length > size)) {
                continue;
            }
            for (int i = 0; i < MOST_EXTRA_RECORDS && usual.areStrange(head, length); i++) {
                head += length;
            }
            for (int i = 0;
                    i < MOST_EXTRA_RECORDS
                            && foot > 0
                            && size - foot - length > head
                            && usual.areStrange(size - foot - length, length);
                    i++) {
                foot += length;
            }
            boolean headed = head == 0 || (usual.areStrange(0, head) && !usual.startsLikeRecordAt(head));
            boolean little = size < 0 || head + foot <= Math.max(length, size / 4);
            if (headed && little && (foot == 0 || usual.areStrange(size - foot, foot))) {
                found.add(current.spec().framing().skipping(head, foot));
            }
        }
        return found;
    }

    /** A file that was cut off ends in a descriptor whose record is not all there; a footer has none. */
    private Optional<FramingSpec> footerOfVariable(Candidate current) {
        Framing framing = current.fit().framing();
        if (!sample.isWhole()
                || framing.format() != RecordFormat.V
                || framing.skipEnd() > 0
                || current.spec().states(Aspect.SKIP_END)) {
            return Optional.empty();
        }
        Diagnostic broken = sample.frame(framing, null, Integer.MAX_VALUE).broken();
        if (broken == null || !(broken.place() instanceof Place.Bytes place)) {
            return Optional.empty();
        }
        int rest = (int) (sample.size() - place.offset());
        Sample unfinished = new Sample(
                sample.name(), Arrays.copyOfRange(sample.bytes(), (int) place.offset(), sample.bytes().length), -1);
        boolean footer = rest <= MOST_EXTRA_RECORDS * framing.length()
                && 10L * rest < sample.size()
                && unfinished.frame(framing.bare(), null, 1).broken() != null;
        return footer
                ? Optional.of(current.spec().framing().like(framing).skipping(framing.skipStart(), rest))
                : Optional.empty();
    }
}
