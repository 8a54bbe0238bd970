package dev.cobtab.expr.node;

import dev.cobtab.copybook.Literal;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.expr.syntax.Operator;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Compares a field's bytes as COBOL does: in the file's own order, with the shorter side padded with spaces. */
public final class ByteComparison extends Predicated {
    private final Operator operator;
    private final SourceField field;
    private final byte[] literal;
    private final @Nullable SourceField other;
    private final int space;

    private ByteComparison(Operator operator, SourceField field, byte[] literal, @Nullable SourceField other) {
        this.operator = operator;
        this.field = field;
        this.literal = literal;
        this.other = other;
        space = field.page.space();
    }

    public static Node of(Operator operator, SourceField field, SourceField other) {
        return new ByteComparison(operator, field, new byte[0], other);
    }

    public static Node of(Operator operator, SourceField field, Literal literal, Place place) {
        byte[] bytes;
        try {
            bytes = literal.bytes(field.page::encode);
        } catch (BadValue lacking) {
            throw Diagnostic.of(lacking.reason())
                    .at(place)
                    .help("check --encoding, or give the bytes as X'..'")
                    .inputFault();
        }
        if (literal.isRepeated()) {
            byte[] unit = bytes;
            bytes = new byte[Math.min(field.length, Short.MAX_VALUE)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = unit[i % unit.length];
            }
        }
        return new ByteComparison(operator, field, bytes, null);
    }

    @Override
    public Vector evaluate(Rows rows) {
        DecimalVector out = (DecimalVector) fresh(rows);
        long[] truths = out.values();
        byte[] data = field.finder.data();
        int[] bases = field.finder.bases(rows);
        int[] limits = field.finder.limits();
        int[] otherBases = other == null ? bases : other.finder.bases(rows);
        int[] index = rows.index();
        int outcomes = operator.outcomes();
        // A short code is one masked load: past the literal, the space bit is ignored so that low-values match too.
        boolean oneWord = other == null && operator.isEquality() && field.length <= 8 && literal.length <= field.length;
        long wanted = oneWord ? Bytes.load(Arrays.copyOf(literal, 8), 0) : 0;
        long mask = Bytes.lowBytes(field.length) & (Bytes.lowBytes(literal.length) | ~(space * Bytes.EACH));
        for (int i = 0; i < rows.count(); i++) {
            int row = index[i];
            int at = bases[row] + field.offset;
            int present = Math.max(0, Math.min(field.length, limits[row] - at));
            int order;
            if (oneWord && present == field.length) {
                order = ((Bytes.load(data, at) ^ wanted) & mask) == 0 ? 0 : 1;
            } else if (other == null) {
                boolean padded = present > literal.length
                        && Bytes.trimmedEnd(data, at + literal.length, at + present, space) == at + literal.length;
                order = compare(data, at, padded ? literal.length : present, literal, 0, literal.length);
            } else {
                int otherAt = otherBases[row] + other.offset;
                order = compare(data, at, present, data, otherAt, Math.min(other.length, limits[row] - otherAt));
            }
            truths[row] = outcomes >> (order + 1) & 1;
        }
        field.nullWhereAbsent(rows, out);
        if (other != null) {
            other.nullWhereAbsent(rows, out);
        }
        return out;
    }

    private int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
        for (int i = 0; i < Math.max(aLength, bLength); i++) {
            int difference = (i < aLength ? a[aFrom + i] & 0xFF : space) - (i < bLength ? b[bFrom + i] & 0xFF : space);
            if (difference != 0) {
                return Integer.signum(difference);
            }
        }
        return 0;
    }
}
