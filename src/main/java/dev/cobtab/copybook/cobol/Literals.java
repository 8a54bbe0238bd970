package dev.cobtab.copybook.cobol;

import static java.util.stream.Collectors.joining;

import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Literal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Reads one literal, with any that & joins to it. */
final class Literals {
    private Literals() {}

    /** A number is kept as written, and so is the name of a constant, for a later pass to settle. */
    static Literal read(TokenCursor in, Dialect.Edition edition) {
        boolean all = in.take("ALL");
        Token first = in.peek();
        if (first.kind() == Token.Kind.WORD) {
            Literal figurative = Literal.figurative(in.next().text());
            return figurative != null ? figurative : new Literal(Literal.Kind.NUMBER, first.text());
        }
        if (first.kind() != Token.Kind.LITERAL) {
            throw in.expected("a literal");
        }
        List<Token> parts = new ArrayList<>(List.of(in.next()));
        while (in.peek().is("&") && in.peek(1).kind() == Token.Kind.LITERAL) {
            in.next();
            parts.add(in.next());
        }
        boolean hex = isHex(first);
        // Release 0.1.0 took every part to be of the first one's kind.
        if (!edition.isFormer() && parts.stream().anyMatch(part -> isHex(part) != hex)) {
            if (all) {
                throw first.fault("ALL cannot repeat text joined to bytes")
                        .help("write the literal out in full")
                        .inputFault();
            }
            return new Literal(
                    Literal.Kind.JOINED, parts.stream().map(Literals::spelled).collect(joining(" & ")));
        }
        String text = parts.stream().map(Token::content).collect(joining());
        if (hex) {
            requireHex(text, first);
        }
        if (all && !text.isEmpty()) {
            return new Literal(hex ? Literal.Kind.REPEATED_HEX : Literal.Kind.REPEATED_TEXT, text);
        }
        return new Literal(hex ? Literal.Kind.HEX : Literal.Kind.TEXT, text);
    }

    private static boolean isHex(Token literal) {
        return literal.text().matches("(?s)([NGU]?X|H)['\"].*");
    }

    private static String spelled(Token part) {
        if (!isHex(part)) {
            return "'" + part.content().replace("'", "''") + "'";
        }
        requireHex(part.content(), part);
        return "X'" + part.content() + "'";
    }

    private static void requireHex(String digits, Token where) {
        if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw where.fault("this is not a hexadecimal literal")
                    .help("give two digits from 0-9 and A-F for each byte")
                    .inputFault();
        }
    }
}
