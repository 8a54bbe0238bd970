package dev.cobtab.expr;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Arguments;
import dev.cobtab.expr.node.TextSpan;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.language.Soundex;

/** The workings of the longer string functions. */
final class Texts {
    private Texts() {}

    static int count(TextSpan text, TextSpan part, boolean overlapping) {
        int count = 0;
        int step = overlapping ? 1 : part.length();
        for (int at = first(text, part); at >= 0; at = text.find(part, at + step)) {
            count++;
        }
        return count;
    }

    /** An empty part occurs nowhere. */
    private static int first(TextSpan text, TextSpan part) {
        return part.isEmpty() ? -1 : text.find(part, text.from());
    }

    static int index(TextSpan text, TextSpan part, int occurrence) {
        int at = occurrence < 1 ? -1 : first(text, part);
        for (int found = 1; found < occurrence && at >= 0; found++) {
            at = text.find(part, at + 1);
        }
        return at < 0 ? 0 : text.between(text.from(), at).characters() + 1;
    }

    static TextSpan change(Arguments a) {
        TextSpan text = a.span(0);
        TextSpan old = a.span(1);
        TextSpan replacement = a.span(2);
        int found = count(text, old, false);
        long mostBytes = text.length() + (long) found * replacement.length();
        if (mostBytes > Limit.TEXT_CHARACTERS.most()) {
            requireShort(a.text(0).length() + (long) found * a.text(2).length());
        }
        int first = Math.max(1, a.count(4, 1)) - 1;
        int end = a.count(3, 0) < 1 ? found : Math.min(found, first + a.count(3));
        byte[] changed = a.scratch((int) mostBytes);
        int length = 0;
        int done = text.from();
        for (int i = 0, next = text.from(); i < end; i++) {
            int at = text.find(old, next);
            next = at + old.length();
            if (i >= first) {
                length = text.between(done, at).copyTo(changed, length);
                length = replacement.copyTo(changed, length);
                done = next;
            }
        }
        return new TextSpan(changed, 0, text.between(done, text.to()).copyTo(changed, length));
    }

    static String convert(String from, String to, String text) {
        StringBuilder converted = new StringBuilder();
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int found = from.indexOf(text.codePointAt(at));
            if (found < 0) {
                converted.appendCodePoint(text.codePointAt(at));
            } else if (from.codePointCount(0, found) < to.codePointCount(0, to.length())) {
                converted.appendCodePoint(to.codePointAt(to.offsetByCodePoints(0, from.codePointCount(0, found))));
            }
        }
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
