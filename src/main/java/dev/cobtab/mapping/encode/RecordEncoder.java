package dev.cobtab.mapping.encode;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.mapping.decode.KeptBytes;
import dev.cobtab.mapping.decode.ParentLinks;
import dev.cobtab.mapping.plan.Field;
import dev.cobtab.mapping.plan.Gap;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.Rules;
import dev.cobtab.mapping.plan.Step;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.record.Chunk;
import dev.cobtab.record.Framing;
import dev.cobtab.record.Mark;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.GeneratedKeys;
import dev.cobtab.table.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The inverse normalizer: it joins master and detail rows by their keys, and lays them out as records. */
public final class RecordEncoder extends RecordBuilder {
    /** From this offset of the source on, kept bytes have moved so far; or are dropped, up to {@code resume}. */
    private record Move(int from, int resume, int by) {}

    private final RowSupply supply;
    private final ReadBack readBack;

    private final Fillers fillers;
    private final Framing framing;
    private final UnaryOperator<byte @Nullable []> translation;
    private final FieldWriter fields;
    private final KeptBytes kept = new KeptBytes();
    private final List<Runnable> recounts = new ArrayList<>();
    private final Map<Integer, Integer> countAt = new HashMap<>();
    private final List<Move> moves = new ArrayList<>();
    private final List<List<Mark>> marks = new ArrayList<>();
    /** The bytes of the record being built that are not to be translated. */
    private final BitSet opaque = new BitSet();

    private final int[] rowsLeft;
    private final int[] sourceCount;
    private final long[] lastColumnId;
    private final boolean keepsPlaces;
    private long[] keys = new long[64];
    private int moved;
    private long leftOut;
    private boolean strict = true;

    /**
     * @param translation turns kept bytes into those of the code page being written; it gives null for what has to be
     *     dropped
     */
    public RecordEncoder(
            TableModel model, Fillers fillers, Framing framing, UnaryOperator<byte @Nullable []> translation) {
        super(model);
        this.fillers = fillers;
        this.framing = framing;
        this.translation = translation;
        supply = new RowSupply(model);
        fields = new FieldWriter(this, supply);
        readBack = new ReadBack(model, supply);
        rowsLeft = new int[model.regions().size()];
        sourceCount = new int[rowsLeft.length];
        lastColumnId = new long[rowsLeft.length];
        keepsPlaces = model.rules().empties() == Rules.Empties.SKIP;
    }

    /** For finding what differs from the source, where a value that cannot be written is just one more difference. */
    public void beLenient() {
        strict = false;
        allowBadFields();
    }

    /** For tables in which a null may stand for a bad field, whose bytes are then left as they are. */
    public void allowBadFields() {
        fields.allowBadFields();
    }

    /** The records of a window. The chunk lasts until the next call. */
    public Chunk encode(TableWindow window, long earlierRecords) {
        chunk.clear(earlierRecords);
        marks.clear();
        supply.start(window);
        readBack.clear();
        for (int keptRow = 0; ; ) {
            long tableKey = supply.nextKey();
            long key = keptRow < window.kept().rows()
                    ? Math.min(tableKey, GeneratedKeys.get(window.kept(), 0, keptRow))
                    : tableKey;
            if (key == Long.MAX_VALUE) {
                chunk.number(keys);
                return chunk;
            }
            keptRow = kept.read(window.kept(), keptRow, key);
            int before = chunk.count();
            if (key == tableKey) {
                fromRows(key);
            } else if (kept.whole() != null) {
                fromKeptRecord(HexFormat.of().parseHex(kept.whole()));
            }
            if (chunk.count() > before) {
                keys = before == keys.length ? Arrays.copyOf(keys, 2 * before) : keys;
                keys[before] = key;
                marks.add(kept.marks());
            }
        }
    }

    /** Decodes the records again, and refuses any that does not give back its rows. Returns the step that needs order. */
    public Runnable check(ParentLinks parentLinks) {
        return readBack.check(chunk, parentLinks);
    }

    public List<Mark> marks(int record) {
        return marks.get(record);
    }

    /** The rejected or skipped records that were kept whole, but cannot be written in another code page or layout. */
    public long leftOut() {
        return leftOut;
    }

    @SuppressWarnings("ReferenceEquality")
    private void fromKeptRecord(byte[] source) {
        if (translation.apply(source) != source) {
            leftOut++;
            return;
        }
        begin();
        System.arraycopy(source, 0, bytes(start + source.length), start, source.length);
        addRecord(start + source.length, framing);
    }

