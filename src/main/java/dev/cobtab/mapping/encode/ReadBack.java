package dev.cobtab.mapping.encode;

import dev.cobtab.codec.HexCodec;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.ChunkDecoder;
import dev.cobtab.mapping.decode.ParentLinks;
import dev.cobtab.mapping.decode.RegionRows;
import dev.cobtab.mapping.plan.Field;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.record.Chunk;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Vector;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Decodes encoded records and compares them with the rows that they were made from, so that none can read differently. */
final class ReadBack {
    private final TableModel model;
    private final RowSupply supply;
    private final ChunkDecoder decoder;

    /** For each region, three numbers a row: its record, where it starts, and its row in the table. */
    private final int[][] built;

    private final int[] counts;
    private final Set<Integer> recounted = new HashSet<>();

    ReadBack(TableModel model, RowSupply supply) {
        this.model = model;
        this.supply = supply;
        decoder = new ChunkDecoder(model, OnError.NULL);
        built = new int[model.regions().size()][48];
        counts = new int[built.length];
    }

    void clear() {
        Arrays.fill(counts, 0);
        recounted.clear();
    }

    void add(Region region, int record, int start, int row) {
        int at = counts[region.id()];
        built[region.id()] =
                at + 3 > built[region.id()].length ? Arrays.copyOf(built[region.id()], 2 * at) : built[region.id()];
        built[region.id()][at] = record;
        built[region.id()][at + 1] = start;
        built[region.id()][at + 2] = row;
        counts[region.id()] += row < 0 ? 0 : 3;
    }

    /** The counter or length at this position follows the rows, and not its own column. */
    void excuse(int position) {
        recounted.add(position);
    }

    Runnable check(Chunk chunk, ParentLinks parentLinks) {
        decoder.decode(chunk);
        int[][] found = new int[built.length][];
        for (Region region : model.regions()) {
            found[region.id()] = match(region);
            region.fields().forEach(field -> compare(region, field, found[region.id()]));
        }
        return () -> {
            parentLinks.link(decoder);
            model.parentsByPosition().forEach((child, parent) -> compareParents(child, parent, found[child.id()]));
        };
    }

    /** For each row that was built, the row that decoding finds in its place. */
    private int[] match(Region region) {
        RegionRows rows = decoder.rows().of(region);
        int[] own = built[region.id()];
        int[] found = new int[counts[region.id()] / 3];
        for (int i = 0, row = 0; i < found.length; i++) {
            while (row < rows.count()
                    && (rows.record()[row] < own[3 * i]
                            || (rows.record()[row] == own[3 * i] && rows.anchors()[0][row] < own[3 * i + 1]))) {
                row++;
            }
            if (row == rows.count() || rows.record()[row] != own[3 * i] || rows.anchors()[0][row] != own[3 * i + 1]) {
                throw supply.fault(
                        region,
                        own[3 * i + 2],
                        null,
                        region.kind() == Region.Kind.OCCURS
                                ? "the record would not read back with this row"
                                : "the --when rules would not pick " + region.name() + " for this record",
                        "correct the fields that the rules or the counter look at");
            }
            found[i] = row++;
        }
        return found;
    }

    private void compare(Region region, Field field, int[] found) {
        RegionRows rows = decoder.rows().of(region);
        Vector read = rows.values()[field.index()];
        for (int i = 0; i < found.length; i++) {
            Vector given = supply.values(region, field);
            int row = built[region.id()][3 * i + 2];
            if (!read.matches(found[i], given, row)
                    && !isSameValue(field, read, found[i], given, row)
                    && !recounted.contains(rows.at(field.at(), found[i]))) {
                throw supply.fault(
                        region,
                        row,
                        field,
                        "it is " + spell(given, row) + ", but the record would read " + spell(read, found[i])
                                + " there",
                        "another column shares these bytes, and the views disagree: edit them alike");
            }
        }
    }

    /** Padding and the case of hex digits are not part of a value, and a view that was null may be anything. */
    private static boolean isSameValue(Field field, Vector read, int found, Vector given, int row) {
        if (given.isNull(row) || read.isNull(found)) {
            return given.isNull(row) && field.tolerant();
        }
        return field.codec() instanceof HexCodec
                ? read.text(found).equalsIgnoreCase(given.text(row))
                : given.text(row).replaceFirst("[ \u2400]+$", "").equals(read.text(found));
    }

    private static String spell(Vector values, int row) {
        return values.isNull(row) ? "null" : Words.quote(values.text(row));
    }

    private void compareParents(Region child, Region parent, int[] found) {
        for (int i = 0; i < found.length; i++) {
            int row = built[child.id()][3 * i + 2];
            Vector given = supply.parentKeys(child);
            if (given.isNull(row)
                    || ((DecimalVector) given).values()[row]
                            != Math.abs(decoder.rows().of(child).link()[found[i]])) {
                throw supply.fault(
                        child,
                        row,
                        null,
                        "GK_" + parent.name() + " is " + spell(given, row) + ", which is not the key of the last "
                                + parent.name() + " before this row",
                        "a record's place in the file is its key: give it one between its parent's and the next parent's");
            }
        }
    }
}
