package dev.cobtab.probe;

import static java.util.Objects.requireNonNull;

import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.record.Chunk;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The mark of a transfer that changed every x'00' to x'20'. The numbers stay valid, and their leading zeros become 20s. */
public final class SpacedNuls {
    private static final int FEWEST_VALUES = 3;

    private SpacedNuls() {}

    /** The fields that show it; none if the records hold any x'00'. */
    public static List<Item> in(Fit fit) {
        List<Item> sure = new ArrayList<>();
        List<Item> likely = new ArrayList<>();
        for (Item item : fit.tallies.keySet()) {
            boolean binary = item.storage() instanceof Storage.Binary;
            if (!binary && !(item.storage() instanceof Storage.Packed)) {
                continue;
            }
            DecodedField field = requireNonNull(fit.fields.get(item)).get(0);
            Set<Long> led = new HashSet<>();
            Set<Integer> runs = new HashSet<>();
            int rows = 0;
            int longest = 0;
            for (int row = 0; row < field.rows(); row++) {
                if (!field.isPresent(row)) {
                    continue;
                }
                int run = leadingRun(field, row);
                if (run < 0) {
                    return List.of();
                }
                if (run > 0 && (run < item.size() || fit.framing.ebcdic())) {
                    led.add(Bytes.load(field.data(), field.start(row) + Math.max(0, item.size() - 8))
                            & Bytes.lowBytes(Math.min(8, item.size())));
                    runs.add(run);
                    longest = Math.max(longest, run);
                    rows++;
                }
            }
            // A year such as 2020 starts the same way, but in every row alike, and never with three.
            boolean often = led.size() >= FEWEST_VALUES && 4 * rows >= field.rows();
            if (rows > 0 && isYearAndDay(field)) {
                continue;
            }
            if ((longest >= 3 && (led.size() > 1 || often))
                    || (often && binary && (longest > 1 || fit.mostly(item, FieldEvidence.BEYOND_PICTURE)))) {
                sure.add(item);
            } else if (often && runs.size() > 1 && !(item.size() == 4 && longest == 2)) {
                likely.add(item);
            }
        }
        sure.addAll(likely);
        return sure.isEmpty() || holdsNul(fit) ? List.of() : sure;
    }

    /** How many x'20' bytes the number starts with, or -1 if it starts with x'00'. */
    private static int leadingRun(DecodedField field, int row) {
        int size = field.item().size();
        boolean reversed =
                field.item().storage() instanceof Storage.Binary binary && binary.order() == Dialect.Order.LITTLE;
        int first = reversed ? field.start(row) + size - 1 : field.start(row);
        int step = reversed ? -1 : 1;
        if (field.data()[first] == 0) {
            return -1;
        }
        int run = 0;
        while (run < size && field.data()[first + step * run] == 0x20) {
            run++;
        }
        return run;
    }

    private static boolean holdsNul(Fit fit) {
        Chunk chunk = fit.chunks.get(0).chunk();
        return IntStream.range(0, chunk.count())
                .anyMatch(record -> Bytes.indexOf(chunk.data(), chunk.starts()[record], chunk.ends()[record], 0, 0)
                        < chunk.ends()[record]);
    }

    /** Packed dates of 2020 in the form YYYYDDD start with three such bytes. */
    private static boolean isYearAndDay(DecodedField field) {
        return field.item().storage() instanceof Storage.Packed
                && field.item().size() == 4
                && field.values() instanceof DecimalVector numbers
                && IntStream.range(0, field.rows())
                        .mapToLong(row -> numbers.values()[row])
                        .allMatch(value -> value / 1000 >= 1900
                                && value / 1000 < 2100
                                && value % 1000 >= 1
                                && value % 1000 <= 366);
    }
}