    private void fromRows(long key) {
        Region root = model.regions().get(0);
        supply.path[0] = key;
        if (root.isTable() && supply.available(root) == 0) {
            supply.requireAllTaken(key);
        }
        countAt.clear();
        moves.clear();
        opaque.clear();
        recounts.clear();
        moved = 0;
        fields.start(!kept.patches().isEmpty() || kept.length() >= 0);
        supply.take(root);
        begin();
        readBack.add(root, chunk.count(), start + model.rules().recordOffset(), supply.current[root.id()]);
        int end = buildRecord();
        supply.requireAllTaken(key);
        if (!kept.patches().isEmpty() || kept.length() >= 0) {
            fields.settle(Integer.MAX_VALUE, false);
            end = applyKept(end);
        }
        fields.settle(end, strict);
        recounts.forEach(Runnable::run);
        if (framing.format().includesDescriptor()) {
            readBack.excuse(start);
        }
        addRecord(framing.hasMeasuredLines() ? lineEnd(end) : end, framing);
    }

    /** A line has the length that was kept for it, unless its values have outgrown that. */
    private int lineEnd(int end) {
        int length = kept.marks().stream().mapToInt(Mark::offset).max().orElse(kept.length());
        if (length < 0) {
            return end;
        }
        return Math.max(framing.endWithoutSpaces(chunk.data(), start, end), start + length + moved);
    }

    private int applyKept(int layoutEnd) {
        int end = layoutEnd;
        for (KeptBytes.Patch patch : kept.patches()) {
            byte[] source = HexFormat.of().parseHex(patch.hex());
            byte[] bytes = translation.apply(source);
            for (int i = 0; bytes != null && i < bytes.length; i++) {
                int at = movedTo(patch.offset() + i);
                if (at >= 0
                        && (!framing.format().isFixed()
                                || at < framing.length()
                                || (patch.isFiller() && moves.isEmpty()))) {
                    bytes(start + at + 1)[start + at] = opaque.get(at) ? source[i] : bytes[i];
                    end = Math.max(end, start + at + 1);
                }
            }
        }
        end = kept.length() < 0 || start + kept.length() + moved < fields.endOfValues()
                ? end
                : start + Math.max(0, kept.length() + moved);
        bytes(end);
        return end;
    }

    /** Where a byte of the source is now that rows have been added or removed, or -1 if its row is gone. */
    private int movedTo(int offset) {
        int by = 0;
        for (Move move : moves) {
            if (offset >= move.from && offset < move.resume) {
                return -1;
            }
            by = offset >= move.resume ? move.by : by;
        }
        return offset + by;
    }

    /** At a position of the new record, so many bytes of the source were removed, or added if negative. */
    private void move(int at, int removed) {
        if (removed != 0) {
            int from = at - start - moved;
            moved -= removed;
            moves.add(new Move(from, from + Math.max(0, removed), moved));
        }
    }

    @Override
    void field(Region region, Field field, int at) {
        fields.write(region, field, at);
    }

    @Override
    void gap(Gap gap, int at) {
        System.arraycopy(fillers.content(gap), 0, chunk.data(), at, gap.length());
        fillers.markOpaque(gap, at - start, opaque);
    }

    @Override
    int count(Step.Repeat table) {
        Region region = table.rows();
        int most = requireNonNull(region.item().occurs()).max();
        int rows = supply.available(region);
        boolean fixed = table.count() instanceof Step.Fixed;
        boolean inPlace = fixed || keepsPlaces || !region.isTable();
        for (int i = 0; i < rows; i++) {
            long id = supply.columnId(region, i);
            if (id < 1 || (inPlace ? id > most : i >= most) || (i > 0 && id == supply.columnId(region, i - 1))) {
                IntStream.range(0, i).forEach(earlier -> supply.take(region));
                throw supply.fault(
                        region,
                        -1,
                        null,
                        id >= 1 && id <= most && i < most
                                ? "two rows have one key"
                                : "the table holds occurrences 1 to " + most,
                        "remove the row, or correct GCID_" + region.name());
            }
        }
        rowsLeft[region.id()] = rows;
        lastColumnId[region.id()] = 0;
        int stated = table.count() instanceof Step.Counter counter ? statedCount(counter) : -1;
        int count;
        if (fixed) {
            count = most;
        } else if (inPlace) {
            int lastId = rows == 0 ? 0 : (int) supply.columnId(region, rows - 1);
            count = Math.max(Math.min(stated, most), lastId);
        } else {
            count = rows;
        }
        sourceCount[region.id()] = stated < 0 || stated > most ? count : stated;
        if (table.count() instanceof Step.Counter counter && !(table.tolerant() && rows == 0)) {
            int at = at(counter.field().home(), counter.field().at());
            Integer other = countAt.put(at, count);
            if (other != null && other != count) {
                throw supply.fault(
                        region,
                        -1,
                        null,
                        "it has " + Words.count(count, "row") + ", and another table that "
                                + counter.field().item().name() + " counts has " + other,
                        "give both the same number");
            }
            if (count != stated) {
                // Kept bytes go in later, and may hold the old count.
                recounts.add(() -> recount(counter, count, at, region));
                fields.forget(at);
                readBack.excuse(at);
            }
        }
        return count;
    }

