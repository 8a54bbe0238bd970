package dev.cobtab.reshape;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that groups arrive in ascending order. Any one collation will do, since under each no group can come back. */
final class SortOrder {
    private final List<Comparator<String>> possible = new ArrayList<>(List.of(
            Comparator.naturalOrder(),
            SortOrder::asNumbers,
            String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()),
            SortOrder::asEbcdic));
    private @Nullable String @Nullable [] previous;

    /** Takes the next group's first row, and returns whether it can follow those before. */
    boolean admits(Batch batch, int[] columns, int row) {
        @Nullable String[] next = new String[columns.length];
        for (int i = 0; i < columns.length; i++) {
            Vector column = batch.column(columns[i]);
            next[i] = column.isNull(row) ? null : column.text(row);
        }
        for (int i = possible.size() - 1; previous != null && i >= 0; i--) {
            if (compare(previous, next, possible.get(i)) >= 0) {
                possible.remove(i);
            }
        }
        previous = next;
        return !possible.isEmpty();
    }

    private static int compare(@Nullable String[] a, @Nullable String[] b, Comparator<String> collation) {
        for (int i = 0; i < a.length; i++) {
            String one = a[i];
            String other = b[i];
            int order = one != null && other != null
                    ? collation.compare(one, other)
                    : Boolean.compare(one != null, other != null);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** Numbers by value, before all other text. */
    private static int asNumbers(String a, String b) {
        BigDecimal x = number(a);
        BigDecimal y = number(b);
        int order = x != null && y != null ? x.compareTo(y) : Boolean.compare(x == null, y == null);
        return order != 0 ? order : a.compareTo(b);
    }

    private static @Nullable BigDecimal number(String text) {
        try {
            return text.isEmpty() || text.charAt(0) > '9' ? null : Decimals.parse(text);
        } catch (BadValue notANumber) {
            return null;
        }
    }

    private static int asEbcdic(String a, String b) {
        Charset page = Charset.forName("IBM037");
        int order = Arrays.compareUnsigned(a.getBytes(page), b.getBytes(page));
        return order != 0 ? order : a.compareTo(b);
    }
}
