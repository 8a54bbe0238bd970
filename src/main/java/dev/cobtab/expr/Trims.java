package dev.cobtab.expr;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Arguments;
import dev.cobtab.expr.node.TextSpan;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Takes a character, or blanks, out of a text. The options: A all, L leading, T trailing, B both ends, R both ends and repeats. */
final class Trims {
    private Trims() {}

    static TextSpan byOptions(Arguments a) {
        if (!a.has(1)) {
            return blanks(a, 'R');
        }
        String option = a.text(2, "R").toUpperCase(Locale.ROOT);
        if (option.length() != 1 || !"ALTBRFED".contains(option)) {
            throw new BadValue(Words.quote(option) + " is not one of the options A, L, T, B, R, F, E and D");
        }
        int ofBlanks = "FED".indexOf(option);
        if (ofBlanks >= 0) {
            return blanks(a, "LTR".charAt(ofBlanks));
        }
        return trim(a, a.span(1).isEmpty() ? null : Substrings.slice(a.span(1), 1, 1), option.charAt(0));
    }

    static TextSpan blanks(Arguments a, char option) {
        return trim(a, null, option);
    }

    static String whiteSpace(String text) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (!Character.isWhitespace(character)) {
                kept.append(character);
            }
        }
        return kept.toString();
    }

    /** @param unwanted null for spaces and tabs */
    private static TextSpan trim(Arguments a, @Nullable TextSpan unwanted, char option) {
        TextSpan text = a.span(0);
        int width = unwanted == null ? 1 : unwanted.length();
        int from = text.from();
        int to = text.to();
        while (option != 'T' && from < to && isAt(text, from, unwanted)) {
            from += width;
        }
        while (option != 'L' && from < to && isAt(text, to - width, unwanted)) {
            to -= width;
        }
        if (option != 'A' && option != 'R') {
            return text.between(from, to);
        }
        byte[] kept = a.scratch(to - from);
        int length = 0;
        for (int at = from; at < to; ) {
            if (isAt(text, at, unwanted) && (option == 'A' || isAt(text, at - width, unwanted))) {
                at += width;
            } else {
                kept[length++] = text.bytes()[at++];
            }
        }
        return new TextSpan(kept, 0, length);
    }

    private static boolean isAt(TextSpan text, int at, @Nullable TextSpan unwanted) {
        return unwanted == null ? text.bytes()[at] == ' ' || text.bytes()[at] == '\t' : text.hasAt(at, unwanted);
    }
}
