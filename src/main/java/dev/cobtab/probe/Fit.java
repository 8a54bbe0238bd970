package dev.cobtab.probe;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.mapping.decode.ChunkDecoder;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.mapping.decode.RecordEnds;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.record.Chunk;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sample's first records under one model and framing, and how much they speak for and against that reading, in bits. */
public final class Fit {
    private static final int MOST_BYTES = 600_000;
    private static final int MOST_CELLS = 200_000;
    private static final int BYTES_OF_CELL = 32;

    /** No fewer bits than this tell two readings apart. */
    public static final int PLAIN_BITS = 32;

    /** A record that is rejected, whatever its fields look like. */
    private static final int BAD_RECORD = 3;

    /** Data that no field holds. It may be no more than a FILLER's, or what an earlier record left in the buffer. */
    static final int STRAY_DATA = 2;

    /** Enough between two readings that were about as likely before the bytes were seen. */
    public static final int FEW_BITS = 16;

    /** A length in the file that is the layout's to the byte. */
    private static final int EXACT_LENGTH = 3;

    /** A copybook with more fields scores more on the same bytes, so a lead counts only if it is this wide. */
    private static final double CLEAR_LEAD = 1.6;

    private static final int ODDITY_FACTOR = 3;

    final TableModel model;
    final Framing framing;
    final ByteKinds kinds;
    final List<ChunkDecoder> chunks = new ArrayList<>();

    /** Each field's values in each chunk. */
    final Map<Item, List<DecodedField>> fields = new LinkedHashMap<>();

    /** The evidence of the fields whose bytes are surely their own, in the order of their offsets. */
    final Map<Item, FieldTally> tallies = new LinkedHashMap<>();

    final @Nullable Diagnostic broken;
    final long leftOver;
    private final int records;
    final double scale;
    private int badCount;
    private int support;
    private int against;
    private int tails;
    int strays;
    private int longestData;

    /** The part of {@link #against} that is no one field's. */
    int againstRecords;

    /** The least and the most that a record is longer than its layout. */
    private int leastSpare = Integer.MAX_VALUE;

    private int mostSpare = Integer.MIN_VALUE;
    private int mostSpareData = -Integer.MAX_VALUE;

    public Fit(Sample sample, Framing framing, TableModel model, int mostRecords) {
        this.model = model;
        this.framing = framing;
        kinds = ByteKinds.of(model.rules().page());
        Sample.Records framed = sample.frame(
                framing,
                model,
                Math.max(
                        2,
                        Math.min(
                                mostRecords,
                                Math.min(
                                        MOST_BYTES / model.longestRecord(),
                                        MOST_CELLS / cellsOfUnsettledSets(model)))));
        records = framed.count();
        broken = framed.broken();
        leftOver = framing.format() == RecordFormat.F && sample.size() >= 0
                ? (sample.size() - framing.skipStart() - framing.skipEnd()) % framing.length()
                : 0;
        long covered = 1;
        for (Chunk chunk : framed.chunks()) {
            ChunkDecoder decoder = new ChunkDecoder(model, OnError.REJECT);
            decoder.decode(chunk);
            chunks.add(decoder);
            BitSet held = new BitSet();
            DecodedField.markConstants(decoder, held);
            for (DecodedField field : DecodedField.allOf(decoder)) {
                weigh(field);
                field.markBytes(held);
            }
            weighRecords(decoder, held);
            covered = Math.max(1, chunk.fileOffset(chunk.count() - 1) + chunk.sourceLength(chunk.count() - 1));
        }
        for (FieldTally tally : tallies.values()) {
            tally.finish();
            support += tally.support;
            against += tally.against;
        }
        for (List<Item> set : model.ambiguousSets()) {
            weighBestItems(set);
        }
        against += againstRecords;
        // Readings of other lengths stop at other places short of the sample's end.
        scale = sample.isWhole() || broken != null ? 1 : Math.min(1.5, (double) sample.bytes().length / covered);
    }

