package dev.cobtab.read;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.inspection.InspectHints;
import dev.cobtab.io.DataFile;
import dev.cobtab.probe.CharsetFamily;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.SourcePlan;
import java.util.List;

/**
 * The one framing that all of a run's files share.
 *
 * @param sample that of the first file that is not empty
 * @param readAs the same, but ready for a spanned record that first turns up after the sample
 */
public record DetectedFraming(Sample sample, Framing framing, Framing readAs) {
    /** A run stops if over half of so many records at its start are bad. */
    public static final int FIRST_RECORDS = 1000;

    /** Stops, with what inspect would find, if the files cannot be read under the options. */
    public static DetectedFraming of(SourcePlan plan, List<DataFile> files) {
        Sample first = Sample.of(files.get(0));
        Framing chosen = explainedFramingOf(plan, files, first);
        for (DataFile file : files.subList(1, files.size())) {
            Sample sample = Sample.of(file);
            Framing own = explainedFramingOf(plan, files, sample);
            boolean blocked = own.format().isBlocked() && chosen.format().isBlocked();
            if (first.bytes().length == 0) {
                first = sample;
                chosen = own;
            } else if (blocked && own.format() == RecordFormat.VBS) {
                chosen = own;
            } else if (own.format() != chosen.format() && sample.bytes().length > 0 && !blocked) {
                throw Diagnostic.of(first.name() + " looks like " + chosen.format() + ", but " + file.name()
                                + " looks like " + own.format())
                        .help("convert them apart, or pass --recfm if they are the same")
                        .inputFault();
            }
        }
        if (!plan.model().ambiguousSets().isEmpty()) {
            throw plan.ambiguity(new InspectHints(plan.spec(), files, first).rules())
                    .inputFault();
        }
        return new DetectedFraming(first, chosen, plan.forWholeFile(chosen));
    }

    private static Framing explainedFramingOf(SourcePlan plan, List<DataFile> files, Sample sample) {
        try {
            return framingOf(plan, sample);
        } catch (CobtabException stop) {
            throw stop.blame() == CobtabException.Blame.INPUT
                    ? stop.with(new InspectHints(plan.spec(), files, sample).explain(stop.diagnostic()))
                    : stop;
        }
    }

    /** For a reader that does not count as it goes: stops if over half of the first records are bad. */
    public void requireFit(SourcePlan plan, List<DataFile> files) {
        Fit fit = new Fit(sample, framing, plan.model(), FIRST_RECORDS);
        if (2 * fit.badRecords().size() > fit.records()) {
            Diagnostic first = fit.badRecords().get(0).faults().get(0).diagnostic();
            throw new InspectHints(plan.spec(), files, sample)
                    .explain(first.saying("most of the first records are bad; the first fault: " + first.message()))
                    .inputFault();
        }
    }

    /** The framing of one file, once its sample has shown that it can be read under a plan. */
    public static Framing framingOf(SourcePlan plan, Sample sample) {
        Framing framing = plan.framing(sample);
        CharsetFamily.require(sample, framing, plan.model());
        if (sample.bytes().length > 0) {
            plan.model().requireSuits(framing.format());
        }
        return framing;
    }
}
