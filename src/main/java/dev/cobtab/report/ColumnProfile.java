package dev.cobtab.report;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Column;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one column holds: its nulls, range, distinct values and spread, in bounded memory. */
final class ColumnProfile {
    private static final int BARS = 12;
    private static final int KEPT = 256;
    private static final int SHOWN_CHARACTERS = 32;
    private static final int LONGEST_PLAIN = 12;
    private static final MathContext SHOWN_DIGITS = new MathContext(4);

    /** @param bars markup for the spread of a number's values, or the commonest values of any other column */
    record Summary(
            String name,
            String type,
            String nulls,
            String least,
            String most,
            String distinct,
            String sum,
            String bars) {}

    private final Column column;
    private final int mostDistinct;
    private final DistinctValues distinct;
    private final ValueRange range;
    /** Every so many values of a number, so that they span the whole input. */
    private double[] kept = {};

    private int keptCount;
    private long stride = 1;
    private long nextKept;
    private long values;
    private long nulls;

    ColumnProfile(Column column, int mostDistinct) {
        this.column = column;
        this.mostDistinct = mostDistinct;
        distinct = new DistinctValues(column.type(), mostDistinct);
        range = new ValueRange(column.type());
    }

    void add(Vector vector, int rows) {
        if (distinct.add(vector, rows)) {
            range.add(vector, rows);
        }
        int present = vector.mayHaveNulls() ? countPresent(vector, rows) : rows;
        if (nextKept < values + present && column.type().kind().isNumeric()) {
            sample(vector, present);
        }
        values += present;
        nulls += rows - present;
    }

    private static int countPresent(Vector vector, int rows) {
        int present = 0;
        for (int row = 0; row < rows; row++) {
            present += vector.isNull(row) ? 0 : 1;
        }
        return present;
    }

    private void sample(Vector vector, int present) {
        int row = -1;
        for (long passed = values; nextKept < values + present; nextKept = keptCount * stride) {
            row = advance(vector, row, (int) (nextKept + 1 - passed));
            passed = nextKept + 1;
            keep(
                    vector instanceof DecimalVector decimals
                            ? approximate(decimals, row)
                            : Double.parseDouble(vector.text(row)));
        }
    }

    /** The row that is so many values after another. */
    private static int advance(Vector vector, int from, int count) {
        if (!vector.mayHaveNulls()) {
            return from + count;
        }
        int row = from;
        while (count > 0) {
            count -= vector.isNull(++row) ? 0 : 1;
        }
        return row;
    }

    private static double approximate(DecimalVector decimals, int row) {
        long unscaled = decimals.values()[row];
        if (unscaled == DecimalVector.WIDE || decimals.scale(row) > DecimalVector.LONG_DIGITS) {
            return Double.parseDouble(decimals.text(row));
        }
        return unscaled / (double) Decimals.power(decimals.scale(row));
    }

    private void keep(double value) {
        kept = kept.length == 0 ? new double[KEPT] : kept;
        kept[keptCount++] = value;
        if (keptCount == KEPT) {
            keptCount /= 2;
            stride *= 2;
            for (int i = 0; i < keptCount; i++) {
                kept[i] = kept[2 * i];
            }
        }
    }

    Summary summary(@Nullable BigDecimal sum, HtmlPage.Values shown) {
        boolean told = values > 0 && shown == HtmlPage.Values.SHOWN;
        return new Summary(
                column.name(),
                column.type().toString(),
                Words.number(nulls),
                told ? brief(range.least()) : "",
                told ? brief(range.greatest()) : "",
                distinct.isOverLimit() ? "over " + Words.number(mostDistinct) : Words.number(distinct.count()),
                told && sum != null ? sum.toPlainString() : "",
                told ? bars() : "");
    }

    private static String brief(String text) {
        return Words.printable(text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "…" : text);
    }

    private String bars() {
        StringBuilder bars = new StringBuilder();
        if (keptCount == 0) {
            List<DistinctValues.Counted> common = distinct.commonest(BARS);
            for (DistinctValues.Counted value : common) {
                addBar(100 * value.rows() / common.get(0).rows(), HtmlPage.escape(brief(value.text())), bars);
            }
            return bars.toString();
        }
        double least = Double.parseDouble(range.least());
        double width = (Double.parseDouble(range.greatest()) - least) / BARS;
        int[] heights = new int[BARS];
        int highest = 0;
        for (int i = 0; i < keptCount; i++) {
            int bar = Math.max(0, Math.min(BARS - 1, (int) ((kept[i] - least) / width)));
            highest = Math.max(highest, ++heights[bar]);
        }
        for (int bar = 0; bar < BARS; bar++) {
            addBar(100L * heights[bar] / highest, "from " + rounded(least + bar * width), bars);
        }
        return bars.toString();
    }

    /** A page has thousands of bars, which the template would take longer over than the profile takes. */
    private static void addBar(long height, String label, StringBuilder bars) {
        bars.append("<i style=\"height: ")
                .append(height)
                .append("%\" title=\"")
                .append(label)
                .append("\"></i>");
    }

    private static String rounded(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal number = new BigDecimal(Double.toString(value), SHOWN_DIGITS).stripTrailingZeros();
        return Math.abs(number.precision() - number.scale()) > LONGEST_PLAIN
                ? number.toString()
                : number.toPlainString();
    }
}
