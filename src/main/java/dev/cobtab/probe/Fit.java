package dev.cobtab.probe;

import static java.util.Objects.requireNonNull;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.ChunkDecoder;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.record.Chunk;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sample's first records, read under one model and framing. */
public final class Fit {
    private static final int MOST_BYTES = 600_000;
    private static final int FURTHEST_SHIFT = 32;

    final TableModel model;
    final Framing framing;
    final List<ChunkDecoder> chunks = new ArrayList<>();
    /** Each field's values in each chunk. */
    final Map<Item, List<DecodedField>> fields = new LinkedHashMap<>();

    private final Map<Item, int[]> looks = new LinkedHashMap<>();
    private final List<BadRecord> bad = new ArrayList<>();
    private final @Nullable Diagnostic broken;
    private final long leftOver;
    private final int records;

    public Fit(Sample sample, Framing framing, TableModel model, int mostRecords) {
        this.model = model;
        this.framing = framing;
        Sample.Records framed =
                sample.frame(framing, model, Math.max(2, Math.min(mostRecords, MOST_BYTES / model.longestRecord())));
        records = framed.count();
        broken = framed.broken();
        leftOver = framing.format() == RecordFormat.F && sample.size() >= 0
                ? (sample.size() - framing.skipStart() - framing.skipEnd()) % framing.length()
                : 0;
        for (Chunk chunk : framed.chunks()) {
            ChunkDecoder decoder = new ChunkDecoder(model, OnError.REJECT);
            decoder.decode(chunk);
            chunks.add(decoder);
            bad.addAll(decoder.badRecords());
            DecodedField.allOf(decoder).forEach(this::add);
        }
    }

