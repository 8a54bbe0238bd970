package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.function;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.expr.node.Arguments;
import dev.cobtab.expr.node.FunctionCall;
import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.node.Predicated;
import dev.cobtab.expr.node.Rows;
import dev.cobtab.expr.node.TextSpan;
import dev.cobtab.expr.node.ValueTest;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DateBytes;
import dev.cobtab.table.DatePattern;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The functions that convert between types. One that cannot fails its row; the IsValid functions test first. */
final class ConversionFunctions {
    private static final String DATE = "%yyyy-%mm-%dd";
    private static final String TIME = "%hh:%nn:%ss";
    private static final String DATE_DIGITS = "%yyyy%mm%dd";
    private static final String TIME_DIGITS = "%hh%nn%ss";

    private static final DatePattern DEFAULT_DATE = new DatePattern(DATE);
    private static final DatePattern DEFAULT_TIME = new DatePattern(TIME);
    private static final DatePattern DEFAULT_TIMESTAMP = new DatePattern(DATE + " " + TIME);

    private ConversionFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                function(
                        "Char(number code, any allow8bits?) -> text",
                        "The character with this Unicode number, which may always have eight bits or more.",
                        "Char(65)",
                        "A",
                        ConversionFunctions::character),
                function(
                        "UniChar(number code) -> text",
                        "The same.",
                        "UniChar(241)",
                        "ñ",
                        ConversionFunctions::character),
                function(
                        "Seq(text s) -> integer",
                        "The Unicode number of its first character.",
                        "Seq('A')",
                        "65",
                        a -> code(a, 0)),
                function("UniSeq(text s) -> integer", "The same.", "UniSeq('û')", "251", a -> code(a, 0)),
                function(
                        "SeqAt(text s, number index) -> integer",
                        "That of the character at an index from 0, or 0 outside it.",
                        "SeqAt('horse', 1)",
                        "111",
                        a -> code(a, a.count(1))),
                function(
                        "DateToString(date d, text format?) -> text",
                        "A date in a format.",
                        "DateToString('2009-08-18', '%dd:%mm:%yyyy')",
                        "18:08:2009",
                        a -> a.format(1, DATE).format(a.micros(0))),
                function(
                        "TimeToString(time t, text format?) -> text",
                        "A time in a format.",
                        "TimeToString('20:06:58', '%ss:%nn:%hh')",
                        "58:06:20",
                        a -> a.format(1, TIME).format(a.micros(0))),
                function(
                        "TimestampToString(timestamp t, text format?) -> text",
                        "A timestamp in a format.",
                        "TimestampToString('1958-08-18 20:06:58', '%dd/%mm/%yyyy %hh:%nn:%ss')",
                        "18/08/1958 20:06:58",
                        a -> a.format(1, DATE + " " + TIME).format(a.micros(0))),
                function(
                        "StringToDate(text s, text format?) -> date",
                        "The date that it spells.",
                        "StringToDate('18:08:1958', '%dd:%mm:%yyyy')",
                        "1958-08-18",
                        a -> parse(a, 0, ColumnType.Kind.DATE)),
                function(
                        "StringToTime(text s, text format?) -> time",
                        "The time that it spells.",
                        "StringToTime('20: 6:58', '%(h,s):%(n,s):%(s,s)')",
                        "20:06:58",
                        a -> parse(a, 0, ColumnType.Kind.TIME)),
                function(
                        "StringToTimestamp(text s, text format?) -> timestamp",
                        "The timestamp that it spells.",
                        "StringToTimestamp('18/08/1958 20:06:58', '%dd/%mm/%yyyy %hh:%nn:%ss')",
                        "1958-08-18 20:06:58",
                        a -> parse(a, 0, ColumnType.Kind.TIMESTAMP)),
                toDigits(
                        "DateToDecimal(date d, text format?) -> integer",
                        "A date as digits. In a column with decimal places, the last digits go after the point.",
                        "DateToDecimal('2012-08-18', '%dd%mm%yyyy')",
                        "18082012",
                        DATE_DIGITS),
                toDigits(
                        "TimeToDecimal(time t, text format?) -> integer",
                        "The same for a time. %ss.N gives N more digits.",
                        "TimeToDecimal('20:06:58')",
                        "200658",
                        TIME_DIGITS),
                toDigits(
                        "TimestampToDecimal(timestamp t, text format?) -> number",
                        "The same for a timestamp.",
                        "TimestampToDecimal('1958-08-18 20:06:58')",
                        "19580818200658",
                        DATE_DIGITS + TIME_DIGITS),
                function(
                        "DecimalToDate(number n, text format?) -> date",
                        "The date in its digits; sign and scale are ignored.",
                        "DecimalToDate(-201208.18)",
                        "2012-08-18",
                        a -> fromDigits(a, DATE_DIGITS)),
                function(
                        "DecimalToTime(number n, text format?) -> time",
                        "The time in its digits.",
                        "DecimalToTime(580620, '%ss%nn%hh')",
                        "20:06:58",
                        a -> fromDigits(a, TIME_DIGITS)),
                function(
                        "DecimalToTimestamp(number n, text format?) -> timestamp",
                        "The timestamp in its digits.",
                        "DecimalToTimestamp(200658580818, '%hh%nn%ss%yy%mm%dd')",
                        "1958-08-18 20:06:58",
                        a -> fromDigits(a, DATE_DIGITS + TIME_DIGITS)),
                function(
                        "TimestampToDate(timestamp t) -> date",
                        "Its date.",
                        "TimestampToDate('1958-08-18 20:06:58')",
                        "1958-08-18",
                        a -> a.date(0)),
                function(
                        "TimestampToTime(timestamp t) -> time",
                        "Its time of day.",
                        "TimestampToTime('1958-08-18 20:06:58')",
                        "20:06:58",
                        a -> a.time(0)),
                toDecimal(
                        "DecimalToDecimal",
                        "number n",
                        "Rounded (ceil, floor, round_inf or trunc_zero) to so many places, by default the derived column's.",
                        "2.5345, 'ceil', 2",
                        "2.54"),
                toDecimal(
                        "DFloatToDecimal",
                        "double x",
                        "The same, from a double.",
                        "AsDouble(2.534), 'round_inf', 2",
                        "2.53"),
                toDecimal("StringToDecimal", "text s", "The same, from text.", "'19982.2276', 'ceil', 2", "19982.23"),
                function(
                        "DecimalToDFloat(double x, text option?) -> double",
                        "The nearest double.",
                        "DecimalToDFloat(12344.120)",
                        "12344.12",
                        a -> a.real(0)),
                function(
                        "DecimalToString(number n, text option?) -> text",
                        "Its digits, with no padding; suppress_zero cuts trailing zeros.",
                        "DecimalToString(12344.120, 'suppress_zero')",
                        "12344.12",
                        a -> (a.text(1, "").contains("suppress_zero")
                                        ? a.number(0).stripTrailingZeros()
                                        : a.number(0))
                                .toPlainString()),
                function(
                        "NumToStr(number n, number places?) -> text",
                        "Its digits, rounded half up if places are given.",
                        "NumToStr(2.244, 3)",
                        "2.244",
                        ConversionFunctions::rounded),
                function(
                        "NumToStrFixed(number n, number places) -> text",
                        "The same.",
                        "NumToStrFixed(2.244, 2)",
                        "2.24",
                        ConversionFunctions::rounded),
                function(
                        "StrToNum(number s) -> number",
                        "The number that it spells.",
                        "StrToNum('1')",
                        "1",
                        a -> a.number(0)),
                function(
                        "StrToNumOrNull(text s) -> number",
                        "The same, or null.",
                        "IsNull(StrToNumOrNull('abc'))",
                        "1",
                        a -> NumberFunctions.numberOrNull(a.text(0))),
                function(
                        "StrToNumOrZero(text s) -> number",
                        "The same, or 0.",
                        "StrToNumOrZero('abc')",
                        "0",
                        a -> Objects.requireNonNullElse(NumberFunctions.numberOrNull(a.text(0)), BigDecimal.ZERO)),
                function(
                        "StrToTimestampOrNull(text s) -> timestamp",
                        "The timestamp that it spells, or null.",
                        "IsNull(StrToTimestampOrNull('soon'))",
                        "1",
                        a -> DEFAULT_TIMESTAMP.parse(a.text(0)) == DatePattern.INVALID
                                ? null
                                : TimeVector.dateTime(DEFAULT_TIMESTAMP.parse(a.text(0)))),
                function(
                        "StringToUString(text s, text map?) -> text",
                        "The same text, since all text is Unicode.",
                        "StringToUString('a')",
                        "a",
                        a -> a.text(0)),
                function(
                        "UStringToString(text s, text map?) -> text",
                        "The same.",
                        "UStringToString('a')",
                        "a",
                        a -> a.text(0)),
                function(
                        "StringToBase64(text s) -> text",
                        "Its UTF-8 bytes in Base64.",
                        "StringToBase64('hello')",
                        "aGVsbG8=",
                        a -> Base64.getEncoder().encodeToString(a.text(0).getBytes(UTF_8))),
                function(
                        "Dtx(number n) -> text",
                        "In hexadecimal.",
                        "Dtx(12)",
                        "C",
                        a -> LogicalFunctions.bits(a, 0).toString(16).toUpperCase(Locale.ROOT)),
                function(
                        "Xtd(text digits) -> number",
                        "From hexadecimal.",
                        "Xtd('C')",
                        "12",
                        a -> new BigDecimal(LogicalFunctions.digits(a.text(0), "\\p{XDigit}{1,32}", 16))),
                function(
                        "IsValid(text type, text s, text pattern?) -> integer",
                        "1 if it spells a date, time, timestamp, decimal, decimal[p,s], dfloat, int8 to int64, or uint8 to uint64. The default pattern is %yyyy-%mm-%dd, %hh:%nn:%ss, or the two with a space between.",
                        "IsValid('int8', '380096.06')",
                        "0",
                        ConversionFunctions::isValid),
                converts("IsValidDate", ColumnType.DATE, "'2011-09-13'", "1"),
                converts("IsValidTime", ColumnType.TIME, "'25:00:00'", "0"),
                converts("IsValidTimestamp", ColumnType.TIMESTAMP, "StringToTimestamp('380096.06')", "0"),
                converts("IsValidDecimal", ColumnType.NUMBER, "'12.5'", "1"));
    }

    private static String character(Arguments a) {
        int code = a.count(0);
        if (!Character.isValidCodePoint(code) || Character.getType(code) == Character.SURROGATE) {
            throw new BadValue(code + " is not the number of a character");
        }
        return Character.toString(code);
    }

    private static int code(Arguments a, int index) {
        return index < 0 ? 0 : a.text(0).codePoints().skip(index).findFirst().orElse(0);
    }

    private static LocalDateTime parse(Arguments a, int text, ColumnType.Kind kind) {
        TextSpan span = a.span(text);
        if (!a.has(text + 1)) {
            return TimeVector.dateTime(DateBytes.parse(span.bytes(), span.from(), span.length(), kind));
        }
        if (kind != ColumnType.Kind.TIME && !a.format(text + 1, "").hasDate()) {
            throw new BadValue("the format needs a year, and either a month and day or a day of the year");
        }
        return TimeVector.dateTime(DateBytes.parse(span.bytes(), span.from(), span.length(), a.format(text + 1, "")));
    }

    private static BuiltIn toDigits(String signature, String summary, String example, String result, String format) {
        return new BuiltIn(signature, summary, example, result, (call, binder) -> {
            int scale = binder.scaleOfTargetOf(call);

            return function(
                            scale == 0 ? signature : signature.replace("-> integer", "-> number"),
                            summary,
                            "",
                            "",
                            a -> new BigDecimal(
                                    new BigInteger(digitFormat(a, format).format(a.micros(0))), scale))
                    .binding()
                    .bind(call, binder);
        });
    }

    private static DatePattern digitFormat(Arguments a, String absent) {
        return a.compiled(a.text(1, absent), DatePattern.class, DatePattern::ofDigits);
    }

    private static LocalDateTime fromDigits(Arguments a, String absent) {
        String digits = a.number(0).unscaledValue().abs().toString();
        DatePattern format = digitFormat(a, absent);
        return TimeVector.dateTime(format.require("0".repeat(Math.max(0, format.width() - digits.length())) + digits));
    }

    /** The conversions take other spellings too, but a test of validity goes by DataStage's default format. */
    private static LocalDateTime inDefaultFormat(String text, ColumnType.Kind kind) {
        DatePattern format =
                switch (kind) {
                    case DATE -> DEFAULT_DATE;
                    case TIME -> DEFAULT_TIME;
                    default -> DEFAULT_TIMESTAMP;
                };
        return TimeVector.dateTime(format.require(text));
    }

    private static String rounded(Arguments a) {
        return NumberFunctions.round(
                        a.number(0), a.count(1, Math.min(38, a.number(0).scale())), RoundingMode.HALF_UP)
                .toPlainString();
    }

    private static BuiltIn toDecimal(String name, String parameter, String summary, String arguments, String result) {
        return new BuiltIn(
                name + "(" + parameter + ", text rounding?, number places?) -> number",
                summary,
                name + "(" + arguments + ")",
                result,
                (call, binder) -> {
                    ColumnType target = binder.target();
                    int columnScale = target == null || !target.hasFixedScale() ? -1 : target.scale();
                    if (call.arguments().size() == 2 && columnScale < 0) {
                        throw Diagnostic.of(name + " does not know how many places to round to")
                                .at(call.place())
                                .help("give them as a third argument, or give the column a type such as decimal(9,2)")
                                .inputFault();
                    }
                    return function(
                                    name + "(number n, text rounding?, number places?) -> number",
                                    summary,
                                    "",
                                    "",
                                    a -> !a.has(2) && columnScale < 0
                                            ? a.number(0)
                                            : NumberFunctions.round(
                                                    a.number(0),
                                                    a.count(2, columnScale),
                                                    NumberFunctions.rounding(a, 1)))
                            .binding()
                            .bind(call, binder);
                });
    }

    /** Its argument may fail without failing the row, as in IsValidDate(StringToDate(s)). */
    private static BuiltIn converts(String name, ColumnType type, String argument, String result) {
        return new BuiltIn(
                name + (type.kind() == ColumnType.Kind.DECIMAL ? "(any x, number zerosAreValid?)" : "(any x)")
                        + " -> integer",
                "1 if it is a " + type.kind().label() + ", or spells one in the default format.",
                name + "(" + argument + ")",
                result,
                (call, binder) -> {
                    Node operand = binder.bind(call.arguments().get(0));
                    Node value = operand.type().kind() == ColumnType.Kind.TEXT && type.kind() != ColumnType.Kind.DECIMAL
                            ? new FunctionCall(
                                    name,
                                    ColumnType.TIMESTAMP,
                                    List.of(operand),
                                    a -> inDefaultFormat(a.text(0), type.kind()))
                            : binder.as(Node.wrapping(operand), type.kind(), call);
                    Rows forgiving = new Rows();
                    Node test = new ValueTest(ValueTest.Question.IS_NOT_NULL, value);
                    return new Predicated() {
                        @Override
                        public Vector evaluate(Rows rows) {
                            forgiving.setIndexTo(rows);
                            return test.evaluate(forgiving);
                        }
                    };
                });
    }

    private static boolean isValid(Arguments a) {
        String type = a.text(0).toLowerCase(Locale.ROOT).replace('[', '(').replace(']', ')');
        Matcher whole = Pattern.compile("(u?)int(8|16|32|64)").matcher(type);
        BigDecimal number = NumberFunctions.numberOrNull(a.text(1));
        if (whole.matches()) {
            boolean signed = whole.group(1).isEmpty();
            return number != null
                    && number.scale() == 0
                    && (signed || number.signum() >= 0)
                    && number.toBigInteger().bitLength() <= Integer.parseInt(whole.group(2)) - (signed ? 1 : 0);
        }
        ColumnType wanted =
                ColumnType.parse(type.replaceFirst("^[ds]float", "double").replaceFirst("^(ustring|raw)", "text"));
        try {
            return switch (wanted.kind()) {
                case TEXT -> true;
                case DOUBLE -> number != null;
                case DECIMAL -> number != null && Decimals.fit(number, wanted).compareTo(number) == 0;
                default ->
                    (a.has(2) ? parse(a, 1, wanted.kind()) : inDefaultFormat(a.text(1), wanted.kind())).getYear() > 0;
            };
        } catch (BadValue invalid) {
            return false;
        }
    }
}
