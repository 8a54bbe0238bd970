package dev.cobtab.pipeline;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.GeneratedKeys;
import dev.cobtab.table.Schema;
import java.util.StringJoiner;

/**
 * A row on which a step failed.
 *
 * @param isRecord whether the row is one record of the source, and the fault's key is its number there
 */
public record FailedRow(Fault fault, Fate fate, boolean isRecord) {
    public enum Fate {
        REJECTED,
        NULLED,
        SENT_TO_REJECT_OUTPUT
    }

    /** @param number the row's number in the step's input */
    public static FailedRow of(Schema schema, Batch batch, int row, long number, Failure failure, Fate fate) {
        StringJoiner cells = new StringJoiner(",");
        for (int column = 0; column < batch.width(); column++) {
            String text =
                    batch.column(column).isNull(row) ? "" : batch.column(column).text(row);
            cells.add(text.matches("[^,\"\r\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"');
        }
        String reason = failure.describe();
        Diagnostic diagnostic = Diagnostic.of(reason)
                .at(where(schema, batch, row, number))
                .note("the row is " + Words.quote(cells.toString()))
                .help(failure.help);
        boolean known = batch.hasOrigins();
        return new FailedRow(
                new Fault(
                        known ? batch.number(row) : keyOr(number, schema, batch, row),
                        known ? batch.file() : schema.name(),
                        -1,
                        known ? batch.line(row) : 0,
                        failure.subject,
                        cells.toString(),
                        reason,
                        diagnostic),
                fate,
                known);
    }

    /** The row's generated key, if it has one. A normalizer's own key is the primary one, so the source's wins over it. */
    private static long keyOr(long number, Schema schema, Batch batch, int row) {
        int key = -1;
        for (int i = 0; i < schema.columns().size(); i++) {
            Column column = schema.columns().get(i);
            if (column.role() == Column.Role.GENERATED_KEY && !batch.column(i).isNull(row)) {
                if (!schema.primaryKey().contains(column.name())) {
                    return GeneratedKeys.get(batch, i, row);
                }
                key = key < 0 ? i : key;
            }
        }
        return key < 0 ? number : GeneratedKeys.get(batch, key, row);
    }

    public static String where(Schema schema, Batch batch, int row, long number) {
        return batch.hasOrigins()
                ? batch.file() + ", line " + Words.number(batch.line(row))
                : schema.name() + ", row " + Words.number(number);
    }

    /** @param subject the column, variable or constraint that failed */
    public record Failure(String subject, String reason, String help) {
        public String describe() {
            return subject + " failed: " + reason;
        }
    }
}
