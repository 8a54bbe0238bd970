package dev.cobtab.reshape;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.pipeline.Stage;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A pivot gives the same whether its groups fit in memory, or some of their rows do, or hardly any. */
class PivotMemoryTest {
    private static final List<Long> BUDGETS = List.of(5_000L, 30_000L, 100_000_000L);
    private static final List<String> KEYS = List.of("a", "b", "c");
    private static final Schema INPUT = Schema.keyless(
            "t",
            Stream.of("g", "k", "v")
                    .map(name -> new Column(name, ColumnType.TEXT))
                    .toList());

    private final Random random = new Random(1);

    private static List<PlacedText> named(String column) {
        return List.of(PlacedText.inOption("", column));
    }

    private static List<String> pivot(List<List<String>> rows, Aggregate aggregate, long budget) {
        DenormalizeSpec spec = new DenormalizeSpec(
                "p", named("g"), named("k"), named("v"), List.of(), aggregate, "+", DenormalizeSpec.Order.ANY);
        List<String> lines = new ArrayList<>();
        try (Denormalizer pivot = new Denormalizer(INPUT, spec, NumberStyle.PLAIN, OnError.NULL, budget)) {
            Stage.Lane lane = pivot.newLane();
            Batch batch = new Batch(INPUT);
            for (int from = 0; from == 0 || batch.rows() > 0; from += 700) {
                batch.reset(0);
                rows.stream().skip(from).limit(700).forEach(values -> {
                    int row = batch.addRow();
                    IntStream.range(0, 3).forEach(i -> batch.column(i).set(row, values.get(i)));
                });
                lane.apply(batch, InOrder.ALONE, batch.rows() == 0, failed -> lines.add("failed"));
            }
            Batch out = new Batch(pivot.schema());
            while (pivot.fill(out)) {
                IntStream.range(0, out.rows())
                        .forEach(row -> lines.add(IntStream.range(0, out.width())
                                .mapToObj(out::column)
                                .map(column -> column.isNull(row) ? "" : column.text(row))
                                .collect(joining(","))));
            }
        }
        return lines;
    }

    private static String cell(List<String> values, Aggregate aggregate, int row) {
        if (values.isEmpty()) {
            return aggregate == Aggregate.COUNT ? "0" : "";
        }
        BigDecimal sum = values.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
        return switch (aggregate) {
            case ONLY, FIRST -> values.get(0);
            case LAST -> values.get(values.size() - 1);
            case MIN -> Collections.min(values, Comparator.comparing(BigDecimal::new));
            case MAX -> Collections.max(values, Comparator.comparing(BigDecimal::new));
            case SUM -> sum.toPlainString();
            case AVG ->
                sum.divide(BigDecimal.valueOf(values.size()), 10, RoundingMode.HALF_UP)
                        .toPlainString();
            case COUNT -> Integer.toString(values.size());
            case CONCAT -> String.join("+", values);
            case NEW_ROW -> row < values.size() ? values.get(row) : "";
        };
    }

    @ParameterizedTest
    @EnumSource(names = "ONLY", mode = EnumSource.Mode.EXCLUDE)
    void everyAggregateIsRight(Aggregate aggregate) {
        List<List<String>> rows = new ArrayList<>();
        Map<String, List<List<String>>> groups = new LinkedHashMap<>();
        for (int i = 0; i < 5000; i++) {
            String group = i > 0 && random.nextBoolean() ? rows.get(i - 1).get(0) : "group " + random.nextInt(700);
            int key = i < KEYS.size() ? i : random.nextInt(KEYS.size());
            String value = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(6))
                    .toPlainString();
            rows.add(List.of(group, KEYS.get(key), value));
            groups.computeIfAbsent(group, name -> List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()))
                    .get(key)
                    .add(value);
        }
        List<String> expected = new ArrayList<>();
        groups.forEach((group, cells) -> IntStream.range(
                        0,
                        aggregate == Aggregate.NEW_ROW
                                ? cells.stream().mapToInt(List::size).max().orElseThrow()
                                : 1)
                .forEach(row -> expected.add(cells.stream()
                        .map(values -> cell(values, aggregate, row))
                        .collect(joining(",", group + ",", "")))));
        BUDGETS.forEach(budget -> assertThat(pivot(rows, aggregate, budget)).isEqualTo(expected));
    }

    @Test
    void theRepeatThatIsNamedIsThatOfTheFirstGroupWithOne() {
        List<List<String>> rows = new ArrayList<>();
        IntStream.range(0, 600).forEach(i -> rows.add(List.of("g" + i, "a", "1")));
        IntStream.range(0, 500).forEach(i -> rows.add(List.of("g" + (599 - i), "a", "2")));
        rows.add(List.of("g100", "a", "3"));
        BUDGETS.forEach(budget -> assertThatThrownBy(() -> pivot(rows, Aggregate.ONLY, budget))
                .isInstanceOfSatisfying(
                        CobtabException.class,
                        refused -> assertThat(refused.diagnostic().toString())
                                .contains("(g100) has a second value for a", "row 1,100")));
    }
}
