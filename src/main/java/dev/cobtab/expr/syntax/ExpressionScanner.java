package dev.cobtab.expr.syntax;

import dev.cobtab.copybook.Literal;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.PlacedText;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts an expression into tokens. It asks which names exist, because that is what tells A-B from A - B. */
final class ExpressionScanner {
    enum Kind {
        NUMBER,
        TEXT,
        HEX,
        WORD,
        QUOTED_NAME,
        VARIABLE,
        PARAMETER,
        SYMBOL,
        END
    }

    record Lexeme(Kind kind, String text, Place.Source place) {
        boolean is(String word) {
            return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(word);
        }
    }

    private static final Pattern NUMBER =
            Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,3})?(?![\\p{L}\\d_])");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_$][\\p{L}\\d_$.]*+");
    private static final Pattern PARAMETER = Pattern.compile("#[\\p{L}_$][\\p{L}\\d_$.-]*+#");
    private static final Pattern SYMBOL =
            Pattern.compile("<>|><|<=|=<|>=|=>|!=|==|#>|#<|\\*\\*|[-+*/^:=<>#&!(),\\[\\]]");

    private final PlacedText source;
    private final String text;
    private final Predicate<String> isName;
    private final List<Lexeme> found = new ArrayList<>();
    private int at;

    private ExpressionScanner(PlacedText source, Predicate<String> isName) {
        this.source = source;
        this.text = source.text();
        this.isName = isName;
    }

    static List<Lexeme> scan(PlacedText source, Predicate<String> isName) {
        ExpressionScanner scanner = new ExpressionScanner(source, isName);
        while (scanner.at < scanner.text.length()) {
            scanner.next();
            Limit.EXPRESSION_TERMS.check(scanner.found.size(), source.place());
        }
        scanner.add(Kind.END, "the end", scanner.at + 1);
        return scanner.found;
    }

    private void next() {
        char c = text.charAt(at);
        int nameEnd = nameEnd();
        if (Character.isWhitespace(c)) {
            at++;
        } else if (c == '\'' || c == '"') {
            quoted(Kind.TEXT, at, c);
        } else if ((c == 'X' || c == 'x') && (text.startsWith("'", at + 1) || text.startsWith("\"", at + 1))) {
            quoted(Kind.HEX, at + 1, text.charAt(at + 1));
        } else if (c == '[' && expectsOperand()) {
            quoted(Kind.QUOTED_NAME, at, ']');
        } else if (end(NUMBER, at) >= Math.max(nameEnd, at + 1)) {
            add(Kind.NUMBER, text.substring(at, end(NUMBER, at)), end(NUMBER, at));
        } else if (nameEnd > at) {
            add(Kind.WORD, text.substring(at, nameEnd), nameEnd);
        } else if (c == '@' && end(WORD, at + 1) > 0) {
            add(Kind.VARIABLE, text.substring(at + 1, end(WORD, at + 1)), end(WORD, at + 1));
        } else if (end(PARAMETER, at) > 0 && expectsOperand()) {
            add(Kind.PARAMETER, text.substring(at + 1, end(PARAMETER, at) - 1), end(PARAMETER, at));
        } else if (end(SYMBOL, at) > 0) {
            add(Kind.SYMBOL, text.substring(at, end(SYMBOL, at)), end(SYMBOL, at));
        } else {
            throw Diagnostic.of("an expression cannot hold " + c + " here")
                    .at(source.place().within(at, 1))
                    .help("put text in straight quotes, and a name with odd characters in [brackets]")
                    .inputFault();
        }
    }

    private boolean expectsOperand() {
        if (found.isEmpty()) {
            return true;
        }
        Lexeme last = found.get(found.size() - 1);
        return last.kind == Kind.SYMBOL
                ? !last.is(")") && !last.is("]")
                : last.kind == Kind.WORD
                        && (ExpressionParser.isKeyword(last.text) || Operator.comparison(last.text) != null)
                        && !isName.test(last.text);
    }

    private int end(Pattern pattern, int from) {
        Matcher matcher = pattern.matcher(text).region(Math.min(from, text.length()), text.length());
        return matcher.lookingAt() ? matcher.end() : -1;
    }

    /** The longest run of hyphenated words that is a name; failing that, the first word if it is one, or else all. */
    private int nameEnd() {
        int first = end(WORD, at);
        int longest = -1;
        int end = first;
        for (int words = 0; end > 0 && words < 32; words++) {
            String candidate = text.substring(at, end);
            longest = isName.test(candidate) || Literal.figurative(candidate) != null ? end : longest;
            int next = end;
            while (text.startsWith("-", next)) {
                next++;
            }
            if (next == end || end(WORD, next) < 0) {
                break;
            }
            end = end(WORD, next);
        }
        if (longest > 0) {
            return longest;
        }
        boolean mistypedName = first > 0
                && Character.isLetter(text.charAt(at))
                && !ExpressionParser.isKeyword(text.substring(at, first));
        return mistypedName ? end : first;
    }

    private void quoted(Kind kind, int open, char close) {
        StringBuilder content = new StringBuilder();
        for (int i = open + 1; i < text.length(); i++) {
            if (text.charAt(i) == close && (++i == text.length() || text.charAt(i) != close)) {
                if (kind == Kind.HEX
                        && (content.length() % 2 != 0 || !content.chars().allMatch(HexFormat::isHexDigit))) {
                    break;
                }
                add(kind, content.toString(), i);
                return;
            }
            content.append(text.charAt(i));
        }
        throw Diagnostic.of(
                        kind == Kind.HEX
                                ? "this is not a hexadecimal literal"
                                : "this " + text.charAt(open) + " is not closed")
                .at(source.place().within(open, 1))
                .help(kind == Kind.HEX ? "write it like X'C1F0'" : "add the closing " + close)
                .inputFault();
    }

    private void add(Kind kind, String value, int end) {
        found.add(new Lexeme(kind, value, source.place().within(at, end - at)));
        at = end;
    }
}
