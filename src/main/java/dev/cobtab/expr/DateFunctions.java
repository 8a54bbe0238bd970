package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.function;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Arguments;
import dev.cobtab.expr.node.Node;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.TimeVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The date and time functions. */
final class DateFunctions {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private DateFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                now("CurrentDate() -> date", "The day on which the run started.", ColumnType.DATE),
                now("CurrentTime() -> time", "The time at which the run started.", ColumnType.TIME),
                now("CurrentTimeMS() -> time", "The same, with microseconds.", ColumnType.parse("time(6)")),
                now("CurrentTimestamp() -> timestamp", "When the run started.", ColumnType.TIMESTAMP),
                now(
                        "CurrentTimestampMS() -> timestamp",
                        "The same, with microseconds.",
                        ColumnType.parse("timestamp(6)")),
                function(
                        "DateFromComponents(number year, number month, number day) -> date",
                        "A date from its parts.",
                        "DateFromComponents(2010, 12, 2)",
                        "2010-12-02",
                        a -> LocalDate.of(a.count(0), a.count(1), a.count(2))),
                function(
                        "DateFromDaysSince(number days, date base?) -> date",
                        "So many days after a date, by default 1970-01-01.",
                        "DateFromDaysSince(18250, '1958-08-18')",
                        "2008-08-05",
                        a -> (a.has(1) ? a.date(1) : LocalDate.EPOCH).plusDays(a.whole(0))),
                function(
                        "DateFromJulianDay(number day) -> date",
                        "The date of an astronomical day number.",
                        "DateFromJulianDay(2454614)",
                        "2008-05-27",
                        a -> LocalDate.ofEpochDay(a.whole(0) - JULIAN_DAY_OF_1970)),
                function(
                        "JulianDayFromDate(date d) -> integer",
                        "The astronomical day number.",
                        "JulianDayFromDate('2008-05-27')",
                        "2454614",
                        a -> a.date(0).toEpochDay() + JULIAN_DAY_OF_1970),
                function(
                        "DateOffsetByComponents(date d, number years, number months, number days) -> date",
                        "A date moved; a day past the month's end becomes its last.",
                        "DateOffsetByComponents('2011-08-18', 2, 0, 0)",
                        "2013-08-18",
                        a -> offset(a).toLocalDate()),
                function(
                        "DateOffsetByDays(date d, number days) -> date",
                        "A date moved by days.",
                        "DateOffsetByDays('2011-08-18', 2)",
                        "2011-08-20",
                        a -> a.date(0).plusDays(a.whole(1))),
                function(
                        "DaysInMonth(date d) -> integer",
                        "The length of its month.",
                        "DaysInMonth('1958-08-18')",
                        "31",
                        a -> a.date(0).lengthOfMonth()),
                function(
                        "DaysInYear(date d) -> integer",
                        "The length of its year.",
                        "DaysInYear('2012-08-18')",
                        "366",
                        a -> a.date(0).lengthOfYear()),
                function(
                        "DaysSinceFromDate(date d, date base) -> integer",
                        "The days from base to d.",
                        "DaysSinceFromDate('2008-08-18', '1958-08-18')",
                        "18263",
                        a -> ChronoUnit.DAYS.between(a.date(1), a.date(0))),
                function(
                        "HoursFromTime(time t) -> integer",
                        "The hour.",
                        "HoursFromTime('22:30:00')",
                        "22",
                        a -> a.time(0).getHour()),
                function(
                        "MinutesFromTime(time t) -> integer",
                        "The minute.",
                        "MinutesFromTime('22:30:52')",
                        "30",
                        a -> a.time(0).getMinute()),
                function(
                        "SecondsFromTime(time t) -> number",
                        "The seconds, with their fraction.",
                        "SecondsFromTime('22:30:52')",
                        "52",
                        a -> seconds(Math.floorMod(a.micros(0), 60_000_000L))),
                function(
                        "MicroSecondsFromTime(time t) -> integer",
                        "The fraction of the second.",
                        "MicroSecondsFromTime('22:30:00.32')",
                        "320000",
                        a -> Math.floorMod(a.micros(0), 1_000_000L)),
                function(
                        "MidnightSecondsFromTime(time t) -> integer",
                        "The seconds since midnight.",
                        "MidnightSecondsFromTime('00:30:52')",
                        "1852",
                        a -> a.time(0).toSecondOfDay()),
                function(
                        "MonthDayFromDate(date d) -> integer",
                        "The day of the month.",
                        "MonthDayFromDate('2008-08-18')",
                        "18",
                        a -> a.date(0).getDayOfMonth()),
                function(
                        "MonthFromDate(date d) -> integer",
                        "The month.",
                        "MonthFromDate('2008-08-18')",
                        "8",
                        a -> a.date(0).getMonthValue()),
                function(
                        "YearFromDate(date d) -> integer",
                        "The year.",
                        "YearFromDate('2008-08-18')",
                        "2008",
                        a -> a.date(0).getYear()),
                function(
                        "YeardayFromDate(date d) -> integer",
                        "The day of the year.",
                        "YeardayFromDate('2008-08-18')",
                        "231",
                        a -> a.date(0).getDayOfYear()),
                function(
                        "YearweekFromDate(date d) -> integer",
                        "The week of the year, in sevens from 1 January.",
                        "YearweekFromDate('2008-08-18')",
                        "33",
                        a -> (a.date(0).getDayOfYear() + 6) / 7),
                function(
                        "WeekdayFromDate(date d, text origin?) -> integer",
                        "The days since the last Sunday, or other weekday.",
                        "WeekdayFromDate('2008-08-18', 'saturday')",
                        "2",
                        a -> Math.floorMod(
                                a.date(0).getDayOfWeek().getValue()
                                        - weekday(a.text(1, "sun")).getValue(),
                                7)),
                function(
                        "NextWeekdayFromDate(date d, text weekday) -> date",
                        "The next such weekday after d.",
                        "NextWeekdayFromDate('2008-08-18', 'Thu')",
                        "2008-08-21",
                        a -> nthWeekday(a, 1)),
                function(
                        "PreviousWeekdayFromDate(date d, text weekday) -> date",
                        "The last such weekday before d.",
                        "PreviousWeekdayFromDate('2008-08-18', 'Thu')",
                        "2008-08-14",
                        a -> nthWeekday(a, -1)),
                function(
                        "NthWeekdayFromDate(date d, text weekday, number n) -> date",
                        "The nth such weekday after d, or before it if n is negative.",
                        "NthWeekdayFromDate('2009-08-18', 'Thursday', 1)",
                        "2009-08-20",
                        a -> nthWeekday(a, a.count(2))),
                function(
                        "SecondsSinceFromTimestamp(timestamp t, timestamp base) -> number",
                        "The seconds from base to t.",
                        "SecondsSinceFromTimestamp('2008-08-18 22:30:52', '2008-08-19 22:30:52')",
                        "-86400",
                        a -> seconds(a.micros(0) - a.micros(1))),
                function(
                        "TimeFromComponents(number hour, number minute, number second, number micros) -> time",
                        "A time from its parts.",
                        "TimeFromComponents(10, 12, 2, 0)",
                        "10:12:02",
                        a -> LocalTime.of(a.count(0), a.count(1), a.count(2), Math.multiplyExact(a.count(3), 1000))),
                function(
                        "TimeFromMidnightSeconds(number seconds) -> time",
                        "The time so long after midnight.",
                        "TimeFromMidnightSeconds(240)",
                        "00:04:00",
                        a -> LocalTime.MIDNIGHT.plus(duration(a, 0))),
                function(
                        "TimeOffsetByComponents(time t, number hours, number minutes, number seconds) -> time",
                        "A time moved.",
                        "TimeOffsetByComponents('14:05:29', 2, 0, 20)",
                        "16:05:49",
                        a -> a.time(0)
                                .plusHours(a.whole(1))
                                .plusMinutes(a.whole(2))
                                .plus(duration(a, 3))),
                function(
                        "TimeOffsetBySeconds(time t, number seconds) -> time",
                        "A time moved by seconds.",
                        "TimeOffsetBySeconds('14:05:29.30', 2.5)",
                        "14:05:31.800000",
                        a -> a.time(0).plus(duration(a, 1))),
                function(
                        "TimestampFromDateTime(date d, time t) -> timestamp",
                        "A date and a time together.",
                        "TimestampFromDateTime('2008-08-18', '22:30:52')",
                        "2008-08-18 22:30:52",
                        a -> a.date(0).atTime(a.time(1))),
                function(
                        "TimestampFromTime(time t, date d) -> timestamp",
                        "The same, with the time first.",
                        "TimestampFromTime('22:30:52', '2008-08-18')",
                        "2008-08-18 22:30:52",
                        a -> a.date(1).atTime(a.time(0))),
                function(
                        "TimestampFromSecondsSince(number seconds, timestamp base?) -> timestamp",
                        "So long after a moment, by default the start of 1970.",
                        "TimestampFromSecondsSince(2563, '2008-08-18 22:30:52')",
                        "2008-08-18 23:13:35",
                        a -> TimeVector.dateTime(a.has(1) ? a.micros(1) : 0).plus(duration(a, 0))),
                function(
                        "TimestampFromTimet(number seconds) -> timestamp",
                        "The moment of a Unix time, in UTC.",
                        "TimestampFromTimet(1234567890)",
                        "2009-02-13 23:31:30",
                        a -> TimeVector.dateTime(0).plusSeconds(a.whole(0))),
                function(
                        "TimetFromTimestamp(timestamp t) -> integer",
                        "The Unix time of a moment in UTC.",
                        "TimetFromTimestamp('2009-02-13 23:31:30')",
                        "1234567890",
                        a -> Math.floorDiv(a.micros(0), 1_000_000L)),
                function(
                        "TimestampOffsetByComponents(timestamp t, number years, number months, number days, number hours, number minutes, number seconds) -> timestamp",
                        "A timestamp moved.",
                        "TimestampOffsetByComponents('2009-08-18 14:05:29', 0, 2, -4, 2, 0, 20)",
                        "2009-10-14 16:05:49",
                        a -> offset(a)
                                .plusHours(a.whole(4))
                                .plusMinutes(a.whole(5))
                                .plus(duration(a, 6))),
                function(
                        "TimestampOffsetBySeconds(timestamp t, number seconds) -> timestamp",
                        "A timestamp moved by seconds.",
                        "TimestampOffsetBySeconds('2009-08-18 14:05:29', 32760)",
                        "2009-08-18 23:11:29",
                        a -> a.stamp(0).plus(duration(a, 1))));
    }

    private static BuiltIn now(String signature, String summary, ColumnType type) {
        return new BuiltIn(
                signature,
                summary,
                signature.substring(0, signature.indexOf(' ')),
                "",
                (call, binder) -> Node.constant(
                        type,
                        binder.environment()
                                .localStart()
                                .truncatedTo(type.scale() == 0 ? ChronoUnit.SECONDS : ChronoUnit.MICROS)));
    }

    private static LocalDateTime offset(Arguments a) {
        return a.stamp(0).plusMonths(12L * a.count(1) + a.count(2)).plusDays(a.whole(3));
    }

    private static BigDecimal seconds(long micros) {
        return BigDecimal.valueOf(micros, 6).stripTrailingZeros();
    }

    private static Duration duration(Arguments a, int position) {
        return Duration.of(
                a.number(position)
                        .movePointRight(6)
                        .setScale(0, RoundingMode.HALF_UP)
                        .longValueExact(),
                ChronoUnit.MICROS);
    }

    private static DayOfWeek weekday(String name) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> name.length() >= 3 && day.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new BadValue(Words.quote(name) + " is not a weekday"));
    }

    private static LocalDate nthWeekday(Arguments a, int n) {
        DayOfWeek day = weekday(a.text(1));
        if (n > 0) {
            return a.date(0).with(TemporalAdjusters.next(day)).plusWeeks(n - 1L);
        }
        if (n < 0) {
            return a.date(0).with(TemporalAdjusters.previous(day)).plusWeeks(n + 1L);
        }
        return a.date(0).with(TemporalAdjusters.nextOrSame(day));
    }
}