    private void weigh(DecodedField field) {
        List<DecodedField> earlier = fields.get(field.item());
        if (earlier == null) {
            earlier = new ArrayList<>();
            fields.put(field.item(), earlier);
        }
        earlier.add(field);
        if (field.isTentative()) {
            return;
        }
        FieldTally tally = tallies.get(field.item());
        if (tally == null) {
            tally = new FieldTally(field.item());
            tallies.put(field.item(), tally);
        }
        for (int row = 0; row < field.rows(); row++) {
            if (!field.isLeftOut(row) && !field.isAbsent(row)) {
                tally.add(field, row, FieldEvidence.of(field, row, kinds));
            }
        }
    }

    private void weighRecords(ChunkDecoder decoder, BitSet held) {
        Chunk chunk = decoder.chunk();
        boolean fixed = framing.format().isFixed();
        int[] ends = RecordEnds.of(decoder, fixed);
        boolean measured = framing.format().framesLengths();
        for (int record = 0; record < chunk.count(); record++) {
            if (decoder.isRejected(record)) {
                badCount++;
                againstRecords += BAD_RECORD;
            }
            if (ends[record] < 0) {
                continue;
            }
            strays += strayRuns(chunk, record, held);
            int spare = chunk.starts()[record] + chunk.sourceLength(record) - ends[record];
            leastSpare = Math.min(leastSpare, spare);
            mostSpare = Math.max(mostSpare, spare);
            int dataEnd = kinds.trimmedEnd(chunk.data(), chunk.starts()[record], chunk.ends()[record]);
            longestData = Math.max(longestData, dataEnd - chunk.starts()[record]);
            int spareData = dataEnd - ends[record];
            mostSpareData = Math.max(mostSpareData, spareData);
            if (spareData > 0) {
                tails++;
            } else if (spare == 0 && measured) {
                support += EXACT_LENGTH;
            }
        }
    }

    private int strayRuns(Chunk chunk, int record, BitSet held) {
        int runs = 0;
        int end = chunk.ends()[record];
        int at = held.nextClearBit(chunk.starts()[record]);
        while (at < end) {
            int next = held.nextSetBit(at);
            int runEnd = next < 0 ? end : Math.min(end, next);
            runs += kinds.hasData(chunk.data(), at, runEnd) ? 1 : 0;
            at = held.nextClearBit(runEnd);
        }
        return runs;
    }

    /** With no rule, each row counts as the item that suits it best. */
    private void weighBestItems(List<Item> set) {
        for (SetScores.Row row : new SetScores(this, set).rows) {
            int best = Arrays.stream(row.scores).max().orElse(0);
            support += Math.max(0, best);
            againstRecords -= Math.min(0, best);
        }
    }

    public TableModel model() {
        return model;
    }

    public Framing framing() {
        return framing;
    }

    public int records() {
        return records;
    }

    public IntStream lengths() {
        return chunks.stream()
                .map(ChunkDecoder::chunk)
                .flatMapToInt(chunk -> IntStream.range(0, chunk.count()).map(chunk::sourceLength));
    }

    public int badCount() {
        return badCount;
    }

    public List<BadRecord> badRecords() {
        return chunks.stream().flatMap(chunk -> chunk.badRecords().stream()).toList();
    }

    public List<ChunkDecoder> chunks() {
        return chunks;
    }

    /** Whether the records come out even with the file, as far as the sample and the size tell. One odd byte may be an end-of-file mark. */
    public boolean framesWhole() {
        return records > 0 && broken == null && leftOver <= 1;
    }

    /** What speaks for the reading, less what speaks against it. */
    public double score() {
        return scale * support - oddities();
    }

    /** Its score among those of other copybooks. What speaks against one counts more, since the file's own has next to none of it. */
    public double merit() {
        return score() - ODDITY_FACTOR * oddities();
    }

    /** Whether this is as sound as the best of several copybooks. */
    public boolean isAsSoundAs(Fit best) {
        return oddities() <= best.oddities() + best.records;
    }

