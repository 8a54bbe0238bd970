package dev.cobtab.reshape;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.pipeline.FailedRow;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.pipeline.Stage;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.sort.EntrySorter;
import dev.cobtab.table.sort.ValueBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pentaho's Row Denormaliser, for input in any order. Sorted input with settled columns streams through. Otherwise the
 * step has no outputs of its own: it gathers every row, and then {@link #fill} gives the result.
 */
public final class Denormalizer implements Stage, AutoCloseable {
    private static final int CELLS_PER_BATCH = 1 << 16;

    private final Schema input;
    private final DenormalizeSpec spec;
    private final NumberStyle style;
    private final OnError onError;
    private final PivotColumns columns;
    private final boolean settled;
    private final EntrySorter sorter;
    private final Grouper grouper;
    private final SortOrder order = new SortOrder();
    private final ByteRun entry = new ByteRun();
    private final ByteRun previousKey = new ByteRun();
    private final List<FailedRow.Failure> failures = new ArrayList<>();
    private final Consumer<FailedRow.Failure> onFailure = failures::add;
    private @Nullable PivotRows rows;
    private String placePrefix;
    private long rowsSeen;
    private long group = -1;

    public Denormalizer(Schema input, DenormalizeSpec spec, NumberStyle style, OnError onError) {
        this.input = input;
        this.spec = spec;
        this.style = style;
        this.onError = onError;
        columns = new PivotColumns(input, spec, style);
        settled = columns.isSettled();
        sorter = new EntrySorter(EntrySorter.defaultBudget());
        grouper = new Grouper(sorter, EntrySorter.defaultBudget(), 0);
        placePrefix = input.name() + ", row ";
    }

    /** Whether {@link #schema} is final before the input has been read. */
    public boolean isSettled() {
        return settled;
    }

    public boolean streams() {
        return settled && spec.order() == DenormalizeSpec.Order.SORTED;
    }

    public Schema schema() {
        return columns.schema();
    }

    public List<String> notes() {
        return columns.notes();
    }

    @Override
    public List<Schema> outputs() {
        return streams() ? List.of(schema()) : List.of();
    }

    @Override
    public Lane newLane() {
        Batch out = new Batch(schema());
        return (batch, turn, last, faults) -> {
            turn.run(() -> {
                out.reset(0);
                placePrefix = batch.hasOrigins() ? batch.file() + ", line " : placePrefix;
                for (int row = 0; row < batch.rows(); row++) {
                    take(batch, row, out, faults);
                }
                if (last) {
                    grouper.finish();
                    group = -1;
                }
                if (last && streams()) {
                    rows().finishGroup(out);
                }
            });
            return streams() ? new Batch[] {out} : new Batch[0];
        };
    }

    private void take(Batch batch, int row, Batch out, Consumer<FailedRow> faults) {
        rowsSeen++;
        entry.setLength(4);
        for (int column : columns.group) {
            ValueBytes.write(batch.column(column), row, entry);
        }
        int keyEnd = entry.length();
        entry.writeLong(batch.hasOrigins() ? batch.line(row) : rowsSeen);
        Bytes.store(entry.bytes(), 0, (Bytes.load(entry.bytes(), 0) & 0xFFFFFFFF00000000L) | (keyEnd - 4L));
        columns.write(batch, row, entry, onFailure);
        if (!failures.isEmpty()) {
            faults.accept(FailedRow.of(
                    input,
                    batch,
                    row,
                    rowsSeen,
                    failures.get(0),
                    onError == OnError.NULL ? FailedRow.Fate.NULLED : FailedRow.Fate.REJECTED));
            failures.clear();
            if (onError != OnError.NULL) {
                return;
            }
        }
        if (spec.order() == DenormalizeSpec.Order.ANY) {
            grouper.add(rowsSeen, entry.bytes(), entry.length());
            return;
        }
        boolean starts = !Arrays.equals(entry.bytes(), 0, keyEnd, previousKey.bytes(), 0, previousKey.length());
        if (starts) {
            startSortedGroup(batch, row, keyEnd);
        }
        int from = starts ? 0 : keyEnd;
        if (streams()) {
            rows().add(entry.bytes(), from, entry.length() - from, starts, out);
        } else {
            sorter.add(group, entry.bytes(), from, entry.length() - from);
        }
    }

    private void startSortedGroup(Batch batch, int row, int keyEnd) {
        if (!order.admits(Arrays.stream(columns.group)
                .mapToObj(batch::column)
                .map(column -> column.isNull(row) ? Optional.<String>empty() : Optional.of(column.text(row)))
                .toList())) {
            throw Diagnostic.of("the input is not sorted by its group columns")
                    .at(FailedRow.where(input, batch, row, rowsSeen))
                    .help("leave out --sorted, which is never needed; or sort the input in ascending order")
                    .inputFault();
        }
        group = rowsSeen;
        previousKey.setLength(0);
        previousKey.write(entry.bytes(), 0, keyEnd);
    }

    private PivotRows rows() {
        if (rows == null) {
            rows = new PivotRows(
                    schema(),
                    columns.measures.stream()
                            .map(measure -> new Cell(measure, spec.separator(), style))
                            .toList(),
                    placePrefix);
        }
        return rows;
    }

    /** Fills a batch with the next rows of the gathered result, or returns false at its end. */
    public boolean fill(Batch out) {
        out.reset(0);
        while (out.rows() * (long) out.width() < CELLS_PER_BATCH) {
            if (!sorter.next()) {
                rows().finishGroup(out);
                break;
            }
            rows().add(sorter.bytes(), sorter.from(), sorter.length(), sorter.number() != group, out);
            group = sorter.number();
        }
        return out.rows() > 0;
    }

    @Override
    public void close() {
        grouper.close();
        sorter.close();
    }
}
