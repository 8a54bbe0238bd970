package dev.cobtab.survey;

import dev.cobtab.handover.Member;
import dev.cobtab.io.DataFile;
import dev.cobtab.pipeline.Source;
import dev.cobtab.read.DetectedFraming;
import dev.cobtab.read.RecordSource;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.InOrder;
import java.util.List;
import java.util.function.Predicate;

/**
 * A file read as a conversion would read it, with its keys and its declared totals checked.
 *
 * @param isWhole false if the scan stopped before the end
 */
record RecordScan(long records, long bad, boolean isWhole) {
    /** @param reader gets the tables of each chunk, and returns whether to go on */
    static RecordScan of(SourcePlan plan, Member file, long mostBytes, Predicate<Source.Lane> reader) {
        List<DataFile> files = List.of(DataFile.of(file.path().toString()));
        try (RecordSource source = new RecordSource(plan, files, DetectedFraming.unchecked(plan, files))) {
            source.checkKeys();
            source.checkTotals();
            Source.Lane lane = source.newLane();
            long records = 0;
            long bad = 0;
            while (lane.take()) {
                Source.Intake intake = lane.decode(InOrder.ALONE);
                lane.audit().run();
                records += intake.records();
                bad += intake.bad().size();
                if (!reader.test(lane) || source.bytesRead() > mostBytes) {
                    return new RecordScan(records, bad, false);
                }
            }
            source.finish();
            return new RecordScan(records, bad, true);
        }
    }
}
