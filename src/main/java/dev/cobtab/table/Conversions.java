package dev.cobtab.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import java.math.BigDecimal;

/** Converts one value between column types, exactly or not at all. */
public final class Conversions {
    private Conversions() {}

    public static boolean isPossible(ColumnType.Kind from, ColumnType.Kind to) {
        return from == to
                || from == ColumnType.Kind.TEXT
                || to == ColumnType.Kind.TEXT
                || (from.isNumeric() && to.isNumeric())
                || (from == ColumnType.Kind.DATE && to == ColumnType.Kind.TIMESTAMP);
    }

    /** @throws BadValue if the value is not one of the other type */
    public static void convert(Vector in, int row, Vector out, int outRow, NumberStyle style) {
        if (in.isNull(row)) {
            out.setNull(outRow);
        } else if (out instanceof TextVector text) {
            toText(in, row, text, outRow);
        } else if (in instanceof TextVector text) {
            parse(text.bytes(), text.starts()[row], text.lengths()[row], out, outRow, style);
        } else if (out instanceof DecimalVector decimals) {
            toDecimal(in, row, decimals, outRow);
        } else if (in instanceof DecimalVector decimals) {
            ((DoubleVector) out).setNearest(outRow, decimals.decimal(row));
        } else {
            out.copy(outRow, in, row);
        }
    }

    private static void toDecimal(Vector in, int row, DecimalVector out, int outRow) {
        if (!(in instanceof DecimalVector decimals)) {
            out.set(outRow, new BigDecimal(in.text(row)).stripTrailingZeros());
        } else if (!Decimals.trySet(out, outRow, decimals.values()[row], decimals.scale(row))) {
            out.set(outRow, decimals.decimal(row));
        }
    }

    private static void toText(Vector in, int row, TextVector out, int outRow) {
        if (in instanceof TextVector) {
            out.copy(outRow, in, row);
        } else {
            out.setText(outRow, in.text(row));
        }
        requireFits(out, outRow);
    }

    /** @throws BadValue if the text is longer than its column's type allows */
    public static void requireFits(TextVector out, int outRow) {
        int most = out.type().size();
        int length = out.lengths()[outRow];
        if (most > 0 && length > most && Utf8.characters(out.bytes(), out.starts()[outRow], length) > most) {
            throw new BadValue(Words.quote(out.text(outRow)) + " is longer than " + out.type() + " holds");
        }
    }

    /** Sets a row of any type but text from its spelling in UTF-8. Blank text is null. */
    static void parse(byte[] text, int from, int length, Vector out, int row, NumberStyle style) {
        if (Bytes.allAre(text, from, from + length, ' ')) {
            out.setNull(row);
        } else if (out instanceof DecimalVector decimals) {
            Decimals.parse(text, from, length, decimals, row, style);
        } else if (out instanceof TimeVector times) {
            times.setMicros(row, DateBytes.parse(text, from, length, out.type().kind()));
        } else {
            ((DoubleVector) out).setNearest(row, Decimals.parse(new String(text, from, length, UTF_8), style));
        }
    }
}
