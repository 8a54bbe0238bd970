package dev.cobtab.reshape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.sort.EntrySorter;
import dev.cobtab.table.sort.ValueBytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SpillTest {
    @Property(tries = 6, seed = "1")
    void groupsComeOutInOrderOfFirstAppearanceHoweverLittleMemoryThereIs(
            @ForAll long seed, @ForAll @IntRange(min = 1000, max = 4000) int budget) {
        Random random = new Random(seed);
        Map<Integer, List<Integer>> groups = new LinkedHashMap<>();
        List<Integer> actual = new ArrayList<>();
        try (EntrySorter sorter = new EntrySorter(budget);
                Grouper grouper = new Grouper(sorter, budget, 0)) {
            for (int row = 1; row <= 30_000; row++) {
                int group = random.nextInt(3000);
                groups.computeIfAbsent(group, key -> new ArrayList<>()).add(row);
                ByteRun entry = new ByteRun();
                List.of(4, group, row).forEach(entry::writeInt);
                grouper.add(row, entry.bytes(), entry.length());
            }
            grouper.finish();
            while (sorter.next()) {
                actual.add(ValueBytes.intAt(sorter.bytes(), sorter.from() + sorter.length() - 4));
            }
        }
        assertThat(actual)
                .isEqualTo(groups.values().stream().flatMap(List::stream).toList());
    }
}
