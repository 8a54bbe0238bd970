package dev.cobtab.mapping.encode;

import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.mapping.plan.Field;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.Step;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes one record's values. Fields that share bytes with others wait until the record is laid out, and are then
 * written only where the bytes do not already read as their value. The same goes for all fields once kept bytes are in.
 */
final class FieldWriter {
    /** A value and where it goes. */
    record Placed(Region region, Field field, int at, int row) {
        int end() {
            return at + field.codec().length();
        }
    }

    private final RecordBuilder record;
    private final RowSupply supply;
    private final boolean[][] shares;
    private final Vector[][] scratch;
    private final int[] position = new int[1];
    private final List<Placed> waiting = new ArrayList<>();
    private final Comparator<Placed> textFirst;
    private boolean keepsAll;
    private boolean badIsNull;
    private boolean readBad;

    FieldWriter(RecordBuilder record, RowSupply supply) {
        this.record = record;
        this.supply = supply;
        List<Region> regions = record.model.regions();
        Set<Item> chosen = regions.stream()
                .flatMap(region -> region.steps().stream())
                .flatMap(step -> step instanceof Step.Choice choice ? choice.set().stream() : Stream.empty())
                .collect(Collectors.toSet());
        Set<Item> overlaid = record.model.locators().items().stream()
                .flatMap(group -> group.overlays().stream())
                .filter(set -> set.size() > 1 && !chosen.contains(set.get(0)))
                .flatMap(set -> set.stream().flatMap(item -> item.tree().stream()))
                .collect(Collectors.toSet());
        shares = new boolean[regions.size()][];
        scratch = new Vector[regions.size()][];
        for (Region region : regions) {
            shares[region.id()] = new boolean[region.fields().size()];
            region.fields().forEach(field -> shares[region.id()][field.index()] = overlaid.contains(field.item()));
            scratch[region.id()] = region.fields().stream()
                    .map(field -> field.codec().type().newVector())
                    .toArray(Vector[]::new);
        }
        textFirst = Comparator.<Placed, Boolean>comparing(
                        placed -> placed.field.codec().type().kind() != ColumnType.Kind.TEXT)
                .thenComparing(placed -> -placed.field.codec().length());
    }

    /** Lets a null stand for bytes that are no value, as it does under --on-error null. */
    void allowBadFields() {
        badIsNull = true;
    }

    /** @param hasKeptBytes whether every field will need a second look */
    void start(boolean hasKeptBytes) {
        waiting.clear();
        keepsAll = hasKeptBytes;
    }

    void write(Region region, Field field, int at) {
        int row = supply.current[region.id()];
        if (row < 0) {
            writeEmpty(region, field, at);
        } else if (shares[region.id()][field.index()]
                || !tryEncode(field, supply.values(region, field), row, at)
                || keepsAll) {
            waiting.add(new Placed(region, field, at, row));
        }
    }

    /** An occurrence with no row gets what INITIALIZE would give it: spaces, and zero in numbers. */
    private void writeEmpty(Region region, Field field, int at) {
        Vector zero = scratch[region.id()][field.index()];
        if (zero.type().kind().isNumeric() && !shares[region.id()][field.index()]) {
            zero.reset(1);
            zero.set(0, zero instanceof DoubleVector ? (Object) 0.0 : (Object) BigDecimal.ZERO);
            tryEncode(field, zero, 0, at);
        }
    }

    private boolean tryEncode(Field field, Vector values, int row, int at) {
        try {
            field.codec().encode(values, row, record.chunk.data(), at);
            return true;
        } catch (BadValue unfit) {
            return false;
        }
    }

    /** A counter that follows its rows no longer has its column's value. */
    void forget(int at) {
        waiting.removeIf(
                placed -> placed.at == at && placed.field.codec().type().kind() == ColumnType.Kind.DECIMAL);
    }

    /** Where the last field ends that has a value. Only for a record with kept bytes. */
    int endOfValues() {
        return waiting.stream()
                .filter(placed -> !supply.values(placed.region, placed.field).isNull(placed.row))
                .mapToInt(Placed::end)
                .max()
                .orElse(0);
    }

    /**
     * Writes each waiting field that does not read as its value.
     *
     * @param limit the end of the record, past which fields are null anyway
     * @param strict whether a value that does not fit is a fault yet
     */
    void settle(int limit, boolean strict) {
        if (waiting.size() > 1) {
            waiting.sort(textFirst);
        }
        for (Placed placed : waiting) {
            Vector values = supply.values(placed.region, placed.field);
            boolean free = values.isNull(placed.row) && (placed.field.tolerant() || placed.end() > limit);
            try {
                if (!free && !readsAs(placed, values)) {
                    placed.field.codec().encode(values, placed.row, record.chunk.data(), placed.at);
                }
            } catch (BadValue unfit) {
                if (strict) {
                    throw supply.fault(
                            placed.region,
                            placed.row,
                            placed.field,
                            unfit.reason(),
                            "correct the value; nothing is cut or rounded to fit");
                }
            }
        }
    }

    private boolean readsAs(Placed placed, Vector values) {
        Vector read = scratch[placed.region.id()][placed.field.index()];
        read.reset(1);
        position[0] = placed.at;
        readBad = false;
        placed.field.codec().decode(record.chunk.data(), position, 0, 0, 1, read, (row, error) -> readBad = true);
        return read.matches(0, values, placed.row) && (badIsNull || !readBad);
    }
}
