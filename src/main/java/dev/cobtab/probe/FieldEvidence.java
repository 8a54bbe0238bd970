package dev.cobtab.probe;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Storage;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;

/** What one field's bytes look like under its declaration, and how much that speaks for the declaration. */
enum FieldEvidence {
    /** A number whose digits and sign are right, which other bytes seldom are by chance. */
    CHECKED(4),
    /** Text that starts at the start of its field and ends in padding. */
    ALIGNED(2),
    PLAUSIBLE(1),
    BLANK(0),
    /** Digits with spaces or low-values after them. */
    PADDED_DIGITS(0),
    /** Text that seems to start before its field, or to run on into another. */
    STRADDLING(-2),
    /** A value, but an unlikely one: control characters, or a binary number too large for its picture. */
    ODD(-8),
    BAD(-12),
    ABSENT(-12);

    final int weight;

    FieldEvidence(int weight) {
        this.weight = weight;
    }

    static FieldEvidence of(DecodedField field, int row, CodePage page) {
        if (!field.isPresent(row)) {
            return ABSENT;
        }
        Storage storage = field.item().storage();
        byte[] data = field.data();
        int start = field.start(row);
        int end = start + field.item().size();
        if (isAll(data, start, end, page.space()) || isAll(data, start, end, 0) || isAll(data, start, end, 0xFF)) {
            return BLANK;
        }
        Vector values = field.values();
        if (values.isNull(row)) {
            boolean padded = storage instanceof Storage.Zoned
                    && characters(data, start, end, page).matches(" *\\d+[ " + CodePage.NUL_PICTURE + "]+");
            return padded ? PADDED_DIGITS : BAD;
        }
        if (storage instanceof Storage.Binary binary && values instanceof DecimalVector numbers) {
            return numbers.decimal(row).precision() > binary.digits().precision() ? ODD : PLAUSIBLE;
        }
        if (storage instanceof Storage.Floating floating && values instanceof DoubleVector numbers) {
            double size = Math.abs(numbers.values()[row]);
            boolean unnormalized = floating.format() == Dialect.FloatFormat.HEX && (data[start + 1] & 0xF0) == 0;
            return unnormalized || size < 1e-15 || size > 1e20 ? ODD : PLAUSIBLE;
        }
        if (storage instanceof Storage.Text text) {
            return ofText(
                    text.repertoire() == Storage.Repertoire.PAGE && page.isSingleByte()
                            ? characters(data, start, end, page)
                            : values.text(row));
        }
        return values instanceof TextVector ? PLAUSIBLE : CHECKED;
    }

    private static FieldEvidence ofText(String padded) {
        int end = padded.length();
        while (end > 0 && (padded.charAt(end - 1) == ' ' || padded.charAt(end - 1) == CodePage.NUL_PICTURE)) {
            end--;
        }
        String text = padded.substring(0, end);
        if (text.chars().anyMatch(c -> Character.isISOControl(c) || c == CodePage.NUL_PICTURE)) {
            return ODD;
        }
        if (text.startsWith(" ") || text.contains("   ")) {
            return STRADDLING;
        }
        return end < padded.length() ? ALIGNED : PLAUSIBLE;
    }

    static String characters(byte[] data, int start, int end, CodePage page) {
        StringBuilder text = new StringBuilder();
        for (int at = start; at < end; at++) {
            text.append(page.charOf(data[at]));
        }
        return text.toString();
    }

    static boolean isAll(byte[] data, int start, int end, int value) {
        for (int at = start; at < end; at++) {
            if (data[at] != (byte) value) {
                return false;
            }
        }
        return true;
    }
}
