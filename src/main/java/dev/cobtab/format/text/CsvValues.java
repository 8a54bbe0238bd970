package dev.cobtab.format.text;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TypedAs;
import dev.cobtab.table.Vector;
import java.util.List;

/** Gives a cell its column's type. */
final class CsvValues {
    private final List<TypedAs> types;
    private final NumberStyle style;
    private final boolean excel;
    private final boolean asWritten;

    /** @param asWritten whether a blank cell is bad where null would have been written */
    CsvValues(List<TypedAs> types, NumberStyle style, CsvOptions options, boolean asWritten) {
        this.types = types;
        this.style = style;
        this.asWritten = asWritten;
        excel = options.style() == CsvOptions.Style.EXCEL;
    }

    byte decimalMark() {
        return (byte) (style == NumberStyle.DECIMAL_COMMA ? ',' : '.');
    }

    /**
     * @param cell its first row, which is not null
     * @throws BadValue if it is not of the column's type
     */
    void set(TextVector cell, int column, Vector out, int row) {
        int length = cell.lengths()[0];
        if (out instanceof TextVector texts) {
            int apostrophe = excel && length > 0 && cell.bytes()[cell.starts()[0]] == '\'' ? 1 : 0;
            texts.set(row, cell.bytes(), cell.starts()[0] + apostrophe, length - apostrophe);
            Conversions.requireFits(texts, row);
            return;
        }
        types.get(column).convert(cell, 0, out, row, style);
        if (asWritten && out.isNull(row) && length > 0) {
            throw new BadValue("it is blank, and not null");
        }
    }
}
