package dev.cobtab.command.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cobtab.format.ColumnMatch;
import dev.cobtab.format.text.CsvSource;
import dev.cobtab.format.text.CsvSpec;
import dev.cobtab.manifest.RecordCounts;
import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.manifest.TableTotals;
import dev.cobtab.pipeline.InputSummary;
import dev.cobtab.pipeline.Source;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Totals;
import dev.cobtab.table.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;

/** Proves the table of a CSV source that no step changed. It has no key, so its rows are compared as a whole, in any order. */
final class CsvProof {
    /** One side's totals, and a digest of its rows that their order does not change. */
    private static final class Side {
        final Totals totals;
        final long[] digest = new long[2];
        private final ByteRun text = new ByteRun();

        Side(Schema table) {
            totals = new Totals(table);
        }

        void add(Batch rows) {
            totals.add(rows);
            for (int row = 0; row < rows.rows(); row++) {
                text.setLength(0);
                for (int column = 0; column < rows.width(); column++) {
                    write(rows.column(column), row);
                }
                long[] hash = MurmurHash3.hash128x64(text.bytes(), 0, text.length(), 0);
                digest[0] += hash[0];
                digest[1] += hash[1];
            }
        }

        /** A target may store 1.5 as 1.50. */
        private void write(Vector values, int row) {
            if (values.isNull(row)) {
                text.writeInt(-1);
                return;
            }
            String value = values instanceof DecimalVector numbers
                    ? numbers.decimal(row).stripTrailingZeros().toPlainString()
                    : values.text(row);
            byte[] bytes = value.getBytes(UTF_8);
            text.writeInt(bytes.length);
            text.write(bytes, 0, bytes.length);
        }
    }

    private CsvProof() {}

    static Reconciliation run(StoredOutput output, SourceEntry entry, CsvSpec spec, SourceFiles inputs) {
        TableTotals stated =
                requireNonNull(output.manifest).unchangedTables(entry).get(0).totals();
        Schema table = stated.schema();
        if (output.isAppended()) {
            return Reconciliation.ofNothingBut(
                    new Reconciliation.Unchecked(List.of(), List.of(), List.of(table.name())));
        }
        Side given = new Side(table);
        CsvSource source = new CsvSource(table.name(), inputs.files.get(0), spec, table.columns());
        try (source) {
            ColumnMatch.positions(
                    inputs.files.get(0).name(), source.tables().get(0).columnNames(), table);
            Source.Lane lane = source.newLane();
            while (lane.take()) {
                lane.decode(InOrder.ALONE);
                given.add(lane.table(0));
            }
        }
        inputs.requireUnchanged(source.inputs(), List.of());
        Side stored = new Side(table);
        try (StoredTables tables = new StoredTables(output, entry, List.of(table), output.isNested());
                ReadAhead reader = tables.reader(table)) {
            for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
                stored.add(rows);
            }
        }
        InputSummary input = source.inputs().get(0);
        List<String> differences = new ArrayList<>();
        boolean same = Arrays.equals(given.digest, stored.digest);
        if (!same) {
            differences.add(table.name() + ": its rows are not those of " + input.name());
        }
        TableTotals totals = TableTotals.of(given.totals);
        if (!stated.agreesWith(totals)) {
            differences.add("manifest.json: its totals for " + table.name() + " are not the source's");
        }
        long rows = totals.rows();
        RecordCounts counts = new RecordCounts(
                input.records(),
                rows,
                input.records() - rows,
                0,
                entry.counts().nulled(),
                entry.counts().failedInSteps());
        return new Reconciliation(
                List.of(input),
                counts,
                new Reconciliation.Sizes(input.size(), 0, 0, 0),
                List.of(new Reconciliation.Table(totals, TableTotals.of(stored.totals))),
                Reconciliation.Unchecked.NONE,
                new Reconciliation.Outcomes(0, same ? rows : 0, same ? 0 : rows),
                differences,
                differences.size());
    }
}
