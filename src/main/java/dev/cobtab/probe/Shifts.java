package dev.cobtab.probe;

import static java.util.Objects.requireNonNull;

import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.record.RecordFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The explanation that the fields from some point on lie further on, or further back, than the copybook has them. */
public final class Shifts {
    private static final int FURTHEST = 48;
    private static final int MOST_FIELDS = 60;
    private static final int MOST_ROWS = 64;
    private static final int ENOUGH_ROWS = 16;
    private static final int FEWEST_ROWS = 5;

    /** Some programs start every text with a space or two. */
    private static final int WIDEST_MARGIN = 2;

    /** A shift that loses so many bits a row on the last fields is not made good by earlier ones. */
    private static final int HOPELESS = 6;

    private static final int MOST_ROTATIONS = 2048;

    /**
     * @param by the bytes that the copybook lacks before the field; negative if it has too many
     * @param isPlain false if the fields only look as good or better there, and none was plainly wrong
     */
    public record Shift(Item from, int by, boolean ofAllFields, int gain, boolean isPlain, String evidence) {
        public String describe() {
            String bytes = Words.count(Math.abs(by), "byte");
            return "the fields from " + from.name() + " on fit when read " + bytes
                    + (by > 0
                            ? " later, so the copybook lacks " + bytes
                            : " earlier, so the copybook has " + bytes + " too many")
                    + " before it";
        }
    }

    private final Fit fit;
    private final List<DecodedField> fields = new ArrayList<>();
    private final List<FieldTally> asRead = new ArrayList<>();

    /** Takes the fields from a little before the first that objects. */
    private Shifts(Fit fit, int firstField) {
        this.fit = fit;
        fit.tallies.keySet().stream()
                .skip(firstField)
                .limit(MOST_FIELDS)
                .forEach(item -> fields.add(requireNonNull(fit.fields.get(item)).get(0)));
        fields.forEach(field -> asRead.add(tally(field, false)));
    }

    private FieldTally tally(DecodedField field, boolean acrossRecords) {
        FieldTally tally = new FieldTally(field.item());
        for (int row = 0; row < Math.min(MOST_ROWS, field.rows()); row++) {
            if (field.isLeftOut(row)) {
                continue;
            }
            if (fit.framing.format() == RecordFormat.TEXT && !field.isPresent(row)) {
                tally.add(field, row, FieldEvidence.atEndOfLine(field, row, fit.kinds));
            } else if (field.isInChunk(row)) {
                tally.add(
                        field,
                        row,
                        acrossRecords
                                ? FieldEvidence.ofBytes(field, row, fit.kinds)
                                : FieldEvidence.of(field, row, fit.kinds));
            } else if (!acrossRecords) {
                tally.add(field, row, FieldEvidence.ABSENT);
            }
        }
        tally.finish();
        return tally;
    }

    /** The shift within the records that best mends what is odd about them, if there is one. */
    public static Optional<Shift> inside(Fit fit) {
        List<FieldTally> all = List.copyOf(fit.tallies.values());
        if (all.isEmpty()) {
            return Optional.empty();
        }
        int firstOdd = IntStream.range(0, all.size())
                .filter(i -> all.get(i).isOftenOdd())
                .findFirst()
                .orElse(all.size());
        int firstField = Math.max(0, Math.min(firstOdd - MOST_FIELDS / 4, all.size() - MOST_FIELDS));
        Shifts shifts = new Shifts(fit, firstField);
        Set<Integer> borneOut = shifts.borneOutByLength();
        Set<Integer> tried = new LinkedHashSet<>(borneOut);
        if (fit.oddFields() > (fit.framing.format() == RecordFormat.TEXT ? 0 : 1) || fit.hasLinesThatEndEarly()) {
            IntStream.rangeClosed(1, FURTHEST).forEach(by -> tried.addAll(List.of(by, -by)));
        }
        Shift best = null;
        for (int by : tried) {
            best = better(best, shifts.bestFor(by, borneOut.contains(by), firstField == 0));
        }
        return Optional.ofNullable(best);
    }

