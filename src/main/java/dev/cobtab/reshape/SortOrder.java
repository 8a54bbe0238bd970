package dev.cobtab.reshape;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.Decimals;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks that groups arrive in ascending order. Any one collation will do, since under each no group can come back. */
final class SortOrder {
    private final List<Comparator<String>> possible = new ArrayList<>(List.of(
            Comparator.naturalOrder(),
            SortOrder::asNumbers,
            String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()),
            SortOrder::asEbcdic));
    private List<Optional<String>> previous = List.of();

    /** Takes the next group's values, and returns whether they can follow those before. */
    boolean admits(List<Optional<String>> next) {
        List<Optional<String>> before = previous;
        previous = next;
        possible.removeIf(collation -> !before.isEmpty() && compare(before, next, collation) >= 0);
        return !possible.isEmpty();
    }

    private static int compare(List<Optional<String>> a, List<Optional<String>> b, Comparator<String> collation) {
        for (int i = 0; i < a.size(); i++) {
            int order = a.get(i).isPresent() && b.get(i).isPresent()
                    ? collation.compare(a.get(i).get(), b.get(i).get())
                    : Boolean.compare(a.get(i).isPresent(), b.get(i).isPresent());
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