    private void add(DecodedField field) {
        fields.computeIfAbsent(field.item(), item -> new ArrayList<>()).add(field);
        if (!field.isTentative()) {
            int[] counts = looks.computeIfAbsent(field.item(), item -> new int[FieldEvidence.values().length]);
            for (int row = 0; row < field.rows(); row++) {
                counts[FieldEvidence.of(field, row, model.rules().page()).ordinal()]++;
            }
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

    public List<BadRecord> badRecords() {
        return bad;
    }

    public List<ChunkDecoder> chunks() {
        return chunks;
    }

    private static int count(int[] counts, FieldEvidence... kinds) {
        return Arrays.stream(kinds).mapToInt(kind -> counts[kind.ordinal()]).sum();
    }

    private double share(FieldEvidence... kinds) {
        long all = looks.values().stream().flatMapToInt(Arrays::stream).sum();
        return looks.values().stream().mapToInt(counts -> count(counts, kinds)).sum() / (double) Math.max(1, all);
    }

    /** 0 where nothing speaks against this reading, and from 1 up where it is of no use. */
    public double cost() {
        if (records == 0) {
            return 4;
        }
        return (broken != null || leftOver > 0 ? 0.3 : 0) + misfit();
    }

    /** The part of the cost that comes from the values, rather than from the framing. */
    public double misfit() {
        return (double) bad.size() / Math.max(1, records)
                + share(FieldEvidence.ODD, FieldEvidence.BAD, FieldEvidence.ABSENT)
                + 0.02 * share(FieldEvidence.STRADDLING);
    }

    /** Whether some digits and signs were found right, which is the only firm evidence of where fields lie. */
    public boolean isChecked() {
        return share(FieldEvidence.CHECKED) > 0;
    }

    /** Whether convert would get to the end of the file, as far as the sample and the size tell. One odd byte may be an end-of-file mark. */
    public boolean converts() {
        return records > 0 && 2 * bad.size() <= records && broken == null && leftOver <= 1;
    }

    /** How much speaks for this reading, for each byte of a record. It breaks ties in cost. */
    public double support() {
        return Arrays.stream(FieldEvidence.values())
                        .mapToDouble(look -> look.weight * share(look))
                        .sum()
                * looks.size()
                / model.longestRecord();
    }

    /** The numbers whose only fault is spaces after their digits. */
    public List<Item> paddedNumbers() {
        return looks.keySet().stream()
                .filter(item -> countOf(item, FieldEvidence.PADDED_DIGITS) > 0 && countOf(item, FieldEvidence.BAD) == 0)
                .toList();
    }

    private int countOf(Item item, FieldEvidence... kinds) {
        return count(requireNonNull(looks.get(item)), kinds);
    }

    boolean mostly(Item item, FieldEvidence... kinds) {
        return looks.containsKey(item)
                && 2 * countOf(item, kinds)
                        > countOf(item, FieldEvidence.values()) - countOf(item, FieldEvidence.BLANK);
    }

    public List<Finding> findings() {
        List<Finding> found = new ArrayList<>();
        String fitting = Words.number(records - bad.size()) + " of the first " + Words.count(records, "record")
                + " fit the copybook";
        found.add(Finding.seen(Finding.Topic.FIT, fitting));
        if (records > 0 && bad.isEmpty() && !isChecked()) {
            found.add(Finding.guess(
                    Finding.Topic.MISFIT,
                    "this is the file's copybook. No digits or signs confirm it, so a wrong one could fit as well"));
        }
        if (leftOver > 0) {
            found.add(Finding.seen(
                    Finding.Topic.MISFIT,
                    "the file's size leaves " + Words.count(leftOver, "byte")
                            + " over after the last whole record. If it was cut off, transfer it again; if they are no record, pass --skip-end "
                            + (leftOver + framing.skipEnd())));
        } else if (broken != null) {
            found.add(Finding.seen(
                            Finding.Topic.MISFIT,
                            "the framing breaks after " + Words.count(records, "record")
                                    + "; if the file was cut off, transfer it again")
                    .with(broken.message()));
        }
        Item first = looks.keySet().stream()
                .filter(item -> mostly(item, FieldEvidence.BAD, FieldEvidence.ABSENT))
                .findFirst()
                .orElse(null);
        if (first != null) {
            found.add(Finding.seen(
                    Finding.Topic.MISFIT, "the first field that mostly does not fit is " + describe(first)));
            found.addAll(shiftFrom(first));
        }
        if (!bad.isEmpty()) {
            Fault fault = bad.get(0).faults().get(0);
            found.add(Finding.seen(
                            Finding.Topic.MISFIT,
                            "the first fault is in " + fault.field() + " of record " + Words.number(fault.key()))
                    .with(fault.reason() + " (x'"
                            + fault.content()
                                    .substring(0, Math.min(64, fault.content().length())) + "')"));
        }
        looks.keySet().stream()
                .filter(item -> mostly(item, FieldEvidence.ODD))
                .limit(5)
                .forEach(item -> found.add(Finding.guess(
                        Finding.Topic.MISFIT,
                        describe(item) + ", is wrongly declared or placed, since it mostly holds "
                                + (item.storage() instanceof Storage.Text
                                        ? "control characters"
                                        : "values that are unlikely for its picture"))));
        return found;
    }

    private String describe(Item item) {
        return model.layout().uniqueName(item) + ", " + item.declaration() + " at offset " + item.offset() + " ("
                + item.place().fileAndLine() + ")";
    }

    /** The shift at which the most of the checkable fields from one on would fit. */
    private List<Finding> shiftFrom(Item first) {
        List<DecodedField> checkable = looks.keySet().stream()
                .filter(item -> item.offset() >= first.offset()
                        && (item.storage() instanceof Storage.Packed || item.storage() instanceof Storage.Zoned))
                .limit(8)
                .map(item -> requireNonNull(fields.get(item)).get(0))
                .toList();
        int rows = checkable.stream().mapToInt(DecodedField::rows).sum();
        int best = 0;
        int bestFits = rows * 8 / 10;
        for (int step = 1; step <= 2 * FURTHEST_SHIFT; step++) {
            int shift = step % 2 == 1 ? (step + 1) / 2 : -step / 2;
            int fits = checkable.stream()
                    .mapToInt(field -> field.fitsShifted(shift))
                    .sum();
            if (fits > bestFits) {
                best = shift;
                bestFits = fits;
            }
        }
        String bytes = Words.count(Math.abs(best), "byte");
        if (best == 0) {
            return List.of();
        }
        return List.of(Finding.likely(
                Finding.Topic.MISFIT,
                "the numbers from " + first.name() + " on fit when read " + bytes
                        + (best > 0
                                ? " later, so the copybook lacks " + bytes
                                : " earlier, so the copybook has " + bytes + " too many")
                        + " before it"));
    }
}
