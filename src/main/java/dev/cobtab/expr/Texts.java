package dev.cobtab.expr;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.language.Soundex;

/** The workings of the longer string functions. */
final class Texts {
    private Texts() {}

    /** The indexes at which a part occurs. */
    static List<Integer> positions(String text, String part, boolean overlapping) {
        List<Integer> found = new ArrayList<>();
        if (part.isEmpty()) {
            return found;
        }
        int step = overlapping ? 1 : part.length();
        for (int at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + step)) {
            found.add(at);
        }
        return found;
    }

    static int index(String text, String part, int occurrence) {
        List<Integer> found = positions(text, part, true);
        return occurrence < 1 || occurrence > found.size() ? 0 : text.codePointCount(0, found.get(occurrence - 1)) + 1;
    }

    static String change(Arguments a) {
        String text = a.text(0);
        List<Integer> found = positions(text, a.text(1), false);
        requireShort(text.length() + (long) found.size() * a.text(2).length());
        int first = Math.max(1, a.count(4, 1)) - 1;
        int end = a.count(3, 0) < 1 ? found.size() : Math.min(found.size(), first + a.count(3));
        StringBuilder changed = new StringBuilder();
        int done = 0;
        for (int i = first; i < end; i++) {
            changed.append(text, done, found.get(i)).append(a.text(2));
            done = found.get(i) + a.text(1).length();
        }
        return changed.append(text, done, text.length()).toString();
    }

    static String convert(String from, String to, String text) {
        StringBuilder converted = new StringBuilder();
        text.codePoints()
                .forEach(c -> converted.append(
                        from.indexOf(c) < 0
                                ? Character.toString(c)
                                : Substrings.slice(to, from.codePointCount(0, from.indexOf(c)) + 1, 1)));
        return converted.toString();
    }

    /** With every run of digits widened alike, text order is their numeric order. */
    static String padDigits(String text) {
        return Pattern.compile("\\d+")
                .matcher(text)
                .replaceAll(run -> "0".repeat(Math.max(0, 40 - run.group().length())) + run.group());
    }

    static String repeat(String text, int times) {
        requireShort((long) text.length() * times);
        return text.repeat(Math.max(0, times));
    }

    private static void requireShort(long characters) {
        if (characters > Limit.TEXT_CHARACTERS.most()) {
            throw new BadValue(Limit.TEXT_CHARACTERS.exceeded().message());
        }
    }

    static String soundex(String text) {
        return Soundex.US_ENGLISH.soundex(text.replaceAll("[^A-Za-z]", ""));
    }

    /** @param option A all, L leading, T trailing, B both ends, R both ends and repeats */
    static String trim(String text, IntPredicate unwanted, char option) {
        int[] characters = text.codePoints().toArray();
        int from = 0;
        int to = characters.length;
        while (option != 'T' && from < to && unwanted.test(characters[from])) {
            from++;
        }
        while (option != 'L' && from < to && unwanted.test(characters[to - 1])) {
            to--;
        }
        StringBuilder kept = new StringBuilder();
        for (int i = from; i < to; i++) {
            if (!unwanted.test(characters[i])
                    || (option != 'A' && (option != 'R' || !unwanted.test(characters[i - 1])))) {
                kept.appendCodePoint(characters[i]);
            }
        }
        return kept.toString();
    }

    static Object matching(Arguments a, Function<Matcher, Object> use) {
        try {
            return use.apply(
                    a.compiled(a.text(1), Pattern.class, Pattern::compile).matcher(a.text(0)));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | StackOverflowError unusable) {
            throw new BadValue(Words.quote(a.text(1)) + " cannot be used: "
                    + String.valueOf(unusable.getMessage()).lines().findFirst().orElse(""));
        }
    }
}