    private static @Nullable Shift better(@Nullable Shift one, @Nullable Shift other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        if (one.isPlain != other.isPlain) {
            return one.isPlain ? one : other;
        }
        return other.gain > one.gain ? other : one;
    }

    /** Of all the fields at which a shift could start, the one that gains most. */
    private @Nullable Shift bestFor(int by, boolean borneOut, boolean fromFirstField) {
        Shift best = null;
        ReadingComparison later = new ReadingComparison(1, 1);
        // Bytes that the copybook lacks are a field too, whether they lie at the end, which does no harm, or further
        // in.
        int asTail = borneOut && by > 0
                ? scoreAsText(fields.get(fields.size() - 1), fit.model.layout().length(), by)
                : 0;
        for (int i = fields.size() - 1; i >= 0 && later.gain() > -HOPELESS * later.mostRows() - 1; i--) {
            Item item = fields.get(i).item();
            later.add(asRead.get(i), tally(fields.get(i).shifted(by, MOST_ROWS), false));
            later.addOddities(againstFillerAfter(i, 0), againstFillerAfter(i, by), asRead.get(i).rows);
            int between = 0;
            if (by < 0) {
                between = -scoreOfFieldsBefore(i, -by);
            } else if (borneOut) {
                between = scoreAsText(fields.get(i), item.offset(), by) - asTail;
            }
            // Text alone can line up elsewhere by chance, so only fields that were plainly wrong make it sure.
            boolean much = isMuchBetter(later, by, between, borneOut);
            boolean plain = much && mends(later, borneOut);
            boolean likely = later.isNoOdder() && isLikely(later.gain() + between, later.mostRows(), i, by, borneOut);
            if (item.offset() + by >= 0 && (much || likely)) {
                best = better(
                        best,
                        new Shift(item, by, fromFirstField && i == 0, later.gain() + between, plain, later.evidence()));
            }
        }
        return best;
    }

    /** Records that are longer than the layout leave it open where they have more. Shorter ones usually just lack their padding. */
    private boolean isLikely(int gain, int rows, int field, int by, boolean borneOut) {
        if (by > 0) {
            return borneOut
                    && rows >= FEWEST_ROWS
                    && gain >= (fit.hasTails() && rows >= ENOUGH_ROWS ? 0 : Math.max(Fit.FEW_BITS, rows));
        }
        boolean lacksField = fit.framing.format() == RecordFormat.TEXT
                && field > 0
                && fields.get(field - 1).item().size() == -by
                && fit.mostSpareData() <= by;
        return rows >= ENOUGH_ROWS && ((borneOut && gain >= rows) || (lacksField && gain >= 2 * rows));
    }

    /** What speaks against the bytes between a field and the next being FILLER, if they lay so much further on. */
    private int againstFillerAfter(int index, int by) {
        DecodedField field = fields.get(index);
        int next = index + 1 < fields.size()
                ? fields.get(index + 1).item().offset()
                : fit.model.layout().length();
        int against = 0;
        for (int row = 0; row < Math.min(MOST_ROWS, field.rows()) && field.rows() == fit.records(); row++) {
            int start = Math.max(0, field.start(row) + field.item().size() + by);
            int end = Math.min(
                    field.start(row)
                            + field.item().size()
                            + by
                            + next
                            - field.item().end(),
                    field.recordEnd(row));
            against += fit.kinds.hasData(field.data(), start, end) ? Fit.STRAY_DATA : 0;
        }
        return against;
    }

    /** What speaks for some bytes of each row being a text, at an offset of the layout that lies near a field. */
    private int scoreAsText(DecodedField near, int offset, int length) {
        int score = 0;
        for (int row = 0; row < Math.min(MOST_ROWS, near.rows()); row++) {
            int start = near.start(row) + offset - near.item().offset();
            int end = Math.min(start + length, near.recordEnd(row));
            FieldEvidence text =
                    start < end ? FieldEvidence.ofText(near.data(), start, end, fit.kinds) : FieldEvidence.BLANK;
            // They may be a number, or several fields.
            score += text == FieldEvidence.ODD || text == FieldEvidence.IN_PARTS ? 0 : text.weight;
        }
        return score;
    }

