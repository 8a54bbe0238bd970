package dev.cobtab.probe;

import dev.cobtab.copybook.Dialect;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.table.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Whether another reading explains the same bytes better than the current one. */
public record Contest(Fit current, Fit rival) {
    /** What stray data weighs where it is gone once the unused slots are kept. What a buffer had left would lie in those slots too. */
    private static final int STRAY_AFTER_SLIDING = 6;

    public boolean isPlainlyWon() {
        // There are only two ways to keep a DEPENDING ON table, and three to store a float.
        Dialect own = current.model.dialect();
        Dialect other = rival.model.dialect();
        return isWonBy(own.odo() == other.odo() && own.floats() == other.floats() ? Fit.PLAIN_BITS : Fit.FEW_BITS);
    }

    public boolean isWonBy(int bits) {
        boolean rejectsMore = 10 * rival.badCount() > rival.records() + 9 * current.badCount();
        if (!rival.framesWhole() || rejectsMore) {
            return false;
        }
        ReadingComparison comparison = compare();
        double gain =
                keepsSlots() ? comparison.gain() : Math.min(rival.score() - current.score(), comparison.sureGain());
        return gain >= bits
                && (comparison.mendsWhatIsOdd() || comparison.gainsThroughout(bits < Fit.PLAIN_BITS ? 1 : 2));
    }

    /** Whether the rival does better in more than the number of records. To pass over odd ones explains nothing. */
    public boolean gainsInSomeField() {
        return rival.records() >= current.records() || compare().gain() > 0;
    }

    /** The field that gains most, and how it looks under each reading; or empty. */
    public String evidence() {
        return compare().evidence();
    }

    /** Whether both give the same values, as far as both go. */
    public boolean readAlike() {
        List<List<DecodedField>> own = List.copyOf(current.fields.values());
        List<List<DecodedField>> theirs = List.copyOf(rival.fields.values());
        return own.size() == theirs.size()
                && IntStream.range(0, own.size())
                        .allMatch(
                                i -> readAlike(own.get(i).get(0), theirs.get(i).get(0)));
    }

    private static boolean readAlike(DecodedField own, DecodedField their) {
        Vector a = own.values();
        Vector b = their.values();
        return a.type().kind() == b.type().kind()
                && IntStream.range(0, Math.min(own.rows(), their.rows())).allMatch(row -> a.matches(row, b, row));
    }

    private boolean keepsSlots() {
        return rival.model.dialect().odo() == Dialect.Odo.FIXED
                && current.model.dialect().odo() == Dialect.Odo.SLIDE;
    }

    private ReadingComparison compare() {
        ReadingComparison comparison = new ReadingComparison(current.scale, rival.scale);
        Map<String, FieldTally> unpaired = new HashMap<>();
        rival.tallies.values().forEach(tally -> unpaired.put(tally.item.qualifiedName(), tally));
        for (FieldTally tally : current.tallies.values()) {
            comparison.add(
                    tally,
                    Objects.requireNonNullElse(
                            unpaired.remove(tally.item.qualifiedName()), new FieldTally(tally.item)));
        }
        unpaired.values().forEach(tally -> comparison.add(new FieldTally(tally.item), tally));
        int stray = keepsSlots() ? STRAY_AFTER_SLIDING : Fit.STRAY_DATA;
        comparison.addOddities(stray * current.strays, stray * rival.strays, current.records());
        comparison.addOddities(current.againstRecords, rival.againstRecords, Integer.MAX_VALUE);
        return comparison;
    }
}
