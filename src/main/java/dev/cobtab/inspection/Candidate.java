package dev.cobtab.inspection;

import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;

/** One way to read a sample, and how well it does. */
record Candidate(SourcePlan plan, Fit fit) {
    static final int THOROUGH = 4000;

    static Candidate of(SourcePlan plan, Sample sample) {
        return new Candidate(plan, new Fit(sample, plan.framing(sample), plan.model(), THOROUGH));
    }

    SourceSpec spec() {
        return plan.spec();
    }
}
