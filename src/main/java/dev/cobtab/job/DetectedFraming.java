package dev.cobtab.job;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.io.DataFile;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.util.List;

/**
 * The one framing that all of a run's files share.
 *
 * @param sample that of the first file that is not empty
 * @param readAs the same, but ready for a spanned record that first turns up after the sample
 */
public record DetectedFraming(Sample sample, Framing framing, Framing readAs) {
    /** Stops, with what inspect would find, if the files cannot be read under the options. */
    public static DetectedFraming of(SourcePlan reading, List<DataFile> files) {
        Sample first = Sample.of(files.get(0));
        Framing chosen = framingOf(reading, first);
        for (DataFile file : files.subList(1, files.size())) {
            Sample sample = Sample.of(file);
            Framing own = framingOf(reading, sample);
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
        if (!reading.model().ambiguousSets().isEmpty()) {
            throw reading.ambiguity(InspectHints.rules(reading.settings(), first))
                    .inputFault();
        }
        boolean mayBeSpanned =
                chosen.format() == RecordFormat.VB && reading.givenFraming().format() == RecordFormat.AUTO;
        return new DetectedFraming(first, chosen, mayBeSpanned ? chosen.as(RecordFormat.VBS) : chosen);
    }

    private static Framing framingOf(SourcePlan reading, Sample sample) {
        try {
            return reading.framing(sample);
        } catch (CobtabException stop) {
            throw stop.blame() == CobtabException.Blame.INPUT
                    ? stop.with(InspectHints.explain(stop.diagnostic(), reading.settings(), sample))
                    : stop;
        }
    }

    /** For a reader that does not count as it goes: stops if over half of the first records are bad. */
    public void requireFit(SourcePlan reading) {
        Fit fit = new Fit(sample, framing, reading.model(), RejectLog.FIRST_RECORDS);
        if (2 * fit.badRecords().size() > fit.records()) {
            Diagnostic first = fit.badRecords().get(0).faults().get(0).diagnostic();
            throw InspectHints.explain(
                            first.saying("most of the first records are bad; the first fault: " + first.message()),
                            reading.settings(),
                            sample)
                    .inputFault();
        }
    }
}
