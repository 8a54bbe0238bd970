package dev.cobtab.probe;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.pipeline.BadRecord;
import java.util.ArrayList;
import java.util.List;

/** Says in words how well a copybook fits, and where it stops fitting. */
public final class FitFindings {
    private FitFindings() {}

    public static List<Finding> of(Fit fit) {
        int records = fit.records();
        List<BadRecord> bad = fit.badRecords();
        List<Finding> found = new ArrayList<>();
        String fitting = Words.number(records - bad.size()) + " of the first " + Words.count(records, "record")
                + " fit the copybook";
        found.add(Finding.seen(Finding.Topic.FIT, fitting));
        if (records > 0 && bad.isEmpty() && !fit.isChecked()) {
            found.add(Finding.guess(
                    Finding.Topic.MISFIT,
                    "this is the file's copybook. No digits or signs confirm it, so a wrong one could fit as well"));
        }
        if (fit.leftOver > 0) {
            found.add(Finding.seen(
                    Finding.Topic.MISFIT,
                    "the file's size leaves " + Words.count(fit.leftOver, "byte")
                            + " over after the last whole record. If it was cut off, transfer it again; if they are no record, pass --skip-end "
                            + (fit.leftOver + fit.framing.skipEnd())));
        } else if (fit.broken != null) {
            found.add(Finding.seen(
                            Finding.Topic.MISFIT,
                            "the framing breaks after " + Words.count(records, "record")
                                    + "; if the file was cut off, transfer it again")
                    .with(fit.broken.message()));
        }
        Item first = fit.tallies.keySet().stream()
                .filter(item -> fit.mostly(item, FieldEvidence.BAD, FieldEvidence.ABSENT))
                .findFirst()
                .orElse(null);
        if (first != null) {
            found.add(Finding.seen(
                    Finding.Topic.MISFIT, "the first field that mostly does not fit is " + describe(fit, first)));
        }

        if (!bad.isEmpty()) {
            Fault fault = bad.get(0).faults().get(0);
            found.add(Finding.seen(
                            Finding.Topic.MISFIT,
                            "the first fault is in " + fault.field() + " of record " + Words.number(fault.key()))
                    .with(fault.reason() + " (x'"
                            + fault.content()
                                    .substring(0, Math.min(64, fault.content().length())) + "')"));
        }
        fit.tallies.keySet().stream()
                .filter(item -> fit.mostly(item, FieldEvidence.ODD, FieldEvidence.BEYOND_PICTURE))
                .limit(5)
                .forEach(item -> found.add(Finding.guess(
                        Finding.Topic.MISFIT,
                        describe(fit, item) + ", is wrongly declared or placed, since it mostly holds "
                                + (item.storage() instanceof Storage.Text
                                        ? "control characters"
                                        : "values that are unlikely for its picture"))));
        return found;
    }

    private static String describe(Fit fit, Item item) {
        return fit.model.layout().uniqueName(item) + ", " + item.declaration() + " at offset " + item.offset() + " ("
                + item.place().fileAndLine() + ")";
    }
}
