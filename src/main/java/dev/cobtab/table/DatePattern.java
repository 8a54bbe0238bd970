package dev.cobtab.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date or time format in DataStage's tokens, such as {@code %yyyy-%mm-%dd}. Values are microseconds since 1970. */
public final class DatePattern {
    /** What {@link #parse} gives for text that is not a real date in this format. */
    public static final long INVALID = Long.MIN_VALUE;

    /** The bytes of the longest name or number. */
    private static final int LONGEST_PART = 11;

    private static final Pattern TOKEN = Pattern.compile(
            "%(?:\\((\\w+),[^)]*\\)|(yyyy|\\d{4}yy|yy|c|m{1,4}|d{1,3}|hh?|HH?|nn?|ss\\.[1-6]|ss?|S{6}|SSS|aa|e{3,4}|e|E|WW?|%))");

    enum Unit {
        LITERAL,
        YEAR,
        SHORT_YEAR,
        CENTURY,
        MONTH,
        MONTH_NAME,
        DAY,
        DAY_OF_YEAR,
        HOUR,
        HOUR_12,
        MINUTE,
        SECOND,
        FRACTION,
        HALF_DAY,
        WEEKDAY_FROM_SUNDAY,
        WEEKDAY_FROM_MONDAY,
        WEEKDAY_NAME,
        WEEK
    }

    /** A number of {@code least} to {@code most} digits, a name cut to {@code most} letters, or one literal byte. */
    record Part(Unit unit, int least, int most, byte literal) {}

    private final String spelling;
    private final Part[] parts;
    private final Set<Unit> units = EnumSet.noneOf(Unit.class);
    private int windowStart = -1;
    private final @Nullable FixedDateReader fixed;

    /** Also takes the mainframe's spellings, such as YYYYMMDD, CYYMMDD, YYYYDDD and DB2. */
    public DatePattern(String spelling) {
        this(spelling, ColumnType.Kind.TIMESTAMP);
    }

    /** @param kind which of Db2's three formats DB2 means */
    public DatePattern(String spelling, ColumnType.Kind kind) {
        this.spelling = spelling;
        String format = inTokens(spelling, kind);
        List<Part> found = new ArrayList<>();
        Matcher token = TOKEN.matcher(format);
        for (int at = 0; at < format.length(); ) {
            if (format.charAt(at) != '%') {
                String literal = Character.toString(format.codePointAt(at));
                for (byte b : literal.getBytes(UTF_8)) {
                    found.add(new Part(Unit.LITERAL, 1, 1, b));
                }
                at += literal.length();
            } else if (token.region(at, format.length()).lookingAt()) {
                add(found, token.group(1) != null ? token.group(1) : token.group(2));
                at = token.end();
            } else {
                throw unknown();
            }
        }
        parts = found.toArray(new Part[0]);
        found.forEach(part -> units.add(part.unit));
        if (!hasTime() && !hasDate()) {
            throw unknown();
        }
        fixed = FixedDateReader.of(this, parts);
    }

    private DatePattern(DatePattern whole, Part[] kept) {
        spelling = whole.spelling;
        parts = kept;
        units.addAll(whole.units);
        windowStart = whole.windowStart;
        fixed = FixedDateReader.of(this, parts);
    }

    /** A format for the digits of a number, in which {@code %ss.N} has no point. */
    public static DatePattern ofDigits(String spelling) {
        DatePattern whole = new DatePattern(spelling);
        List<Part> kept = new ArrayList<>();
        for (int i = 0; i < whole.parts.length; i++) {
            Part part = whole.parts[i];
            boolean mark = part.unit == Unit.LITERAL && (part.literal < '0' || part.literal > '9');
            if (mark && part.literal == '.' && i + 1 < whole.parts.length && whole.parts[i + 1].unit == Unit.FRACTION) {
                continue;
            }
            if (mark || !names(part).isEmpty()) {
                throw new BadValue(
                        Words.quote(spelling) + " gives more than digits, which is all that a number can hold");
            }
            kept.add(part);
        }
        return new DatePattern(whole, kept.toArray(new Part[0]));
    }

