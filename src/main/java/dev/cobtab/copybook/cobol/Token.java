package dev.cobtab.copybook.cobol;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;

/**
 * A text word of copybook source.
 *
 * @param text a word in upper case, or a literal as written, with its quotes
 * @param glued whether it touches the token before it
 */
record Token(Kind kind, String text, boolean glued, Place.Source place) {
    enum Kind {
        WORD,
        LITERAL,
        PERIOD,
        /** The == around pseudo-text. */
        PSEUDO,
        /** Something wrong, which is a fault only if the layout needs it. Its text is the message. */
        BROKEN,
        END
    }

    boolean is(String word) {
        return kind == Kind.WORD && text.equals(word);
    }

    boolean isInteger() {
        return kind == Kind.WORD && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    /** What a literal holds, or a word as its author spelled it. */
    String content() {
        if (kind != Kind.LITERAL) {
            int from = place.column() - 1;
            return place.text().regionMatches(true, from, text, 0, text.length())
                    ? place.text().substring(from, from + text.length())
                    : text;
        }
        String quote = text.substring(text.length() - 1);
        return text.substring(text.indexOf(quote) + 1, text.length() - 1).replace(quote + quote, quote);
    }

    Diagnostic fault(String message) {
        if (kind == Kind.BROKEN) {
            int cut = text.indexOf('\n');
            return Diagnostic.of(text.substring(0, cut)).at(place).help(text.substring(cut + 1));
        }
        return Diagnostic.of(message).at(place);
    }

    static Token broken(String message, String help, Place.Source place) {
        return new Token(Kind.BROKEN, message + "\n" + help, false, place);
    }
}
