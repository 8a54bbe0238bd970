package dev.cobtab.probe;

import dev.cobtab.copybook.Storage;

/** Two readings of the same bytes, field by field. A sum alone would let one odd field outweigh all the others. */
final class ReadingComparison {
    private final double scaleBefore;
    private final double scaleAfter;
    private double gains;
    private double losses;
    private double oddBefore;
    private double oddAfter;
    private int gainers;
    private int witnesses;
    private int mostRows;
    private double largestGain;
    private double largestGainOfParts;
    private String evidence = "";

    /** The scales make up for readings that did not get equally far. */
    ReadingComparison(double scaleBefore, double scaleAfter) {
        this.scaleBefore = scaleBefore;
        this.scaleAfter = scaleAfter;
    }

    void add(FieldTally before, FieldTally after) {
        // What is as odd under both is a habit of the file, and says nothing of either.
        if (before.looksLike(after)) {
            return;
        }
        // Nor does it help to read fewer of the rows that are odd.
        double fewer = before.score() < 0 && after.rows > 0
                ? Math.min(1, scaleAfter * after.rows / (scaleBefore * before.rows))
                : 1;
        double gain = scaleAfter * after.score() - fewer * scaleBefore * before.score();
        // Nor to read padding in their place.
        if (gain > 0 && after.rows > 0 && after.count(FieldEvidence.BLANK) == after.rows) {
            return;
        }
        addGain(gain, before.rows);
        oddBefore += fewer * scaleBefore * before.against;
        oddAfter += scaleAfter * after.against;
        mostRows = Math.max(mostRows, before.rows);
        if (before.isMostly(FieldEvidence.IN_PARTS)) {
            largestGainOfParts = Math.max(largestGainOfParts, gain);
        }
        if (before.objects() && 4 * after.against <= before.against && after.support > 0) {
            witnesses += before.item.storage() instanceof Storage.Text ? 1 : 2;
        }
        if (gain > largestGain && before.rows > 0 && after.rows > 0) {
            largestGain = gain;
            evidence = before.item.name() + " is " + before.describe() + "; under the other reading it is "
                    + after.describe();
        }
    }

    /** Adds bits against each reading that are no one field's, from so many rows. */
    void addOddities(int before, int after, int rows) {
        double gain = scaleBefore * before - scaleAfter * after;
        addGain(gain, rows);
        oddBefore += Math.max(0, gain);
        oddAfter += Math.max(0, -gain);
    }

    private void addGain(double gain, int rows) {
        gains += Math.max(0, gain);
        losses += Math.max(0, -gain);
        gainers += gain > 0 && gain >= rows ? 1 : 0;
    }

    int gain() {
        return (int) (gains - losses);
    }

    /** The gain, given that any one text may be meant to have parts. */
    int sureGain() {
        return (int) (gains - losses - largestGainOfParts);
    }

    int mostRows() {
        return mostRows;
    }

    /** The fields that were plainly wrong and are now right. A number counts twice. */
    int witnesses() {
        return witnesses;
    }

    String evidence() {
        return evidence;
    }

    /** Whether the second reading is rid of most of what is odd in the first. */
    boolean mendsWhatIsOdd() {
        return 3 * oddAfter < oddBefore;
    }

    boolean isNoOdder() {
        return oddAfter <= oddBefore;
    }

    /** Whether so many fields gain in most of their rows, and the others lose little. */
    boolean gainsThroughout(int fields) {
        return gainers >= fields && gains >= 2.5 * losses && isNoOdder();
    }
}
