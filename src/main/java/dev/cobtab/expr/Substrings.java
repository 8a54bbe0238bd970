package dev.cobtab.expr;

import java.util.List;
import java.util.regex.Pattern;

/** The forms of {@code s[…]}. Positions count characters, from 1. */
final class Substrings {
    private Substrings() {}

    /** A start below 1 acts as 1, and one past the end gives empty text. */
    static String slice(String text, int start, int length) {
        int characters = text.codePointCount(0, text.length());
        int from = Math.min(Math.max(start, 1) - 1, characters);
        int begin = text.offsetByCodePoints(0, from);
        return text.substring(begin, text.offsetByCodePoints(begin, Math.max(0, Math.min(length, characters - from))));
    }

    static String last(String text, int count) {
        return slice(text, text.codePointCount(0, text.length()) - count + 1, count);
    }

    /** {@code count} delimited fields, from the one numbered {@code first}. */
    static String fields(String text, String delimiter, int first, int count) {
        if (delimiter.isEmpty()) {
            return first <= 1 ? text : "";
        }
        String mark = slice(delimiter, 1, 1);
        List<String> all = List.of(text.split(Pattern.quote(mark), -1));
        int from = Math.min(Math.max(first, 1) - 1, all.size());
        return String.join(mark, all.subList(from, Math.min(all.size(), from + Math.max(count, 1))));
    }
}
