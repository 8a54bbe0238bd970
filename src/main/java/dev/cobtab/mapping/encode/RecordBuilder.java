package dev.cobtab.mapping.encode;

import dev.cobtab.mapping.plan.Field;
import dev.cobtab.mapping.plan.Gap;
import dev.cobtab.mapping.plan.Position;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.Step;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.record.Chunk;
import dev.cobtab.record.Framing;
import dev.cobtab.record.LengthHeader;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import java.util.Arrays;

/** Lays one record out, region by region, and leaves it to a subclass to say what is in it. */
abstract class RecordBuilder {
    final TableModel model;
    final Chunk chunk = new Chunk();
    final int space;

    /** Where the record being built starts in the chunk. */
    int start;

    /** The length that a rule asks of the record being generated, or -1. */
    int wantedLength = -1;

    private final int[][] anchors;

    /** The end of the bytes that have been set to spaces so far. */
    private int blanked;

    private int layoutEnd;
    private final DecimalVector scratch = (DecimalVector) ColumnType.NUMBER.newVector();

    RecordBuilder(TableModel model) {
        this.model = model;
        space = model.rules().page().space();
        anchors = model.regions().stream()
                .map(region -> new int[region.anchorTables().size() + 1])
                .toArray(int[][]::new);
    }

    abstract void field(Region region, Field field, int at);

    abstract void gap(Gap gap, int at);

    /** The number of occurrences, which it also writes into the table's counter. */
    abstract int count(Step.Repeat table);

    /** Builds one occurrence at a position, and returns where it ends. */
    int occurrence(Step.Repeat table, int number, int at) {
        return build(table.rows(), at);
    }

    /** Builds the variant that this record has. */
    abstract void choose(Step.Choice choice, int at);

    void always(Region view, int at) {
        build(view, at);
    }

    /** Called when a table has been built, with where it ends. */
    void endTable(Step.Repeat table, int end) {}

    /** Builds a record after those in the chunk, and returns where its layout ends. The caller adds it. */
    final int buildRecord() {
        begin();
        layoutEnd = -1;
        int end = build(model.regions().get(0), start + model.rules().recordOffset());
        end = layoutEnd < 0 ? end : layoutEnd;
        bytes(end);
        return end;
    }

    /** Adds the record as its file would give it back. Its data ends at {@code end}, unless the format pads it. */
    final void addRecord(int end, Framing framing) {
        if (framing.format().includesDescriptor()) {
            // A length that no descriptor can hold is refused when the record is written.
            LengthHeader.describe(chunk.data(), start, end);
        }
        if (framing.format().hasTrueLengths()) {
            chunk.add(start, end);
            return;
        }
        int full = start + framing.length();
        if (framing.hasMeasuredLines()) {
            Arrays.fill(bytes(Math.max(full, end)), end, Math.max(full, end), (byte) space);
            chunk.addPadded(start, end, Math.max(full, end));
        } else {
            // A fixed record may stop short of a FILLER at the layout's end.
            chunk.add(start, Bytes.allAre(bytes(full), full, end, space) ? full : end);
        }
    }

    final void begin() {
        start = chunk.count() == 0 ? Chunk.MARGIN : chunk.ends()[chunk.count() - 1];
        blanked = start;
    }

    final int build(Region region, int at) {
        anchors[region.id()][0] = at;
        fillFrom(region, 0);
        for (Step step : region.steps()) {
            if (step instanceof Step.Repeat table) {
                int end = at(region, table.at());
                for (int number = 1, count = count(table); number <= count; number++) {
                    end = occurrence(table, number, end);
                }
                endTable(table, end);
                if (table.endAnchor() > 0) {
                    anchors[region.id()][table.endAnchor()] = end;
                    fillFrom(region, table.endAnchor());
                }
            } else if (step instanceof Step.Choice choice) {
                choose(choice, at(region, choice.at()));
            } else if (step instanceof Step.Always always) {
                always(always.rows(), at(region, always.at()));
            }
        }
        int end = at(region, region.position(region.fullEnd()));
        layoutEnd = region.hasTail() ? end : layoutEnd;
        return end;
    }

    private void fillFrom(Region region, int anchor) {
        int base = anchors[region.id()][anchor];
        for (Gap gap : region.gaps()) {
            if (gap.at().anchor() == anchor) {
                bytes(base + gap.at().offset() + gap.length());
                gap(gap, base + gap.at().offset());
            }
        }
        for (Field field : region.fields()) {
            if (field.at().anchor() == anchor) {
                bytes(base + field.at().offset() + field.codec().length());
                field(region, field, base + field.at().offset());
            }
        }
    }

    final int at(Region region, Position position) {
        return anchors[region.id()][position.anchor()] + position.offset();
    }

    /** The chunk's bytes, with any of this record's up to {@code end} that have not been written set to spaces. */
    final byte[] bytes(int end) {
        if (end > blanked) {
            int ahead = Math.max(end, Math.min(end + 256, start + model.longestRecord()));
            Arrays.fill(chunk.reserve(ahead), blanked, ahead, (byte) space);
            blanked = ahead;
        }
        return chunk.data();
    }

    /** Writes a number into a counter. */
    final void setCounter(Step.Counter counter, int count, int at) {
        scratch.reset(1);
        scratch.set(0, count, 0);
        counter.codec().encode(scratch, 0, bytes(at + counter.codec().length()), at);
    }
}
