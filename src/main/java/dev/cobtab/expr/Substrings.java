package dev.cobtab.expr;

import dev.cobtab.expr.node.TextSpan;

/** The forms of {@code s[…]}. Positions count characters, from 1. */
final class Substrings {
    private Substrings() {}

    /** A start below 1 acts as 1, and one past the end gives empty text. */
    static TextSpan slice(TextSpan text, int start, int length) {
        int from = text.skip(text.from(), start - 1);
        return text.between(from, text.skip(from, length));
    }

    static TextSpan last(TextSpan text, int count) {
        return slice(text, text.characters() - count + 1, count);
    }

    /** {@code count} delimited fields, from the one numbered {@code first}. */
    static TextSpan fields(TextSpan text, TextSpan delimiter, int first, int count) {
        if (delimiter.isEmpty()) {
            return first <= 1 ? text : text.between(text.to(), text.to());
        }
        TextSpan mark = slice(delimiter, 1, 1);
        int from = afterMarks(text, text.from(), mark, first - 1);
        if (from < 0) {
            return text.between(text.to(), text.to());
        }
        int next = afterMarks(text, from, mark, Math.max(count, 1));
        return text.between(from, next < 0 ? text.to() : next - mark.length());
    }

    /** The position after so many more marks, or -1 if there are fewer. */
    private static int afterMarks(TextSpan text, int from, TextSpan mark, int count) {
        int at = from;
        for (int i = 0; i < count; i++) {
            int found = text.find(mark, at);
            if (found < 0) {
                return -1;
            }
            at = found + mark.length();
        }
        return at;
    }
}