    private BadValue unknown() {
        return new BadValue(Words.quote(spelling) + " is not a date format; write it like %yyyy-%mm-%dd %hh:%nn:%ss");
    }

    private static String inTokens(String spelling, ColumnType.Kind kind) {
        if (spelling.strip().equalsIgnoreCase("DB2")) {
            return switch (kind) {
                case DATE -> "%yyyy-%mm-%dd";
                case TIME -> "%hh.%nn.%ss";
                default -> "%yyyy-%mm-%dd-%hh.%nn.%ss.6";
            };
        }
        return spelling.indexOf('%') < 0 ? fromLetters(spelling) : spelling;
    }

    private static String fromLetters(String letters) {
        String upper = letters.toUpperCase(Locale.ROOT);
        Matcher word = Pattern.compile("[CY]{2}YY|\\d{4}YY|YY|C|MON|MMM|MM|MI|DDD|DD|HH|NN|SS|[A-Z]")
                .matcher(upper);
        int hours = upper.indexOf("HH");
        return word.replaceAll(match -> switch (match.group()) {
            case "CCYY" -> "%yyyy";
            case "MON" -> "%mmm";
            case "MI" -> "%nn";
            case "T" -> "T";
            case "MM" -> hours >= 0 && match.start() > hours && match.start() <= hours + 3 ? "%nn" : "%mm";
            default ->
                match.group().length() == 1 && !match.group().equals("C")
                        ? "%?"
                        : "%" + match.group().toLowerCase(Locale.ROOT);
        });
    }

    private void add(List<Part> found, String token) {
        int width = token.length();
        if (token.matches("\\d{4}yy")) {
            windowStart = Integer.parseInt(token.substring(0, 4));
            add(found, "yy");
            return;
        }
        if (token.startsWith("ss.")) {
            int places = token.charAt(3) - '0';
            add(found, "ss");
            found.add(new Part(Unit.LITERAL, 1, 1, (byte) '.'));
            found.add(new Part(Unit.FRACTION, places, places, (byte) 0));
            return;
        }
        Unit unit =
                switch (token.charAt(0)) {
                    case 'y' -> width == 4 ? Unit.YEAR : Unit.SHORT_YEAR;
                    case 'c' -> Unit.CENTURY;
                    case 'm' -> width > 2 ? Unit.MONTH_NAME : Unit.MONTH;
                    case 'd' -> width > 2 ? Unit.DAY_OF_YEAR : Unit.DAY;
                    case 'h' -> Unit.HOUR;
                    case 'H' -> Unit.HOUR_12;
                    case 'n' -> Unit.MINUTE;
                    case 's' -> Unit.SECOND;
                    case 'S' -> Unit.FRACTION;
                    case 'a' -> Unit.HALF_DAY;
                    case 'e' -> width > 1 ? Unit.WEEKDAY_NAME : Unit.WEEKDAY_FROM_SUNDAY;
                    case 'E' -> Unit.WEEKDAY_FROM_MONDAY;
                    case 'W' -> Unit.WEEK;
                    case '%' -> Unit.LITERAL;
                    default -> throw unknown();
                };
        int most = width;
        if (width == 4 && unit != Unit.YEAR) {
            // The longest name of a month or a weekday.
            most = 9;
        } else if (width == 1 && "mdhHnsW".contains(token)) {
            most = 2;
        }
        found.add(new Part(unit, width, most, (byte) '%'));
    }

    /** Whether the format names a whole date. */
    public boolean hasDate() {
        boolean day = units.contains(Unit.DAY) && (units.contains(Unit.MONTH) || units.contains(Unit.MONTH_NAME));
        return (units.contains(Unit.YEAR) || units.contains(Unit.SHORT_YEAR))
                && (day || units.contains(Unit.DAY_OF_YEAR));
    }

