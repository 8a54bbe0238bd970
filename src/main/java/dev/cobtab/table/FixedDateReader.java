package dev.cobtab.table;

import dev.cobtab.table.DatePattern.Part;
import dev.cobtab.table.DatePattern.Unit;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A short cut for a date format in which each digit has a place of its own. {@link DatePattern} judges what it leaves. */
final class FixedDateReader {
    private static final Set<Unit> TAKEN = EnumSet.range(Unit.LITERAL, Unit.FRACTION);

    private final DatePattern pattern;
    private final int length;

    /** For each word of the text: its literals with zeros for its digits, and the bits that must then be clear. */
    private final long[] template;

    private final long[] refused;

    // Where each unit starts, or -1.
    private final int yearAt;
    private final int shortYearAt;
    private final int centuryAt;
    private final int monthAt;
    private final int dayAt;
    private final int dayOfYearAt;
    private final int hourAt;
    private final int minuteAt;
    private final int secondAt;
    private final int fractionAt;

    private final int fractionDigits;

    private FixedDateReader(DatePattern pattern, Part[] parts) {
        this.pattern = pattern;
        length = pattern.width();
        fractionDigits = pattern.fractionDigits();
        template = new long[(length + 7) / 8];
        refused = new long[template.length];
        int[] places = new int[Unit.values().length];
        Arrays.fill(places, -1);
        int at = 0;
        for (Part part : parts) {
            places[part.unit().ordinal()] = at;
            boolean literal = part.unit() == Unit.LITERAL;
            for (int end = at + part.most(); at < end; at++) {
                template[at / 8] |= (literal ? part.literal() & 0xFFL : '0') << (8 * at);
                refused[at / 8] |= (literal ? 0xFFL : 0xF0L) << (8 * at);
            }
        }
        yearAt = places[Unit.YEAR.ordinal()];
        shortYearAt = places[Unit.SHORT_YEAR.ordinal()];
        centuryAt = places[Unit.CENTURY.ordinal()];
        monthAt = places[Unit.MONTH.ordinal()];
        dayAt = places[Unit.DAY.ordinal()];
        dayOfYearAt = places[Unit.DAY_OF_YEAR.ordinal()];
        hourAt = places[Unit.HOUR.ordinal()];
        minuteAt = places[Unit.MINUTE.ordinal()];
        secondAt = places[Unit.SECOND.ordinal()];
        fractionAt = places[Unit.FRACTION.ordinal()];
    }

    /** Null unless the format is a whole date, in numbers of fixed width that each come once. */
    static @Nullable FixedDateReader of(DatePattern pattern, Part[] parts) {
        Set<Unit> seen = EnumSet.noneOf(Unit.class);
        for (Part part : parts) {
            boolean again = part.unit() != Unit.LITERAL && !seen.add(part.unit());
            if (again || part.least() != part.most() || !TAKEN.contains(part.unit())) {
                return null;
            }
        }
        boolean plain = !seen.contains(Unit.MONTH_NAME) && !seen.contains(Unit.HOUR_12);
        return plain && pattern.hasDate() ? new FixedDateReader(pattern, parts) : null;
    }

    /** The microseconds, or else INVALID. It may look at seven bytes after the text. */
    long read(byte[] text, int from, int textLength) {
        if (textLength != length || !fitsTemplate(text, from)) {
            return DatePattern.INVALID;
        }
        int day = day(text, from);
        if (day == EpochDays.NONE) {
            return DatePattern.INVALID;
        }
        int hour = pair(text, from, hourAt);
        int minute = pair(text, from, minuteAt);
        int second = pair(text, from, secondAt);
        if (hour > 23 || minute > 59 || second > 59) {
            return DatePattern.INVALID;
        }
        long micros = (day * 86_400L + hour * 3600L + minute * 60L + second) * 1_000_000;
        return fractionDigits == 0
                ? micros
                : micros + number(text, from, fractionAt, fractionDigits) * Decimals.power(6 - fractionDigits);
    }

    private boolean fitsTemplate(byte[] text, int from) {
        long flaws = 0;
        for (int i = 0; i < template.length; i++) {
            long word = Bytes.load(text, from + 8 * i) ^ template[i];
            flaws |= (word | Bytes.notDigits(word)) & refused[i];
        }
        return flaws == 0;
    }

    private int day(byte[] text, int from) {
        int year = yearAt >= 0
                ? 100 * pair(text, from, yearAt) + pair(text, from + 2, yearAt)
                : pattern.fullYear(pair(text, from, shortYearAt), number(text, from, centuryAt, 1));
        if (dayOfYearAt < 0) {
            return EpochDays.of(year, pair(text, from, monthAt), pair(text, from, dayAt));
        }
        int first = EpochDays.of(year, 1, 1);
        int ofYear = number(text, from, dayOfYearAt, 3);
        return first == EpochDays.NONE || ofYear < 1 || ofYear > 365 ? EpochDays.NONE : first + ofYear - 1;
    }

    private static int pair(byte[] text, int from, int place) {
        return place < 0 ? 0 : 10 * text[from + place] + text[from + place + 1] - 11 * '0';
    }

    private static int number(byte[] text, int from, int place, int digits) {
        int number = 0;
        for (int i = 0; i < digits && place >= 0; i++) {
            number = 10 * number + text[from + place + i] - '0';
        }
        return number;
    }
}
