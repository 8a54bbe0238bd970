package dev.cobtab.probe;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.mapping.decode.Misfits;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.record.Chunk;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the record formats that the bytes show only together with the layout or the dialect. */
final class LayoutFormats {
    private static final int RECORDS = 300;
    private static final int DESCRIPTOR = 4;
    private static final Pattern DESCRIPTOR_NAME = Pattern.compile("RDW|LLZZ|(^|-)(LL|ZZ)($|-)");

    private final Sample sample;
    private final Framing given;
    private final TableModel model;

    private LayoutFormats(Sample sample, Framing given, TableModel model) {
        this.sample = sample;
        this.given = given;
        this.model = model;
    }

    static Optional<RecordFormat> find(Sample sample, Framing given, TableModel model) {
        LayoutFormats formats = new LayoutFormats(sample, given, model);
        return Stream.of(
                        RecordFormat.VB_RDW,
                        RecordFormat.V_RDW,
                        RecordFormat.RELATIVE,
                        RecordFormat.RELATIVE_UNIX,
                        RecordFormat.TEXT)
                .filter(formats::suits)
                .findFirst();
    }

    private boolean suits(RecordFormat format) {
        return switch (format) {
            case VB_RDW -> describesDescriptor(format, RecordFormat.VBS);
            case V_RDW -> describesDescriptor(format, RecordFormat.V);
            case RELATIVE -> hasSlots(format, 2);
            case RELATIVE_UNIX -> hasSlots(format, 1);
            default -> hasEscapedLines();
        };
    }

    /** Lengths alone would also suit a copybook with a field too many, so the values or the names must say so too. */
    private boolean describesDescriptor(RecordFormat including, RecordFormat plain) {
        List<Item> records = model.layout().root().children();
        if (model.rules().recordOffset() > 0 || !records.stream().allMatch(LayoutFormats::mayStartWithDescriptor)) {
            return false;
        }
        Sample.Records framed = sample.frame(given.as(including), model, RECORDS);
        if (framed.count() == 0 || (framed.broken() != null && framed.count() < 2)) {
            return false;
        }
        Misfits with = Misfits.of(framed.chunks(), model);
        Misfits without =
                Misfits.of(sample.frame(given.as(plain), model, RECORDS).chunks(), model);
        if (with.areMostlyBad()) {
            return false;
        }
        boolean named = firstItems(records.get(0))
                .anyMatch(item -> DESCRIPTOR_NAME.matcher(item.name()).find());
        if (with.areMostlyInexact()) {
            return named && without.areMostlyBad();
        }
        return without.areMostlyGarbled() || (named && without.areMostlyInexact());
    }

    private static Stream<Item> firstItems(Item record) {
        return record.tree().stream().filter(item -> item.end() <= DESCRIPTOR);
    }

    private static boolean mayStartWithDescriptor(Item record) {
        return firstItems(record).anyMatch(item -> item.end() == DESCRIPTOR)
                && firstItems(record)
                        .map(Item::storage)
                        .allMatch(storage -> storage == null
                                || storage instanceof Storage.Binary
                                || storage instanceof Storage.Text);
    }

    /** With no deleted slot and no other byte that a line would escape, slots are lines, and are left to be read so. */
    private boolean hasSlots(RecordFormat format, int markLength) {
        if (!model.escapesLines()) {
            return false;
        }
        Sample.Records live = sample.frame(given.as(format), null, Integer.MAX_VALUE);
        long slots = sampledBytes() / (given.length() + markLength);
        if (live.broken() != null || live.count() == 0) {
            return false;
        }
        if (live.count() >= slots) {
            return live.chunks().stream().anyMatch(LayoutFormats::holdsControls);
        }
        // Fixed records that are mostly low-values can pass for deleted slots.
        return format == RecordFormat.RELATIVE || !mayBeFixed() || 2L * live.count() > slots;
    }

    private static boolean holdsControls(Chunk chunk) {
        return IntStream.range(0, chunk.count())
                .flatMap(record -> IntStream.range(chunk.starts()[record], chunk.ends()[record]))
                .map(at -> chunk.data()[at] & 0xFF)
                .anyMatch(b -> b < ' ' && b != '\t' && b != '\r');
    }

    /** Escapes are what keeps such a file from looking like text. */
    private boolean hasEscapedLines() {
        if (!model.escapesLines()
                || IntStream.range(0, sample.bytes().length).noneMatch(at -> sample.bytes()[at] == 0)) {
            return false;
        }
        Framing lines = given.as(RecordFormat.TEXT);
        Sample.Records records = sample.frame(lines, model, RECORDS);
        if (records.broken() != null || records.count() < 2 || records.lengths().anyMatch(n -> n > given.length())) {
            return false;
        }
        double bad = sample.badShare(lines, model);
        return mayBeFixed() ? bad < sample.badShare(given.as(RecordFormat.F), model) : bad < 1;
    }

    private boolean mayBeFixed() {
        return sample.size() < 0 || (sample.size() - given.skipStart() - given.skipEnd()) % given.length() == 0;
    }

    private long sampledBytes() {
        return sample.bytes().length - given.skipStart() - given.skipEnd();
    }
}