    public boolean hasTime() {
        return units.contains(Unit.HOUR) || units.contains(Unit.HOUR_12);
    }

    /** Whether a two-digit year comes with neither a window nor a century digit. */
    boolean leavesCenturyOpen() {
        return units.contains(Unit.SHORT_YEAR) && windowStart < 0 && !units.contains(Unit.CENTURY);
    }

    int fractionDigits() {
        return Arrays.stream(parts)
                .filter(part -> part.unit == Unit.FRACTION)
                .mapToInt(Part::most)
                .max()
                .orElse(0);
    }

    /** The length of the longest text in this format. */
    public int width() {
        return Arrays.stream(parts).mapToInt(Part::most).sum();
    }

    public long parse(byte[] text, int from, int length) {
        long micros = fixed != null && from + length + 7 <= text.length ? fixed.read(text, from, length) : INVALID;
        return micros != INVALID ? micros : parseParts(text, from, length);
    }

    private long parseParts(byte[] text, int from, int length) {
        int[] value = new int[Unit.WEEK.ordinal() + 1];
        int at = from;
        int end = from + length;
        for (Part part : parts) {
            if (part.unit == Unit.LITERAL) {
                at = at < end && text[at] == part.literal ? at + 1 : -1;
            } else {
                List<String> names = names(part);
                at = names.isEmpty()
                        ? readNumber(part, text, at, end, value)
                        : readName(part, names, text, at, end, value);
            }
            if (at < 0) {
                return INVALID;
            }
        }
        return at == end ? combine(value) : INVALID;
    }

    public long parse(String text) {
        byte[] utf8 = text.strip().getBytes(UTF_8);
        return parse(utf8, 0, utf8.length);
    }

    /** Like {@link #parse(String)}, but text that does not fit is a {@link BadValue}. */
    public long require(String text) {
        long micros = parse(text);
        if (micros == INVALID) {
            throw new BadValue(Words.quote(text) + " is not a real date or time in the format " + spelling);
        }
        return micros;
    }

    private static int readNumber(Part part, byte[] text, int at, int end, int[] value) {
        if (part.least < part.most && at < end && text[at] == ' ') {
            at++;
        }
        int number = 0;
        int digits = 0;
        for (; digits < part.most && at < end && text[at] >= '0' && text[at] <= '9'; digits++) {
            number = number * 10 + text[at++] - '0';
        }
        value[part.unit.ordinal()] = part.unit == Unit.FRACTION ? (int) (number * Decimals.power(6 - digits)) : number;
        return digits < part.least ? -1 : at;
    }

    private static int readName(Part part, List<String> names, byte[] text, int at, int end, int[] value) {
        String rest = new String(text, at, Math.min(part.most, end - at), ISO_8859_1);
        for (int i = 0; i < names.size(); i++) {
            int width = Math.min(part.most, names.get(i).length());
            if (rest.regionMatches(true, 0, names.get(i), 0, width)) {
                value[part.unit == Unit.MONTH_NAME ? Unit.MONTH.ordinal() : part.unit.ordinal()] = i + 1;
                return at + width;
            }
        }
        return -1;
    }

    private static List<String> names(Part part) {
        return switch (part.unit) {
            case MONTH_NAME ->
                List.of(
                        "January",
                        "February",
                        "March",
                        "April",
                        "May",
                        "June",
                        "July",
                        "August",
                        "September",
                        "October",
                        "November",
                        "December");
            case WEEKDAY_NAME -> List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
            case HALF_DAY -> List.of("AM", "PM");
            default -> List.of();
        };
    }

