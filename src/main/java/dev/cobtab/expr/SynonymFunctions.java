package dev.cobtab.expr;

import java.util.List;

/** The names under which DataStage offers a function a second time, or a small variation of one. */
final class SynonymFunctions {
    private static final String DAY = "'2008-08-18'";
    private static final String MOMENT = "'2008-08-18 22:30:52'";

    private SynonymFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                synonym(
                        "DateFromDaysSince2(number days, date base) -> date",
                        "-1, " + DAY,
                        "2008-08-17",
                        "DateFromDaysSince(days, base)"),
                synonym(
                        "DaysSinceFromDate2(date d, date base) -> integer",
                        DAY + ", '1958-08-18'",
                        "18263",
                        "DaysSinceFromDate(d, base)"),
                synonym(
                        "SecondsSinceFromTimestamp2(timestamp t, timestamp base) -> number",
                        MOMENT + ", '2008-08-18 22:30:00'",
                        "52",
                        "SecondsSinceFromTimestamp(t, base)"),
                synonym(
                        "TimestampFromSecondsSince2(number seconds, timestamp base) -> timestamp",
                        "2563, " + MOMENT,
                        "2008-08-18 23:13:35",
                        "TimestampFromSecondsSince(seconds, base)"),
                synonym(
                        "TimestampFromDate(date d, time t) -> timestamp",
                        DAY + ", '22:30:52'",
                        "2008-08-18 22:30:52",
                        "TimestampFromDateTime(d, t)"),
                synonym(
                        "TimestampFromTime2(time t, timestamp day) -> timestamp",
                        "'12:03:22', " + MOMENT,
                        "2008-08-18 12:03:22",
                        "TimestampFromTime(t, TimestampToDate(day))"),
                synonym("StringCompare(text a, text b) -> integer", "'world', 'hello'", "1", "StrCmp(a, b)"),
                synonym(
                        "IndexOfSubstring1(text s, text part, number n) -> integer",
                        "'cocoa', 'co', 2",
                        "3",
                        "Index(s, part, n)"),
                synonym(
                        "OffsetOfSubstring1(text s, text part, number n) -> integer",
                        "'cocoa', 'co', 2",
                        "3",
                        "Index(s, part, n)"),
                synonym("StringNumCopy(text s, number n) -> text", "'racecar', 4", "race", "Left(s, n)"),
                synonym(
                        "StringNumConcatenate(text a, text b, number n) -> text",
                        "'hello', 'racecar', 4",
                        "hellorace",
                        "a : Left(b, n)"),
                synonym("DQuoteEscape(text s) -> text", "'a\"b'", "a\\\"b", "Change(s, Char(34), Char(92) : Char(34))"),
                synonym("SQuoteEscape(text s) -> text", "\"a'b\"", "a\\'b", "Change(s, Char(39), Char(92) : Char(39))"),
                BuiltIn.defined("Random() -> integer", "Rand()", "Random() < 2 ^ 32", "1", "Rand()"));
    }

    private static BuiltIn synonym(String signature, String arguments, String result, String definition) {
        return BuiltIn.defined(
                signature,
                definition,
                signature.substring(0, signature.indexOf('(')) + "(" + arguments + ")",
                result,
                definition);
    }
}
