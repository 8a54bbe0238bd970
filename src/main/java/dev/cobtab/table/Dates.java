package dev.cobtab.table;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads dates and times that come with no format, in any spelling that has only one meaning. */
public final class Dates {
    private static final Pattern TIME =
            Pattern.compile("(?i)(?:^|T|\\s+)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,6})0*)?)?\\s*([AP]M)?$");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4}|\\d\\d)");
    private static final List<DatePattern> DATES = Stream.of(
                    "%yyyy-%m-%d",
                    "%yyyy/%m/%d",
                    "%yyyy.%m.%d",
                    "%yyyy%mm%dd",
                    "%d %mmm %yyyy",
                    "%d-%mmm-%yyyy",
                    "%d %mmmm %yyyy",
                    "%mmm %d, %yyyy",
                    "%mmmm %d, %yyyy",
                    "%mmm %d %yyyy",
                    "%mmmm %d %yyyy",
                    "%d%mmm%yyyy")
            .map(DatePattern::new)
            .toList();
    private static final DatePattern DB2 = new DatePattern("DB2");

    private Dates() {}

    /** The microseconds since 1970, or since midnight for a time. */
    public static long parse(String spelling, ColumnType.Kind kind) {
        String text = spelling.strip();
        long db2 = kind == ColumnType.Kind.TIMESTAMP && text.length() == DB2.width()
                ? DB2.parse(text)
                : DatePattern.INVALID;
        if (db2 != DatePattern.INVALID) {
            return db2;
        }
        Matcher clock = TIME.matcher(text);
        boolean hasTime = text.indexOf(':') > 0 && clock.find();
        long time = hasTime ? time(clock) : 0;
        String day = hasTime ? text.substring(0, clock.start()) : text;
        long date;
        if (kind == ColumnType.Kind.TIME) {
            date = hasTime && day.isEmpty() ? 0 : DatePattern.INVALID;
        } else {
            date = date(day);
        }
        if (date == DatePattern.INVALID || time < 0 || (kind == ColumnType.Kind.DATE && time > 0)) {
            throw new BadValue(Words.quote(spelling) + " is not a " + kind.label());
        }
        return date + time;
    }

    private static long time(Matcher clock) {
        int hour = Integer.parseInt(clock.group(1));
        int minute = Integer.parseInt(clock.group(2));
        int second = clock.group(3) == null ? 0 : Integer.parseInt(clock.group(3));
        if (clock.group(5) != null) {
            hour = hourOfDay(hour, clock.group(5).equalsIgnoreCase("PM"));
        }
        int fraction = clock.group(4) == null ? 0 : Integer.parseInt((clock.group(4) + "00000").substring(0, 6));
        return hour > 23 || minute > 59 || second > 59
                ? -1
                : (hour * 3600L + minute * 60L + second) * 1_000_000 + fraction;
    }

    /** An hour of the 12-hour clock as one from 0 to 23; or 24, which no time has, if it is out of range. */
    static int hourOfDay(int hour, boolean afternoon) {
        if (hour < 1 || hour > 12) {
            return 24;
        }
        return hour % 12 + (afternoon ? 12 : 0);
    }

    private static long date(String text) {
        for (DatePattern pattern : DATES) {
            long micros = pattern.parse(text);
            if (micros != DatePattern.INVALID) {
                return micros;
            }
        }
        Matcher parts = YEAR_LAST.matcher(text);
        if (!parts.matches()) {
            return DatePattern.INVALID;
        }
        String year = parts.group(4).length() == 4 ? "%yyyy" : "%1950yy";
        String dayFirst = String.join(parts.group(2), "%d", "%m", year);
        // Only the spelling with dots has one order wherever it is used.
        if (parts.group(2).equals(".") && parts.group(4).length() == 4) {
            return new DatePattern(dayFirst).parse(text);
        }
        throw new BadValue(Words.quote(text) + " is an ambiguous date: give its format, as in --type 'NAME=date("
                + dayFirst + ")' or date(" + String.join(parts.group(2), "%m", "%d", year) + ")");
    }
}