    private void recount(Step.Counter counter, int count, int at, Region region) {
        try {
            setCounter(counter, count, at);
        } catch (BadValue unfit) {
            throw supply.fault(
                    region,
                    -1,
                    null,
                    counter.field().item().name() + " cannot count " + Words.count(count, "row"),
                    "remove some");
        }
    }

    /** What the counter's own column says, or -1. */
    private int statedCount(Step.Counter counter) {
        Region home = counter.field().home();
        int row = supply.current[home.id()];
        for (Field field : home.fields()) {
            if (field.item() == counter.field().item()
                    && row >= 0
                    && !supply.values(home, field).isNull(row)) {
                return asCount(supply.values(home, field), row);
            }
        }
        return -1;
    }

    private static int asCount(Vector values, int row) {
        if (values instanceof DecimalVector numbers) {
            return (int) Math.max(-1, Math.min(Integer.MAX_VALUE, numbers.values()[row]));
        }
        String text = values.text(row).strip();
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    }

    @Override
    int occurrence(Step.Repeat table, int number, int at) {
        Region region = table.rows();
        boolean inPlace = table.count() instanceof Step.Fixed || keepsPlaces;
        if (rowsLeft[region.id()] > 0 && (!inPlace || supply.columnId(region, 0) == number)) {
            rowsLeft[region.id()]--;
            long id = supply.columnId(region, 0);
            if (table.endAnchor() > 0 && !inPlace) {
                move(
                        at,
                        id > sourceCount[region.id()]
                                ? -region.item().size()
                                : (int) (id - lastColumnId[region.id()] - 1)
                                        * region.item().size());
            }
            lastColumnId[region.id()] = id > sourceCount[region.id()] ? lastColumnId[region.id()] : id;
            supply.take(region);
            readBack.add(region, chunk.count(), at, supply.current[region.id()]);
        } else {
            supply.takeNone(region);
        }
        return build(region, at);
    }

    @Override
    void endTable(Step.Repeat table, int end) {
        Region region = table.rows();
        if (table.endAnchor() > 0 && region.isTable() && !(table.count() instanceof Step.Fixed) && !keepsPlaces) {
            move(
                    end,
                    (int) (sourceCount[region.id()] - lastColumnId[region.id()])
                            * region.item().size());
        }
    }

    @Override
    void choose(Step.Choice choice, int at) {
        Region master = requireNonNull(choice.variants().get(0).parent());
        int masterRow = supply.current[master.id()];
        Region live = null;
        for (Region variant : choice.variants()) {
            if (supply.isLive(variant, masterRow)) {
                if (live != null) {
                    throw supply.fault(
                            master,
                            masterRow,
                            null,
                            "it has both " + live.name() + " and " + variant.name() + ", which share their bytes",
                            "remove one");
                }
                live = variant;
            }
        }
        if (live != null) {
            always(live, at);
        } else if (masterRow >= 0
                && !choice.tolerant()
                && choice.variants().stream().allMatch(variant -> variant.isTable())) {
            throw supply.fault(
                    master,
                    masterRow,
                    null,
                    "it has no row in any of "
                            + Words.list(choice.variants().stream()
                                    .map(variant -> variant.name())
                                    .toList()),
                    "add one, or remove this row");
        } else if (masterRow >= 0) {
            // Low-values read as null in text, zoned and packed fields alike.
            Arrays.fill(bytes(at + choice.length()), at, at + choice.length(), (byte) 0);
        }
    }

    @Override
    void always(Region view, int at) {
        if (view.isTable() && supply.available(view) == 0) {
            supply.takeNone(view);
        } else {
            supply.take(view);
            readBack.add(view, chunk.count(), at, supply.current[view.id()]);
        }
        build(view, at);
    }
}
