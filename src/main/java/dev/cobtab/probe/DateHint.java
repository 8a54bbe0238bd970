package dev.cobtab.probe;

import static java.util.stream.Collectors.joining;

import dev.cobtab.codec.Codecs;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.table.DatePattern;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A field whose values are all dates.
 *
 * @param options the --field values under which they are
 * @param isSure whether there is one such format, and the name or the number of values rules out chance
 */
public record DateHint(Item item, List<String> options, boolean isSure) {
    private static final List<String> FORMATS = List.of(
            "YYYYMMDD",
            "YYYY-MM-DD",
            "YYYY/MM/DD",
            "DD.MM.YYYY",
            "DD/MM/YYYY",
            "MM/DD/YYYY",
            "YYYYDDD",
            "CYYMMDD",
            "DDMMYYYY",
            "MMDDYYYY",
            "DB2",
            "%yyyy-%mm-%dd %hh:%nn:%ss.6");
    private static final Pattern DATED_NAME =
            Pattern.compile(".*((?<!UP|VALI|MAN|CANDI)DATE|DATUM|STAMP|(^|_)(DOB|DT|DTE|TS)(_|$)).*");
    private static final Pattern AMOUNT_NAME = Pattern.compile(
            ".*((YEAR|MONTH|QUARTER|QTR|WEEK|PERIOD|LIFE)_TO_DATE|AMT|AMOUNT|TOTAL|COUNT(?!RY)(_|$)|QTY).*");
    private static final Pattern NO_DATE = Pattern.compile("[0 ]*|9+|9999-12-31|99991231");
    private static final long YEAR_1900 = -25_567 * TimeVector.MICROS_PER_DAY;
    private static final long YEAR_2100 = 47_482 * TimeVector.MICROS_PER_DAY;
    private static final int MOST_ROWS = 200;

    /** How many values a field with no telling name needs, to be mentioned and to be sure. Serial numbers pass for a while. */
    private static final int FEW_VALUES = 5;

    private static final int MANY_VALUES = 40;

    public static List<DateHint> allOf(Fit fit) {
        List<DatePattern> patterns = FORMATS.stream().map(DatePattern::new).toList();
        List<DateHint> found = new ArrayList<>();
        for (List<DecodedField> chunks : fit.fields.values()) {
            DecodedField field = chunks.get(0);
            DateHint hint = couldBeDate(field) ? of(field, patterns, fit.model.layout()) : null;
            if (hint != null) {
                found.add(hint);
            }
        }
        return found;
    }

    private static boolean couldBeDate(DecodedField field) {
        Storage.Digits digits = Codecs.digitsOf(field.item().storage());
        boolean whole = digits != null && digits.scale() == 0 && digits.count() <= 9;
        return !field.isTentative() && !field.isRetyped() && (whole || field.values() instanceof TextVector);
    }

    private static @Nullable DateHint of(DecodedField field, List<DatePattern> patterns, Layout layout) {
        Vector values = field.values();
        List<String> texts = IntStream.range(0, Math.min(MOST_ROWS, field.rows()))
                .filter(row -> !values.isNull(row))
                .mapToObj(values::text)
                .filter(text -> !NO_DATE.matcher(text).matches())
                .distinct()
                .toList();
        boolean named = DATED_NAME.matcher(field.item().key()).matches()
                && !AMOUNT_NAME.matcher(field.item().key()).matches();
        if (texts.size() < (named ? 1 : FEW_VALUES)) {
            return null;
        }
        List<String> options = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            DatePattern pattern = patterns.get(i);
            if (texts.stream().allMatch(text -> isDate(text, pattern, values))) {
                options.add(layout.uniqueName(field.item()) + (pattern.hasTime() ? "=timestamp(" : "=date(")
                        + FORMATS.get(i) + ")");
            }
        }
        boolean punctuated = !texts.get(0).chars().allMatch(Character::isDigit);
        // A third of all seven-digit numbers from 1900000 on are a year and a day.
        boolean whole = texts.get(0).length() >= 8;
        boolean noChance = punctuated
                || (named && (whole || texts.size() >= FEW_VALUES))
                || (whole && texts.size() >= MANY_VALUES);
        return options.isEmpty() ? null : new DateHint(field.item(), options, options.size() == 1 && noChance);
    }

    private static boolean isDate(String text, DatePattern pattern, Vector values) {
        boolean lostZero = !(values instanceof TextVector) && text.length() < pattern.width();
        long micros = pattern.parse(lostZero ? "0" + text : text);
        return micros >= YEAR_1900 && micros < YEAR_2100;
    }

    public Finding finding() {
        String spelled = options.stream()
                .map(option -> "--field " + Words.shellWord(option))
                .collect(joining(" or "));
        return new Finding(
                Finding.Topic.FIELDS,
                isSure ? Finding.Certainty.LIKELY : Finding.Certainty.GUESS,
                item.name() + " holds dates (" + spelled + ")",
                "");
    }
}
