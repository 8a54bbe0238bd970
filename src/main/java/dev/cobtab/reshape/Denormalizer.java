package dev.cobtab.reshape;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.pipeline.FailedRow;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.pipeline.Stage;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.sort.EntrySorter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pentaho's Row Denormaliser, for input in any order. Sorted input with settled columns streams through. Otherwise the
 * step has no outputs of its own: it gathers every row, and then {@link #fill} gives the result.
 */
public final class Denormalizer implements Stage, AutoCloseable {
    private static final long MOST_BYTES_OF_CELLS = 384L << 20;

    private final Schema input;
    private final DenormalizeSpec spec;
    private final OnError onError;
    private final PivotColumns columns;
    private final boolean settled;
    private final GatheredGroups gathered;
    private final SortOrder order = new SortOrder();
    private final ByteRun previousKey = new ByteRun();
    private final List<FailedRow.Failure> failures = new ArrayList<>();
    private final Consumer<FailedRow.Failure> onFailure = failures::add;
    private @Nullable PivotRows rows;
    private String placePrefix;
    private long rowsSeen;
    private boolean hasPreviousKey;

    public Denormalizer(Schema input, DenormalizeSpec spec, NumberStyle style, OnError onError) {
        this(input, spec, style, onError, EntrySorter.budget(MOST_BYTES_OF_CELLS));
    }

    Denormalizer(Schema input, DenormalizeSpec spec, NumberStyle style, OnError onError, long budget) {
        this.input = input;
        this.spec = spec;
        this.onError = onError;
        columns = new PivotColumns(input, spec, style);
        settled = columns.isSettled();
        gathered = new GatheredGroups(columns, budget);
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
        return new Pivot();
    }

    /** Takes two turns for each batch, so that one lane can find its rows' columns while another fills cells. */
    private final class Pivot implements Lane {
        private final Batch out = new Batch(schema());
        private final GroupKeys keys = new GroupKeys(columns.group);
        private final RowValues values = columns.newValues();
        private long rowsBefore;

        /** What stopped the first turn. An earlier row may yet stop the second. */
        private @Nullable CobtabException stop;

        @Override
        public Batch[] apply(Batch batch, InOrder turn, boolean last, Consumer<FailedRow> faults) {
            keys.encode(batch);
            turn.run(() -> readValues(batch, faults));
            turn.run(() -> fillCells(batch, last));
            return streams() ? new Batch[] {out} : new Batch[0];
        }

        private void readValues(Batch batch, Consumer<FailedRow> faults) {
            rowsBefore = rowsSeen;
            rowsSeen += batch.rows();
            values.start(batch.rows(), row -> batch.hasOrigins() ? batch.line(row) : rowsBefore + row + 1);
            try {
                for (int row = 0; row < batch.rows(); row++) {
                    columns.read(batch, row, values, onFailure);
                    values.endRow(!failures.isEmpty() && rejects(batch, row, faults));
                }
            } catch (CobtabException tooManyColumns) {
                stop = tooManyColumns;
            }
            values.cells = columns.cells();
        }

        private boolean rejects(Batch batch, int row, Consumer<FailedRow> faults) {
            FailedRow.Fate fate = onError == OnError.NULL ? FailedRow.Fate.NULLED : FailedRow.Fate.REJECTED;
            faults.accept(FailedRow.of(input, batch, row, rowsBefore + row + 1, failures.get(0), fate));
            failures.clear();
            return fate == FailedRow.Fate.REJECTED;
        }

        private void fillCells(Batch batch, boolean last) {
            out.reset(0);
            placePrefix = batch.hasOrigins() ? batch.file() + ", line " : placePrefix;
            if (spec.order() == DenormalizeSpec.Order.SORTED) {
                takeSorted(batch);
            }
            if (stop != null) {
                throw stop;
            }
            if (!streams()) {
                gathered.add(keys, values);
            }
            if (last && streams()) {
                rows().finishGroup(out);
            } else if (last) {
                gathered.finish();
            }
        }

        private void takeSorted(Batch batch) {
            int run = -1;
            for (int row = 0; row < values.rows(); row++) {
                if (values.isRejected(row)) {
                    continue;
                }
                if (keys.runOf(row) != run) {
                    run = keys.runOf(row);
                    startRun(batch, row, run);
                }
                if (streams()) {
                    rows().add(values, row);
                }
            }
        }

        private void startRun(Batch batch, int row, int run) {
            if (hasPreviousKey && keys.isKey(run, previousKey.bytes(), 0, previousKey.length())) {
                return;
            }
            if (!order.admits(batch, columns.group, row)) {
                throw Diagnostic.of("the input is not sorted by its group columns")
                        .at(FailedRow.where(input, batch, row, rowsBefore + row + 1))
                        .help("leave out --sorted, which is never needed; or sort the input in ascending order")
                        .inputFault();
            }
            hasPreviousKey = true;
            previousKey.setLength(0);
            previousKey.write(keys.bytes(), keys.start(run), keys.length(run));
            if (streams()) {
                rows().startGroup(previousKey.bytes(), 0, previousKey.length(), 0, out);
            }
        }
    }

    private PivotRows rows() {
        if (rows == null) {
            rows = new PivotRows(columns, placePrefix);
        }
        return rows;
    }

    /** Fills a batch with the next rows of the gathered result, or returns false at its end. */
    public boolean fill(Batch out) {
        return gathered.fill(rows(), out);
    }

    @Override
    public void close() {
        gathered.close();
    }
}