    private long combine(int[] value) {
        int hour = value[Unit.HOUR.ordinal()];
        if (units.contains(Unit.HOUR_12)) {
            hour = Dates.hourOfDay(value[Unit.HOUR_12.ordinal()], value[Unit.HALF_DAY.ordinal()] == 2);
        }
        int minute = value[Unit.MINUTE.ordinal()];
        int second = value[Unit.SECOND.ordinal()];
        if (hour > 23 || minute > 59 || second > 59) {
            return INVALID;
        }
        long time = (hour * 3600L + minute * 60L + second) * 1_000_000 + value[Unit.FRACTION.ordinal()];
        if (!hasDate()) {
            return time;
        }
        int year = units.contains(Unit.YEAR)
                ? value[Unit.YEAR.ordinal()]
                : fullYear(value[Unit.SHORT_YEAR.ordinal()], value[Unit.CENTURY.ordinal()]);
        try {
            LocalDate date = units.contains(Unit.DAY_OF_YEAR)
                    ? LocalDate.ofYearDay(year, value[Unit.DAY_OF_YEAR.ordinal()])
                    : LocalDate.of(year, value[Unit.MONTH.ordinal()], value[Unit.DAY.ordinal()]);
            return TimeVector.microsOf(date) + time;
        } catch (DateTimeException | BadValue impossible) {
            return INVALID;
        }
    }

    int fullYear(int shortYear, int century) {
        return windowStart < 0
                ? 1900 + 100 * century + shortYear
                : windowStart + Math.floorMod(shortYear - windowStart, 100);
    }

    public String format(long micros) {
        TextVector text = new TextVector(ColumnType.TEXT);
        text.reset(1);
        format(micros, text, 0);
        return text.text(0);
    }

    /** Sets a row to a value's text. */
    public void format(long micros, TextVector out, int row) {
        LocalDateTime stamp = TimeVector.dateTime(micros);
        byte[] text = out.room(LONGEST_PART * parts.length);
        int at = out.used();
        for (Part part : parts) {
            if (part.unit == Unit.LITERAL) {
                text[at++] = part.literal;
                continue;
            }
            List<String> names = names(part);
            int number = number(part, stamp);
            if (names.isEmpty() && number >= 0 && number < Decimals.power(part.least)) {
                at += part.least;
                for (int i = 1; i <= part.least; i++, number /= 10) {
                    text[at - i] = (byte) ('0' + number % 10);
                }
                continue;
            }
            String word = names.isEmpty() ? Integer.toString(number) : names.get(number - 1);
            word = names.isEmpty()
                    ? "0".repeat(Math.max(0, part.least - word.length())) + word
                    : word.substring(0, Math.min(part.most, word.length()));
            for (int i = 0; i < word.length(); i++) {
                text[at++] = (byte) word.charAt(i);
            }
        }
        out.close(row, at);
    }

    private static int number(Part part, LocalDateTime stamp) {
        return switch (part.unit) {
            case YEAR -> stamp.getYear();
            case SHORT_YEAR -> stamp.getYear() % 100;
            case CENTURY -> stamp.getYear() / 100 - 19;
            case MONTH, MONTH_NAME -> stamp.getMonthValue();
            case DAY -> stamp.getDayOfMonth();
            case DAY_OF_YEAR -> stamp.getDayOfYear();
            case HOUR -> stamp.getHour();
            case HOUR_12 -> (stamp.getHour() + 11) % 12 + 1;
            case MINUTE -> stamp.getMinute();
            case SECOND -> stamp.getSecond();
            case FRACTION -> (int) (stamp.toLocalTime().toNanoOfDay() % 1_000_000_000 / Decimals.power(9 - part.most));
            case HALF_DAY -> stamp.getHour() / 12 + 1;
            case WEEKDAY_FROM_SUNDAY -> stamp.getDayOfWeek().getValue() % 7 + 1;
            case WEEKDAY_FROM_MONDAY, WEEKDAY_NAME -> stamp.getDayOfWeek().getValue();
            case WEEK -> stamp.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case LITERAL -> part.literal;
        };
    }

    @Override
    public String toString() {
        return spelling;
    }
}
