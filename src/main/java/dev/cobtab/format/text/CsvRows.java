package dev.cobtab.format.text;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TypedAs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Parses pieces of a CSV file into batches. Any that {@link CsvColumns} does not take goes through commons-csv. One thread uses it. */
final class CsvRows {
    /**
     * A row that is ragged or has a value of the wrong type.
     *
     * @param number its number among the piece's rows, from 1
     * @param line its line in the piece, from 1
     */
    record BadRow(int number, long line, String column, String reason, String text, boolean kept) {}

    /** The piece is not CSV from this line on. */
    record Malformed(long line, String reason) {}

    private final CsvShape shape;
    private final CsvValues values;
    private final CsvColumns columns;
    private final boolean keepsBadValues;
    private final boolean asWritten;
    private final CSVFormat format;
    private final Batch batch;
    private final TextVector cell = (TextVector) ColumnType.TEXT.newVector();
    private final List<BadRow> bad = new ArrayList<>();
    private @Nullable Malformed malformed;
    private int records;
    private long lines;

    /**
     * @param keepsBadValues whether a value of the wrong type becomes null, rather than rejecting its row
     * @param asWritten whether an empty line is a bad row, and so is a blank cell where null would have been written
     */
    CsvRows(
            Schema schema,
            CsvShape shape,
            List<TypedAs> types,
            NumberStyle style,
            boolean keepsBadValues,
            boolean asWritten) {
        this.asWritten = asWritten;
        this.shape = shape;
        values = new CsvValues(types, style, shape.options(), asWritten);
        columns = new CsvColumns(shape, values);
        this.keepsBadValues = keepsBadValues;
        // This quote mode is what tells a bare empty cell, which is null, from "".
        format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(shape.options().delimiter())
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .setNullString(
                        shape.options().nullText().isEmpty()
                                ? null
                                : shape.options().nullText())
                .get();
        batch = new Batch(schema);
    }

    /** The rows' numbers and lines count from the start of the piece. */
    void parse(String file, CsvPiece piece) {
        bad.clear();
        malformed = null;
        lines = piece.length() == 0 ? -1 : columns.read(file, piece, batch);
        records = batch.rows();
        if (lines < 0) {
            parseText(file, piece.text());
        }
    }

    void parseText(String file, String piece) {
        batch.reset(0);
        bad.clear();
        malformed = null;
        records = 0;
        lines = 0;
        try (CSVParser parser = CSVParser.parse(piece, format)) {
            for (CSVRecord record : parser) {
                long line = lines + 1;
                lines = parser.getCurrentLineNumber();
                if (shape.exact()
                        ? asWritten || record.size() > 1 || batch.width() == 1 || record.get(0) != null
                        : !isBlank(record.values(), 0) || (batch.width() == 1 && "".equals(record.get(0)))) {
                    add(record.values(), file, ++records, line);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            malformed = new Malformed(
                    lines + 1,
                    String.valueOf(e.getMessage()).contains("EOF")
                            ? "a quote is never closed"
                            : "there is text after a closing quote");
        }
    }

    private static boolean isBlank(@Nullable String[] cells, int from) {
        for (int i = from; i < cells.length; i++) {
            if (cells[i] != null && !cells[i].isBlank()) {
                return false;
            }
        }
        return true;
    }

    private void add(@Nullable String[] cells, String file, int number, long line) {
        if (cells.length < batch.width() || cells.length > shape.cells() || !isBlank(cells, batch.width())) {
            bad.add(new BadRow(
                    number,
                    line,
                    "",
                    "the row has " + Words.count(cells.length, "cell") + ", and the header " + batch.width(),
                    format.format((Object[]) cells),
                    false));
            return;
        }
        int row = batch.addRow();
        batch.setOrigin(row, file, number, line);
        for (int i = 0; i < batch.width(); i++) {
            try {
                set(cells[i], i, row);
            } catch (BadValue wrong) {
                batch.column(i).setNull(row);
                bad.add(new BadRow(
                        number,
                        line,
                        shape.names().get(i),
                        shape.names().get(i) + ": " + wrong.reason(),
                        format.format((Object[]) cells),
                        keepsBadValues));
                if (!keepsBadValues) {
                    batch.removeLastRow();
                    return;
                }
            }
        }
    }

    private void set(@Nullable String text, int column, int row) {
        if (text == null) {
            batch.column(column).setNull(row);
            return;
        }
        cell.reset(1);
        cell.setText(0, text);
        values.set(cell, column, batch.column(column), row);
    }

    Batch batch() {
        return batch;
    }

    List<BadRow> bad() {
        return bad;
    }

    @Nullable
    Malformed malformed() {
        return malformed;
    }

    /** The rows of the last piece, bad ones too. */
    int records() {
        return records;
    }

    long lines() {
        return lines;
    }
}
