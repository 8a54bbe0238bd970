package dev.cobtab.table;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type of a column.
 *
 * @param size the most digits of a decimal or characters of a text; 0 where there is no stated bound. See also
 *     {@link #HEX_DOUBLE}
 * @param scale the digits after the point of a decimal (or {@link #ANY_SCALE}), or of the seconds of a time
 */
public record ColumnType(Kind kind, int size, int scale) {
    /** The scale of a decimal column whose values each keep their own, as those read from text do. */
    public static final int ANY_SCALE = -1;

    public static final ColumnType TEXT = text(0);
    public static final ColumnType NUMBER = new ColumnType(Kind.DECIMAL, 0, ANY_SCALE);
    public static final ColumnType INTEGER = decimal(9, 0);
    public static final ColumnType BIGINT = decimal(18, 0);
    public static final ColumnType DOUBLE = new ColumnType(Kind.DOUBLE, 0, 0);
    /**
     * A hex COMP-2, whose size is the bits of its fraction. Text formats spell all of them; to other targets and to
     * arithmetic it is a double.
     */
    public static final ColumnType HEX_DOUBLE = new ColumnType(Kind.DOUBLE, HexFloat.FRACTION_BITS, 0);

    public static final ColumnType DATE = new ColumnType(Kind.DATE, 0, 0);
    public static final ColumnType TIME = new ColumnType(Kind.TIME, 0, 0);
    public static final ColumnType TIMESTAMP = new ColumnType(Kind.TIMESTAMP, 0, 0);

    public enum Kind {
        TEXT,
        DECIMAL,
        DOUBLE,
        DATE,
        TIME,
        TIMESTAMP;

        public boolean isNumeric() {
            return this == DECIMAL || this == DOUBLE;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static ColumnType text(int characters) {
        return new ColumnType(Kind.TEXT, characters, 0);
    }

    public static ColumnType decimal(int precision, int scale) {
        return new ColumnType(Kind.DECIMAL, precision, scale);
    }

    /** Reads what {@link #toString} writes, and the usual SQL names. */
    public static ColumnType parse(String spelling) {
        Matcher parts = Pattern.compile("(\\w+)(?:\\((\\d{1,8})(?:,(\\d{1,2}))?\\))?")
                .matcher(spelling.toLowerCase(Locale.ROOT).replace(" ", ""));
        String name = parts.matches() ? parts.group(1) : "";
        int size = name.isEmpty() || parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        int scale = name.isEmpty() || parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        return switch (name) {
            case "text", "string", "varchar", "char" -> text(size);
            case "decimal", "number", "numeric" -> {
                if (size > Limit.DIGITS.most() || scale > size) {
                    throw new BadValue(spelling + " needs a precision of at most 38 and a scale within it");
                }
                yield size == 0 ? NUMBER : decimal(size, scale);
            }
            case "integer", "int", "bigint" -> BIGINT;
            case "double", "float" -> DOUBLE;
            case "date" -> DATE;
            case "time" -> new ColumnType(Kind.TIME, 0, Math.min(size, 6));
            case "timestamp" -> new ColumnType(Kind.TIMESTAMP, 0, Math.min(size, 6));
            default ->
                throw new BadValue(
                        Words.quote(spelling)
                                + " is not a type; choose from text, integer, decimal, decimal(P,S), double, date, time, timestamp");
        };
    }

    public boolean isHexFloat() {
        return kind == Kind.DOUBLE && size == HexFloat.FRACTION_BITS;
    }

    /** Whether every value of this decimal type has the same scale. */
    public boolean hasFixedScale() {
        return kind == Kind.DECIMAL && scale != ANY_SCALE;
    }

    /** A type for the values of both decimal types, with some more whole digits. */
    public static ColumnType holding(ColumnType a, ColumnType b, int more) {
        if (!a.hasFixedScale() || !b.hasFixedScale()) {
            return NUMBER;
        }
        int scale = Math.max(a.scale, b.scale);
        return bounded(Math.max(a.size - a.scale, b.size - b.scale) + more + scale, scale);
    }

    /** A decimal of at most 38 digits; or one of no fixed scale, if its places would leave too few for the rest. */
    public static ColumnType bounded(int precision, int scale) {
        int most = Limit.DIGITS.most();
        return scale > DecimalVector.LONG_DIGITS && precision > most
                ? NUMBER
                : decimal(Math.min(precision, most), scale);
    }

    /** A type that holds the values of both: text, if they are not of one sort. */
    public static ColumnType common(ColumnType a, ColumnType b) {
        if (a.kind == Kind.DECIMAL && b.kind == Kind.DECIMAL) {
            return holding(a, b, 0);
        }
        if (a.kind == b.kind) {
            int size = Math.min(a.size, b.size) == 0 ? 0 : Math.max(a.size, b.size);
            return new ColumnType(a.kind, size, Math.max(a.scale, b.scale));
        }
        if (a.kind.isNumeric() && b.kind.isNumeric()) {
            return DOUBLE;
        }
        boolean dates =
                (a.kind == Kind.DATE && b.kind == Kind.TIMESTAMP) || (a.kind == Kind.TIMESTAMP && b.kind == Kind.DATE);
        return dates ? TIMESTAMP : TEXT;
    }

    public Vector newVector() {
        return switch (kind) {
            case TEXT -> new TextVector(this);
            case DECIMAL -> new DecimalVector(this);
            case DOUBLE -> new DoubleVector(this);
            case DATE, TIME, TIMESTAMP -> new TimeVector(this);
        };
    }

    @Override
    public String toString() {
        return kind.label()
                + switch (kind) {
                    case TEXT -> size == 0 ? "" : "(" + size + ")";
                    case DECIMAL -> scale == ANY_SCALE ? "" : "(" + size + "," + scale + ")";
                    case TIME, TIMESTAMP -> scale == 0 ? "" : "(" + scale + ")";
                    case DOUBLE, DATE -> "";
                };
    }
}