    /** Whether it leaves a doubt about the best of several copybooks. Copies of one give the same tables, so either will do. */
    public boolean rivals(Fit best) {
        return !hasLayoutOf(best) && isAsSoundAs(best) && CLEAR_LEAD * score() >= best.score();
    }

    public boolean hasLayoutOf(Fit other) {
        return model.layout().source().equals(other.model.layout().source());
    }

    /** Whether some fields have right digits, and none that objects to its declaration. */
    public boolean confirms(Predicate<Item> fields) {
        List<FieldTally> own = tallies.values().stream()
                .filter(tally -> fields.test(tally.item))
                .toList();
        return own.stream().noneMatch(FieldTally::objects)
                && own.stream()
                        .anyMatch(tally ->
                                tally.count(FieldEvidence.CHECKED, FieldEvidence.ALIGNED, FieldEvidence.FRAMED) > 0);
    }

    /** Whether enough is odd, or out of place, for another cut of the file to be worth trying. */
    public boolean isSuspect() {
        return !framesWhole() || against >= Math.max(PLAIN_BITS / 2, support / 12);
    }

    /** How many fields have a good part of their rows speak against their declaration. */
    int oddFields() {
        int odd = 0;
        for (FieldTally tally : tallies.values()) {
            odd += tally.isOftenOdd() ? 1 : 0;
        }
        return odd;
    }

    public boolean hasOddField() {
        return oddFields() > 0;
    }

    /** Whether some records have data that no field holds. */
    public boolean hasStrays() {
        return strays > 0;
    }

