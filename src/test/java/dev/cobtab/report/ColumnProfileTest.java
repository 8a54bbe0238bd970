package dev.cobtab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ColumnProfileTest {
    private static final int MOST_DISTINCT = 50;

    private final Random random = new Random(1);

    private <T> void check(ColumnType type, Supplier<T> maker, Comparator<T> order, Function<T, String> text) {
        for (int round = 0; round < 100; round++) {
            List<T> pool = Stream.generate(maker)
                    .limit(1 + random.nextInt(2 * MOST_DISTINCT))
                    .toList();
            ColumnProfile profile = new ColumnProfile(new Column("C", type), MOST_DISTINCT);
            Vector vector = type.newVector();
            List<T> all = new ArrayList<>();
            int rows = 0;
            while (all.size() < 600) {
                int count = random.nextInt(80);
                boolean hasNulls = random.nextBoolean();
                vector.reset(count);
                for (int row = 0; row < count; row++, rows++) {
                    if (hasNulls && random.nextBoolean()) {
                        vector.setNull(row);
                    } else {
                        all.add(pool.get(random.nextInt(pool.size())));
                        vector.set(row, all.get(all.size() - 1));
                    }
                }
                profile.add(vector, count);
            }
            ColumnProfile.Summary summary = profile.summary(null, HtmlPage.Values.SHOWN);
            int distinct = new HashSet<>(all).size();
            assertThat(List.of(summary.nulls(), summary.least(), summary.most(), summary.distinct()))
                    .containsExactly(
                            Words.number(rows - all.size()),
                            Words.printable(text.apply(Collections.min(all, order))),
                            Words.printable(text.apply(Collections.max(all, order))),
                            distinct > MOST_DISTINCT ? "over 50" : Integer.toString(distinct));
            if (distinct <= MOST_DISTINCT && !type.kind().isNumeric()) {
                Map<T, Long> counts = all.stream().collect(groupingBy(value -> value, counting()));
                T commonest = Collections.max(
                        all, Comparator.<T, Long>comparing(counts::get).thenComparing(order.reversed()));
                assertThat(summary.bars())
                        .startsWith(
                                "<i style=\"height: 100%\" title=\"" + Words.printable(text.apply(commonest)) + "\">");
            }
        }
    }

    @Test
    void textIsOrderedAndCountedByAllOfItsBytes() {
        check(
                ColumnType.TEXT,
                () -> "a".repeat(random.nextInt(10))
                        + List.of("", "\0", "b", "é").get(random.nextInt(4))
                        + "a".repeat(9 * random.nextInt(3)),
                Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned),
                text -> text);
    }

    @Test
    void decimalsAreExactOnBothSidesOfEighteenDigits() {
        for (int bits : List.of(6, 60, 90)) {
            check(
                    ColumnType.decimal(30, 2),
                    () -> new BigDecimal(new BigInteger(bits - random.nextInt(6), random), 2)
                            .multiply(BigDecimal.valueOf(random.nextInt(9) == 0 ? -1 : 1)),
                    Comparator.naturalOrder(),
                    BigDecimal::toPlainString);
        }
    }

    @Test
    void datesAndDoublesHaveTheirRange() {
        check(
                ColumnType.DATE,
                () -> LocalDate.ofEpochDay(random.nextInt(-50, 900)),
                LocalDate::compareTo,
                LocalDate::toString);
        check(ColumnType.DOUBLE, () -> random.nextInt(-900, 900) / 4.0, Comparator.naturalOrder(), Object::toString);
    }
}
