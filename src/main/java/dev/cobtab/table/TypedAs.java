package dev.cobtab.table;

import dev.cobtab.diagnostic.BadValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A type that the user gives a column, with the format in which its dates are spelled if one was given too. */
public record TypedAs(ColumnType type, @Nullable DatePattern pattern) {
    /** Reads a type such as {@code decimal(9,2)} or {@code date(%dd/%mm/%yyyy)}. */
    public static TypedAs parse(String spelling) {
        Matcher dated = Pattern.compile("(?is)\\s*(date|time|timestamp)\\s*\\(['\"]?(.{2,}?)['\"]?\\)\\s*")
                .matcher(spelling);
        if (!dated.matches()) {
            return new TypedAs(ColumnType.parse(spelling), null);
        }
        ColumnType.Kind kind = ColumnType.parse(dated.group(1)).kind();
        return dated(kind, new DatePattern(dated.group(2), kind));
    }

    public static TypedAs dated(ColumnType.Kind kind, DatePattern pattern) {
        if (pattern.leavesCenturyOpen()) {
            throw new BadValue(
                    "a two-digit year needs its window: %1950yy means 1950 to 2049, and %c%yy has a century digit");
        }
        if (kind != ColumnType.Kind.TIME && !pattern.hasDate()) {
            throw new BadValue("the format needs a year, and either a month and day or a day of the year");
        }
        if (kind == ColumnType.Kind.DATE ? pattern.hasTime() : kind == ColumnType.Kind.TIME && pattern.hasDate()) {
            throw new BadValue("a format with a date and a time of day needs timestamp(...)");
        }
        return new TypedAs(new ColumnType(kind, 0, pattern.fractionDigits()), pattern);
    }

    /** @throws BadValue if the value is not of this type */
    public void convert(Vector in, int row, Vector out, int outRow, NumberStyle style) {
        if (pattern == null || in.isNull(row) || in instanceof TimeVector) {
            Conversions.convert(in, row, out, outRow, style);
        } else if (in instanceof TextVector text && text.lengths()[row] > 0 && text.bytes()[text.starts()[row]] > ' ') {
            ((TimeVector) out)
                    .setMicros(outRow, DateBytes.parse(text.bytes(), text.starts()[row], text.lengths()[row], pattern));
        } else if (in.text(row).isBlank()) {
            out.setNull(outRow);
        } else {
            ((TimeVector) out).setMicros(outRow, pattern.require(in.text(row)));
        }
    }
}