    /** What speaks for the fields that a shift back would leave no room for. */
    private int scoreOfFieldsBefore(int index, int bytes) {
        int from = fields.get(index).item().offset() - bytes;
        return asRead.subList(0, index).stream()
                .filter(tally -> tally.item.end() > from)
                .mapToInt(tally -> Math.max(0, tally.score()))
                .sum();
    }

    /** The shifts that would explain why the records are longer or shorter than the layout. Lines may have lost their last spaces. */
    private Set<Integer> borneOutByLength() {
        Set<Integer> shifts = new LinkedHashSet<>(List.of(fit.spare()));
        int longest = fit.mostSpareData();
        if (fit.framing.format() == RecordFormat.TEXT && longest > 0 && fit.spare() == 0) {
            IntStream.rangeClosed(longest, longest + FURTHEST).forEach(shifts::add);
        }
        shifts.remove(0);
        return shifts;
    }

    /** The shift of all fields, on into the next record, under which they read much better, if there is one. */
    public static Optional<Shift> acrossRecords(Fit fit) {
        if (!fit.mayBeMiscut()) {
            return Optional.empty();
        }
        Shifts shifts = new Shifts(fit, 0);
        Shift best = null;
        for (int by : ofAllFields(fit, fit.framing.length() - 1)) {
            ReadingComparison all = new ReadingComparison(1, 1);
            for (int i = 0; i < shifts.fields.size(); i++) {
                all.add(shifts.asRead.get(i), shifts.tally(shifts.fields.get(i).shifted(by, MOST_ROWS), true));
                all.addOddities(
                        shifts.againstFillerAfter(i, 0), shifts.againstFillerAfter(i, by), shifts.asRead.get(i).rows);
            }
            best = better(
                    best,
                    isMuchBetter(all, by, 0, false)
                            ? new Shift(
                                    shifts.fields.get(0).item(),
                                    by,
                                    true,
                                    all.gain(),
                                    mends(all, false),
                                    all.evidence())
                            : null);
        }
        return Optional.ofNullable(best);
    }

    /** The few distances, up to so far, at which all of the fields would read best if they ran on into the next record. */
    public static List<Integer> ofAllFields(Fit fit, int furthest) {
        if (fit.tallies.isEmpty()) {
            return List.of();
        }
        Shifts shifts = new Shifts(fit, 0);
        List<DecodedField> some = shifts.fields.subList(0, Math.min(shifts.fields.size(), MOST_FIELDS / 4));
        Map<Integer, Integer> scores = new LinkedHashMap<>();
        for (int by = 1; by <= furthest; by++) {
            if (by <= MOST_ROTATIONS / 2 || by > furthest - MOST_ROTATIONS / 2) {
                int score = 0;
                for (DecodedField field : some) {
                    score += shifts.tally(field.shifted(by, MOST_ROWS), true).score();
                }
                scores.put(by, score);
            }
        }
        return scores.entrySet().stream()
                .sorted(Map.Entry.<Integer, Integer>comparingByValue().reversed())
                .limit(3)
                .map(Map.Entry::getKey)
                .toList();
    }
    /**
     * @param moreGain what the bytes that are put in, or taken out, gain
     * @param borneOut whether the records' lengths call for just this shift. If not, one of many may suit by chance
     */
    private static boolean isMuchBetter(ReadingComparison shifted, int by, int moreGain, boolean borneOut) {
        if (by > 0 && by <= WIDEST_MARGIN && shifted.witnesses() == 0) {
            return false;
        }
        int rows = shifted.mostRows();

        boolean throughout =
                shifted.gainsThroughout(3) || (shifted.gainsThroughout(2) && shifted.sureGain() >= 6 * rows);
        boolean wide = mends(shifted, borneOut) || (throughout && rows >= ENOUGH_ROWS);
        return wide && shifted.sureGain() + moreGain >= Math.max(Fit.PLAIN_BITS, 3 * rows);
    }

    private static boolean mends(ReadingComparison shifted, boolean borneOut) {
        return shifted.witnesses() >= (borneOut ? 2 : 3) && shifted.mendsWhatIsOdd();
    }
}
