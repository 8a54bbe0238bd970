package dev.cobtab.inspection;

import dev.cobtab.copybook.Item;
import dev.cobtab.probe.ControlRecords;
import dev.cobtab.probe.FileSamples;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.SourcePlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a header or a trailer that would become a row, and so add its date or its total to the data. */
record OuterRecords(SourcePlan plan, Framing framing, FileSamples samples, Fit start) {
    private static final int LAST_RECORDS = 8;
    private static final int WHOLE_BYTES = 8 * 1024;

    /** Rules have said what each record is, so under those there is none. */
    @Nullable
    Objection objection() {

        if (start.takesAnyLine() || !plan.spec().rules().when().isEmpty()) {
            return null;
        }
        String header = ControlRecords.header(start);
        if (header != null) {
            return of("the first record is a header", header, "--skip-start");
        }
        Fit end = end();
        String trailer = end == null ? null : ControlRecords.trailer(end);
        if (trailer == null
                && end != null
                && samples.start().isWhole()
                && ControlRecords.endsInLargest(
                        start,
                        end,
                        samples.start().size() > 2L * (start.records() + end.records()) * framing.length())) {
            Item total = ControlRecords.total(
                    samples.start()
                            .frame(framing, plan.model(), Integer.MAX_VALUE)
                            .chunks(),
                    plan.model());
            trailer = total == null ? null : "its " + total.name() + " is the sum of all the others";
        }
        return trailer == null ? null : of("the last record is a trailer", trailer, "--skip-end");
    }

    /** The last records, or null if they cannot be found without reading the whole file. */
    private @Nullable Fit end() {
        Sample first = samples.start();
        if (framing.format() != RecordFormat.F && framing.format() != RecordFormat.TEXT) {
            return first.isWhole() && first.bytes().length <= WHOLE_BYTES
                    ? new Fit(first, framing, plan.model(), Integer.MAX_VALUE)
                    : null;
        }
        List<FileSamples.Window> windows =
                samples.later(framing, Integer.MAX_VALUE, LAST_RECORDS * (framing.length() + 2));
        if (windows.isEmpty()) {
            return new Fit(first, framing, plan.model(), Integer.MAX_VALUE);
        }
        return windows.get(0).endsFile() ? windows.get(0).fit(framing, plan.model()) : null;
    }

    private Objection of(String what, String evidence, String option) {
        return Objection.ofReading(
                what + ", and would become a row",
                evidence,
                "describe it in the copybook and pass --when rules, or pass over it with --skip CONDITION"
                        + (framing.format() == RecordFormat.F ? " or " + option + " " + framing.length() : ""));
    }
}
