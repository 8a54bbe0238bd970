package dev.cobtab.copybook.cobol;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import java.util.List;

/** A position in a list of tokens, which gives an END token past the last. */
final class TokenCursor {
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
        return (fault.hints().isEmpty()
                        ? fault.help(
                                "correct the copybook; if its margins are at fault, pass --source-format fixed or free")
                        : fault)
                .inputFault();
    }
}
