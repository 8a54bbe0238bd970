package dev.cobtab.inspection;

import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;

/** One way to read a sample, and how well it does. */
record Candidate(SourcePlan plan, Fit fit, double cost) {
    static final int QUICK = 200;
    static final int THOROUGH = 4000;

    static Candidate of(SourcePlan plan, Sample sample, int records) {
        Fit fit = new Fit(sample, plan.framing(sample), plan.model(), records);
        return new Candidate(plan, fit, fit.cost());
    }

    SourceSpec spec() {
        return plan.spec();
    }
}
