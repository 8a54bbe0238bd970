package dev.cobtab.report;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Column;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one column holds: its nulls, range, distinct values and spread, in bounded memory. */
final class ColumnProfile {
    private static final int BARS = 12;
    private static final int KEPT = 256;
    private static final int SHOWN_CHARACTERS = 32;

    record Bar(int height, String label) {}

    /** @param bars the spread of a number's values, or the commonest values of any other column */
    record Summary(
            String name,
            String type,
            String nulls,
            String least,
            String most,
            String distinct,
            String sum,
            List<Bar> bars) {}

    private final Column column;
    private final int mostDistinct;
    private final Map<String, Long> counts = new HashMap<>();
    /** Its two rows are the least and the greatest value so far. */
    private final Vector range;
    /** Every so many values of a number, so that they span the whole input. */
    private double[] kept = {};

    private int keptCount;
    private long stride = 1;
    private long values;
    private long nulls;

    ColumnProfile(Column column, int mostDistinct) {
        this.column = column;
        this.mostDistinct = mostDistinct;
        range = column.type().newVector();
        range.reset(2);
    }

    void add(Vector vector, int rows) {
        for (int row = 0; row < rows; row++) {
            if (vector.isNull(row)) {
                nulls++;
                continue;
            }
            if (values == 0 || vector.compare(row, range, 0) < 0) {
                bound(0, vector, row);
            }
            if (values == 0 || vector.compare(row, range, 1) > 0) {
                bound(1, vector, row);
            }
            if (counts.size() <= mostDistinct) {
                counts.merge(vector.text(row), 1L, Long::sum);
            }
            if (values++ % stride == 0 && column.type().kind().isNumeric()) {
                keep(Double.parseDouble(vector.text(row)));
            }
        }
    }

    /** A text vector only appends, so it starts afresh each time, or a sorted column would fill it. */
    private void bound(int end, Vector vector, int row) {
        Object other = values == 0 ? vector.get(row) : range.get(1 - end);
        range.reset(2);
        range.set(1 - end, other);
        range.copy(end, vector, row);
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
                told ? brief(range.text(0)) : "",
                told ? brief(range.text(1)) : "",
                counts.size() > mostDistinct ? "over " + Words.number(mostDistinct) : Words.number(counts.size()),
                told && sum != null ? sum.toPlainString() : "",
                told ? bars() : List.of());
    }

    private static String brief(String text) {
        return Words.printable(text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "…" : text);
    }

    private List<Bar> bars() {
        if (keptCount == 0) {
            List<Map.Entry<String, Long>> common = counts.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue()
                            .reversed()
                            .thenComparing(Map.Entry.comparingByKey()))
                    .limit(BARS)
                    .toList();
            return common.stream()
                    .map(entry -> new Bar(
                            (int) (100 * entry.getValue() / common.get(0).getValue()), brief(entry.getKey())))
                    .toList();
        }
        double least = Double.parseDouble(range.text(0));
        double width = (Double.parseDouble(range.text(1)) - least) / BARS;
        int[] heights = new int[BARS];
        Arrays.stream(kept, 0, keptCount)
                .forEach(value -> heights[Math.max(0, Math.min(BARS - 1, (int) ((value - least) / width)))]++);
        int highest = Arrays.stream(heights).max().orElseThrow();
        return IntStream.range(0, BARS)
                .mapToObj(bar -> new Bar(
                        100 * heights[bar] / highest, String.format(Locale.ROOT, "from %.4g", least + bar * width)))
                .toList();
    }
}
