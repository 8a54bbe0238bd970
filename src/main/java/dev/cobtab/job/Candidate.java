package dev.cobtab.job;

import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;

/** One way to read a sample, and how well it does. */
record Candidate(SourcePlan reading, Settings options, Fit fit, double cost) {
    static final int QUICK = 200;
    static final int THOROUGH = 4000;

    static Candidate of(Settings options, SourcePlan reading, Sample sample, int records) {
        Framing framing = SourcePlan.givenFraming(
                options,
                reading.model().longestRecord(),
                reading.model().rules().page());
        Fit fit = new Fit(sample, reading.probed(framing, sample), reading.model(), records);
        return new Candidate(reading, options, fit, fit.cost());
    }

    static Candidate of(Settings options, Sample sample, int records) {
        return of(options, SourcePlan.of(options), sample, records);
    }
}
