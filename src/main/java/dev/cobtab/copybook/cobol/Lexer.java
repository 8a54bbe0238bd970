package dev.cobtab.copybook.cobol;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts lines of code into COBOL's text words, joining those that a continuation line splits. */
final class Lexer {
    private static final Set<String> LITERAL_PREFIXES = Set.of("X", "Z", "N", "NX", "G", "GX", "U", "UX", "H");
    private static final Pattern LITERAL_OR_COMMENT = Pattern.compile("(['\"]).*?(?:\\1|$)|\\*>.*");

    private final String file;
    private final List<Margins.Line> lines;
    private final List<Token> tokens = new ArrayList<>();
    private int index;
    private String code = "";
    private int at;
    private boolean glued;

    private Lexer(String file, List<Margins.Line> lines) {
        this.file = file;
        this.lines = lines;
    }

    static List<Token> tokens(String file, List<Margins.Line> lines) {
        Lexer lexer = new Lexer(file, lines);
        for (; lexer.index < lines.size(); lexer.index++) {
            lexer.scanLine();
        }
        return lexer.tokens;
    }

    /** The tokens of a piece of text given in an option. */
    static List<Token> tokens(String origin, String text) {
        return tokens(origin, List.of(new Margins.Line(1, text, 0, text, false)));
    }

    /** A line with only the opening quote of each literal, and with no *> comment. */
    static String withoutLiteralsAndComments(String line) {
        return LITERAL_OR_COMMENT.matcher(line).replaceAll("$1");
    }

    static String withoutComment(String line) {
        Matcher found = LITERAL_OR_COMMENT.matcher(line);
        while (found.find()) {
            if (found.group(1) == null) {
                return line.substring(0, found.start());
            }
        }
        return line;
    }

    /** Joins words that touch. Colons and parentheses are words of their own only for REPLACING. */
    static List<Token> glue(List<Token> tokens) {
        List<Token> joined = new ArrayList<>();
        for (int i = 0; i < tokens.size(); ) {
            Token first = tokens.get(i++);
            StringBuilder text = new StringBuilder(first.text());
            while (first.kind() == Token.Kind.WORD
                    && i < tokens.size()
                    && tokens.get(i).glued()
                    && tokens.get(i).kind() == Token.Kind.WORD) {
                text.append(tokens.get(i++).text());
            }
            joined.add(
                    text.length() == first.text().length()
                            ? first
                            : new Token(
                                    first.kind(),
                                    text.toString(),
                                    false,
                                    first.place().within(0, text.length())));
        }
        return joined;
    }

    private void scanLine() {
        code = lines.get(index).code();
        glued = lines.get(index).continuation();
        at = glued ? code.length() - code.stripLeading().length() : 0;
        while (at < code.length() && !code.startsWith("*>", at)) {
            char c = code.charAt(at);
            boolean followsLiteral =
                    !tokens.isEmpty() && tokens.get(tokens.size() - 1).kind() == Token.Kind.LITERAL;
            boolean afterLiteral = glued && followsLiteral;
            if (Character.isWhitespace(c) || ((c == ',' || c == ';') && (afterLiteral || separatorAt(at + 1)))) {
                at++;
                glued = false;
            } else if (c == '.' && (afterLiteral || separatorAt(at + 1))) {
                add(Token.Kind.PERIOD, at + 1);
            } else if (code.startsWith("==", at)) {
                add(Token.Kind.PSEUDO, at + 2);
            } else if (c == '(' || c == ')' || c == ':' || (c == '&' && followsLiteral)) {
                add(Token.Kind.WORD, at + 1);
            } else {
                scanWordOrLiteral();
            }
        }
    }

    private boolean separatorAt(int position) {
        return position >= code.length()
                || Character.isWhitespace(code.charAt(position))
                || code.startsWith("==", position)
                || code.startsWith("*>", position);
    }

    private void scanWordOrLiteral() {
        int end = at;
        while (!separatorAt(end)
                && "():'\"".indexOf(code.charAt(end)) < 0
                && !(".,;".indexOf(code.charAt(end)) >= 0 && separatorAt(end + 1))) {
            end++;
        }
        boolean quoteNext = end < code.length() && (code.charAt(end) == '\'' || code.charAt(end) == '"');
        if (quoteNext
                && (end == at
                        || LITERAL_PREFIXES.contains(code.substring(at, end).toUpperCase(Locale.ROOT)))) {
            scanLiteral(end);
        } else {
            add(Token.Kind.WORD, end);
        }
    }

    private void scanLiteral(int quoteAt) {
        char quote = code.charAt(quoteAt);
        Place.Source place = place(quoteAt + 1);
        StringBuilder text = new StringBuilder(code.substring(at, quoteAt + 1).toUpperCase(Locale.ROOT));
        at = quoteAt + 1;
        while (true) {
            int close = code.indexOf(quote, at);
            if (close < 0 && !continueLiteral(text, quote)) {
                at = code.length();
                push(Token.broken(
                        "this literal is not closed", "close it, or continue it on a line with - in column 7", place));
                return;
            }
            if (close >= 0) {
                boolean doubled = close + 1 < code.length() && code.charAt(close + 1) == quote;
                text.append(code, at, close + (doubled ? 2 : 1));
                at = close + (doubled ? 2 : 1);
                if (!doubled) {
                    push(new Token(Token.Kind.LITERAL, text.toString(), glued, place.within(0, text.length())));
                    return;
                }
            }
        }
    }

    /** An open literal runs through column 72, blanks included, and resumes after a quote on the next line. */
    private boolean continueLiteral(StringBuilder text, char quote) {
        if (index + 1 == lines.size()
                || !lines.get(index + 1).continuation()
                || lines.get(index + 1).code().indexOf(quote) < 0) {
            return false;
        }
        int end = lines.get(index + 1).from()
                + Margins.TEXT_WIDTH
                - 1
                - lines.get(index).from();
        String rest = code.substring(at).stripTrailing();
        text.append(rest).append(" ".repeat(Math.max(0, end - at - rest.length())));
        code = lines.get(++index).code();
        at = code.indexOf(quote) + 1;
        return true;
    }

    private void add(Token.Kind kind, int end) {
        push(new Token(kind, code.substring(at, end).toUpperCase(Locale.ROOT), glued, place(end)));
        at = end;
    }

    private void push(Token token) {
        tokens.add(token);
        glued = true;
        Limit.COPYBOOK_WORDS.check(tokens.size(), token.place());
    }

    private Place.Source place(int end) {
        Margins.Line line = lines.get(index);
        return new Place.Source(file, line.number(), line.from() + at + 1, end - at, line.text());
    }
}