    /** Whether some varying text has data in its room, beyond its length. */
    public boolean hasDataPastText() {
        for (List<DecodedField> ofItem : fields.values()) {
            DecodedField field = ofItem.get(0);
            for (int row = 0;
                    field.item().storage() instanceof Storage.VaryingText text
                            && text.padding() == Storage.Padding.SPACES
                            && row < field.rows();
                    row++) {
                int start = field.start(row);
                int end = Math.min(field.recordEnd(row), start + text.length());
                if (field.isPresent(row)
                        && kinds.hasData(
                                field.data(),
                                (int) Math.min(end, start + text.statedLength(field.data(), start)),
                                end)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether some records have data past their layout. */
    public boolean hasTails() {
        return tails > 0;
    }

    /** How much longer than its layout every record is, or 0 if that varies. It is negative for short lines. */
    public int spare() {
        return leastSpare == mostSpare ? leastSpare : 0;
    }

    /** How far past its layout any record has more than padding. It is negative if none gets that far. */
    int mostSpareData() {
        return mostSpareData;
    }

    /** Whether some digits and signs were found right, which is the only firm evidence of where fields lie. */
    public boolean isChecked() {
        return tallies.values().stream()
                .anyMatch(tally -> !(tally.item.storage() instanceof Storage.Floating)
                        && tally.count(FieldEvidence.CHECKED, FieldEvidence.ZERO) > 0);
    }

    /** Whether the binary numbers, or else the floats, leave room for doubt about how they are stored. */
    public boolean doubts(Class<? extends Storage> storage) {
        int rows = 0;
        int unlikely = 0;
        for (FieldTally tally : tallies.values()) {
            if (storage.isInstance(tally.item.storage())) {
                rows += tally.rows;
                unlikely += tally.count(
                                FieldEvidence.ODD,
                                FieldEvidence.BEYOND_PICTURE,
                                FieldEvidence.PACKED,
                                FieldEvidence.BAD)
                        + (tally.item.storage() instanceof Storage.Floating ? tally.count(FieldEvidence.PLAUSIBLE) : 0);
            }
        }
        return unlikely > 0 && 25 * unlikely >= rows;
    }

    /** The numbers whose only fault is spaces after their digits. */
    public List<Item> paddedNumbers() {
        return tallies.values().stream()
                .filter(tally -> tally.count(FieldEvidence.PADDED_DIGITS) > 0 && tally.count(FieldEvidence.BAD) == 0)
                .map(tally -> tally.item)
                .toList();
    }

    boolean mostly(Item item, FieldEvidence... kinds) {
        FieldTally tally = tallies.get(item);
        return tally != null && tally.isMostly(kinds);
    }

    /** Whether a run would get through these records, and reject few of them. */
    public boolean converts() {
        return framesWhole() && 5 * badCount <= records;
    }

    /** Whether clearly more speaks for the reading than against it. Right digits make up for a few fields that hold what they should not. */
    public boolean isSupported() {
        long objecting = tallies.values().stream().filter(FieldTally::objects).count();
        return against == 0
                || support > 2 * against
                || (isChecked() && badCount == 0 && 3 * objecting <= tallies.size());
    }

    /** Whether these are lines, none of which gets as far as the last field. */
    public boolean hasLinesThatEndEarly() {
        if (framing.format() != RecordFormat.TEXT || leastSpare == 0) {
            return false;
        }
        int lastSize = 0;
        for (Item item : fields.keySet()) {
            lastSize = item.size();
        }
        int lastEnd = model.ambiguousSets().isEmpty() ? model.shortestRecord() : model.longestRecord() / 2;
        return longestData <= lastEnd - lastSize;
    }

    /** What speaks against the reading. */
    public double oddities() {
        return scale * (against + STRAY_DATA * strays);
    }

    /** Whether some text starts at the start of its field and ends in padding, in nearly all of its rows. */
    public boolean isAligned() {
        return tallies.values().stream()
                .anyMatch(tally -> 5 * tally.count(FieldEvidence.FRAMED, FieldEvidence.ALIGNED, FieldEvidence.DATED)
                        > 4 * tally.rows);
    }

    /** Whether right digits in each record, and little that is odd, leave no doubt about where the records start. */
    public boolean isFirm() {
        int checked = 0;
        for (FieldTally tally : tallies.values()) {
            checked += tally.item.storage() instanceof Storage.Floating ? 0 : tally.count(FieldEvidence.CHECKED);
        }
        return 2 * checked >= 3 * records && 4 * badCount <= records && !isSuspect();
    }

    /** Whether the records could start elsewhere than they are taken to. */
    public boolean mayBeMiscut() {
        return isSuspect() || (hasOddField() && !isFirm());
    }

    /** Whether some fields could lie elsewhere in the record than the layout has them. */
    public boolean mayBeShifted() {
        if (framing.format() == RecordFormat.TEXT) {
            return tails > 0 || hasLinesThatEndEarly() || hasOddField();
        }
        boolean otherLength = framing.format().hasTrueLengths() && (tails > 0 || spare() != 0);
        return otherLength || (oddFields() > 1 && (!isFirm() || 20 * against > support));
    }

    /** Whether the layout is one text, with at most a code or two before it, and so says nothing of what a record holds. */
    public boolean takesAnyLine() {
        int longer = 0;
        for (Item item : tallies.keySet()) {
            longer += item.size() > 2 || !(item.storage() instanceof Storage.Text) ? 1 : 0;
        }
        return longer < 2;
    }

    /** How many binary values are unlikely as they are read. Those that start alike count once, since a number that is back to front starts with its last byte. */
    public int unlikelyBinaries() {
        return tallies.values().stream().mapToInt(FieldTally::unlikelyStarts).sum();
    }

    public Set<Item> fieldsWithBadValues() {
        Set<Item> items = new HashSet<>();
        chunks.forEach(chunk -> items.addAll(chunk.itemsWithFaults()));
        return items;
    }

    /** With no rule, every record is read as every item. */
    private static int cellsOfUnsettledSets(TableModel model) {
        int cells = 1;
        for (List<Item> set : model.ambiguousSets()) {
            for (Item item : set) {
                cells += item.tree().size() + item.size() / BYTES_OF_CELL;
            }
        }
        return cells;
    }
}
