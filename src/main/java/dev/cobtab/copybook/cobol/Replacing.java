package dev.cobtab.copybook.cobol;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pairs of a REPLACING phrase or a REPLACE statement. */
record Replacing(List<Pair> pairs) {
    static final Replacing NOTHING = new Replacing(List.of());

    enum Match {
        WORDS,
        LEADING,
        TRAILING
    }

    record Pair(Match match, List<Token> from, List<Token> to) {}

    /** Reads pairs up to the period. */
    static Replacing parse(TokenCursor in) {
        List<Pair> pairs = new ArrayList<>();
        while (!in.atEnd() && in.peek().kind() != Token.Kind.PERIOD) {
            Match match = takeMatch(in);
            List<Token> from = operand(in);
            if (from.isEmpty() || !in.take("BY")) {
                throw in.expected("text to replace, then BY");
            }
            List<Token> to = operand(in);
            pairs.add(
                    match == Match.WORDS
                            ? new Pair(match, from, to)
                            : new Pair(match, Lexer.glue(from), Lexer.glue(to)));
        }
        return new Replacing(pairs);
    }

    private static Match takeMatch(TokenCursor in) {
        if (in.take("LEADING")) {
            return Match.LEADING;
        }
        return in.take("TRAILING") ? Match.TRAILING : Match.WORDS;
    }

    /** Reads the values of --replace. A FROM that ends or starts with a hyphen is part of a word. */
    static Replacing fromOptions(List<String> options) {
        List<Pair> pairs = new ArrayList<>();
        for (String option : options) {
            if (option.matches("(?is).*==\\s+BY\\s+==.*")) {
                pairs.addAll(parse(new TokenCursor(Lexer.tokens("--replace", option))).pairs);
                continue;
            }
            String bare = option.replaceAll("^==(.+)=====(.*)==$", "$1=$2");
            int cut = bare.indexOf('=');
            List<Token> from = Lexer.tokens("--replace", bare.substring(0, Math.max(0, cut)));
            if (from.isEmpty()) {
                throw Diagnostic.of("--replace " + option + " is not FROM=TO")
                        .help("write it like --replace :TAG:=CUST")
                        .usageFault();
            }
            String word = from.size() == 1 ? from.get(0).text() : "";
            pairs.add(new Pair(impliedMatch(word), from, Lexer.tokens("--replace", bare.substring(cut + 1))));
        }
        return new Replacing(pairs);
    }

    /** A word that ends with a hyphen is a prefix, and one that starts with a hyphen is a suffix. */
    private static Match impliedMatch(String word) {
        if (word.endsWith("-")) {
            return Match.LEADING;
        }
        return word.startsWith("-") ? Match.TRAILING : Match.WORDS;
    }

    private static List<Token> operand(TokenCursor in) {
        List<Token> words = new ArrayList<>();
        if (in.take(Token.Kind.PSEUDO)) {
            while (!in.take(Token.Kind.PSEUDO)) {
                if (in.atEnd()) {
                    throw in.expected("the == that closes the pseudo-text");
                }
                words.add(in.next());
            }
            return words;
        }
        if (in.peek().kind() != Token.Kind.WORD && in.peek().kind() != Token.Kind.LITERAL) {
            throw in.expected("a word, a literal or ==pseudo-text==");
        }
        do {
            words.add(in.next());
            if (in.peek().is("OF") || in.peek().is("IN")) {
                words.addAll(List.of(in.next(), in.next()));
            }
        } while (in.peek().glued() && in.peek().kind() == Token.Kind.WORD);
        return words;
    }

    /** The first pair that matches wins, and replaced text is not scanned again. */
    List<Token> apply(List<Token> tokens) {
        if (pairs.isEmpty()) {
            return tokens;
        }
        List<Token> result = new ArrayList<>();
        boolean detach = false;
        for (int at = 0; at < tokens.size(); ) {
            Token token = tokens.get(at);
            boolean glued = token.glued() && !detach;
            Pair pair = firstMatch(tokens, at);
            List<Token> replacement = pair == null ? List.of(token) : replacement(pair, token);
            for (int i = 0; i < replacement.size(); i++) {
                Token word = replacement.get(i);
                result.add(new Token(word.kind(), word.text(), i == 0 ? glued : word.glued(), token.place()));
            }
            detach = replacement.isEmpty() && !glued;
            at += pair == null || pair.match != Match.WORDS ? 1 : pair.from.size();
            Limit.COPYBOOK_WORDS.check(result.size(), token.place());
        }
        return result;
    }

    private @Nullable Pair firstMatch(List<Token> tokens, int at) {
        for (Pair pair : pairs) {
            String part = pair.from.get(0).text();
            Token token = tokens.get(at);
            boolean matches =
                    switch (pair.match) {
                        case LEADING ->
                            token.kind() == Token.Kind.WORD && token.text().startsWith(part);
                        case TRAILING ->
                            token.kind() == Token.Kind.WORD && token.text().endsWith(part);
                        case WORDS ->
                            at + pair.from.size() <= tokens.size()
                                    && IntStream.range(0, pair.from.size())
                                            .allMatch(i -> pair.from
                                                    .get(i)
                                                    .text()
                                                    .equals(tokens.get(at + i).text()));
                    };
            if (matches) {
                return pair;
            }
        }
        return null;
    }

    private static List<Token> replacement(Pair pair, Token token) {
        if (pair.match == Match.WORDS) {
            return pair.to;
        }
        String part = pair.to.stream().map(Token::text).collect(joining());
        int cut = pair.from.get(0).text().length();
        String word = pair.match == Match.LEADING
                ? part + token.text().substring(cut)
                : token.text().substring(0, token.text().length() - cut) + part;
        return word.isEmpty() ? List.of() : List.of(new Token(Token.Kind.WORD, word, false, token.place()));
    }
}
