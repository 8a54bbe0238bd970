package dev.cobtab.copybook.cobol;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in a list of tokens, which gives an END token past the last. */
final class TokenCursor {
    /** A prefix such as %P%- or ??-, with the hyphen that makes --replace take it as part of a word. */
    private static final Pattern MARKED_PREFIX = Pattern.compile("[<\\[{%&?!*][^-]*-?");

    private final List<Token> tokens;
    private int position;

    TokenCursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    boolean atEnd() {
        return position >= tokens.size();
    }

    int position() {
        return position;
    }

    void moveTo(int newPosition) {
        position = newPosition;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        if (position + ahead < tokens.size()) {
            return tokens.get(position + ahead);
        }
        Place.Source last = tokens.get(tokens.size() - 1).place();
        return new Token(Token.Kind.END, "the end of the file", false, last.within(last.length(), 1));
    }

    Token next() {
        Token token = peek();
        position++;
        return token;
    }

    /** Takes the next token if it is one of these words. */
    boolean take(String... words) {
        for (String word : words) {
            if (peek().is(word)) {
                position++;
                return true;
            }
        }
        return false;
    }

    boolean take(Token.Kind kind) {
        boolean found = peek().kind() == kind;
        position += found ? 1 : 0;
        return found;
    }

    CobtabException expected(String what) {
        Diagnostic fault = peek().fault("expected " + what + ", but found "
                + (peek().kind() == Token.Kind.PERIOD ? "a period" : peek().text()));
        return (fault.hints().isEmpty() ? fault.help(remedy()) : fault).inputFault();
    }

    private String remedy() {
        String placeholder = placeholder();
        return placeholder == null
                ? "correct the copybook here"
                : "if COPY ... REPLACING fills in " + placeholder + ", do the same with --replace "
                        + Words.shellWord(placeholder + "=TEXT");
    }

    /** The text here that stands for a name or a part of one, such as the 'P' of 'P'-PLOT. */
    private @Nullable String placeholder() {
        Token token = peek();
        boolean afterLevel = position > 0
                && tokens.get(position - 1).isInteger()
                && (position == 1 || tokens.get(position - 2).kind() == Token.Kind.PERIOD);
        if (token.kind() == Token.Kind.LITERAL) {
            boolean inWord = token.glued() || (peek(1).glued() && peek(1).kind() == Token.Kind.WORD);
            return inWord || afterLevel ? token.text() : null;
        }
        Matcher marked = MARKED_PREFIX.matcher(token.text());
        return afterLevel && token.kind() == Token.Kind.WORD && marked.lookingAt() ? marked.group() : null;
    }
}
