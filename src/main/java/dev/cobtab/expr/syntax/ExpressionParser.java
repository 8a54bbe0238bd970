package dev.cobtab.expr.syntax;

import dev.cobtab.copybook.Literal;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.expr.syntax.ExpressionScanner.Kind;
import dev.cobtab.expr.syntax.ExpressionScanner.Lexeme;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** DataStage's grammar, loosest first: If, And and Or, Not, comparisons, colon, sums, products, minus, power, slices. */
public final class ExpressionParser {
    private static final Set<String> KEYWORDS = Set.of("IF", "THEN", "ELSE", "AND", "OR", "NOT", "IN");

    private final List<Lexeme> tokens;
    private final Predicate<String> isName;
    private final @Nullable String target;
    private int position;
    private int depth;

    private ExpressionParser(PlacedText source, Predicate<String> isName, @Nullable String target) {
        this.isName = name ->
                isName.test(name) || (target != null && Schema.fold(name).equals(Schema.fold(target)));
        this.target = target;
        tokens = ExpressionScanner.scan(source, this.isName);
    }

    /** @param target the column being derived; a branch may start with its name and = */
    public static Syntax parse(PlacedText source, Predicate<String> isName, @Nullable String target) {
        ExpressionParser parser = new ExpressionParser(source, isName, target);
        Syntax syntax = parser.junction();
        if (parser.peek(0).kind() != Kind.END) {
            throw parser.expected("an operator, or the end");
        }
        return syntax;
    }

    static boolean isKeyword(String word) {
        return KEYWORDS.contains(word.toUpperCase(Locale.ROOT));
    }

    private Syntax junction() {
        int outer = depth;
        deeper();
        Syntax first = negation();
        List<Syntax> terms = new ArrayList<>(List.of(first));
        boolean isAnd = peek(0).is("AND") || peek(0).is("&");
        while (takeConnective(isAnd)) {
            terms.add(negation());
        }
        if (peek(0).is("AND") || peek(0).is("&") || peek(0).is("OR") || peek(0).is("!")) {
            throw Diagnostic.of("And and Or need parentheses when they are mixed")
                    .at(peek(0).place())
                    .note("DataStage reads them from left to right, and COBOL reads And first")
                    .help("write (a Or b) And c, or a Or (b And c)")
                    .inputFault();
        }
        depth = outer;
        return terms.size() == 1 ? first : new Syntax.Junction(isAnd, terms, first.place());
    }

    private boolean takeConnective(boolean isAnd) {
        return isAnd ? take("AND") || take("&") : take("OR") || take("!");
    }

    private Syntax negation() {
        Place.Source place = peek(0).place();
        if (take("NOT")) {
            deeper();
            Syntax operand = negation();
            depth--;
            return new Syntax.Not(operand, place);
        }
        Syntax left = chain(0);
        boolean negated = peek(0).is("NOT") && (peek(1).is("IN") || comparison(peek(1)) != null) && take("NOT");
        Lexeme symbol = peek(0);
        Operator operator = comparison(symbol);
        if (take("IN")) {
            List<Syntax> tests = new ArrayList<>();
            require("(");
            for (Syntax value : list(")")) {
                tests.add(new Syntax.Binary(Operator.EQUAL, left, value, value.place()));
            }
            if (tests.isEmpty()) {
                throw Diagnostic.of("In needs at least one value")
                        .at(symbol.place())
                        .help("write it like KIND In ('A', 'B')")
                        .inputFault();
            }
            left = new Syntax.Junction(false, tests, symbol.place());
        } else if (operator != null) {
            position++;
            left = new Syntax.Binary(operator, left, chain(0), symbol.place());
        }
        return negated ? new Syntax.Not(left, place) : left;
    }

    private static @Nullable Operator comparison(Lexeme token) {
        return token.kind() == Kind.SYMBOL || token.kind() == Kind.WORD ? Operator.comparison(token.text()) : null;
    }

    /** Level 0 joins text, 1 adds and 2 multiplies. */
    private Syntax chain(int level) {
        int outer = depth;
        Syntax left = level == 2 ? signed() : chain(level + 1);
        while (true) {
            Place.Source place = peek(0).place();
            Operator operator =
                    switch (level) {
                        case 0 -> take(":") ? Operator.JOIN : null;
                        case 1 -> takeEither("+", Operator.ADD, "-", Operator.SUBTRACT);
                        default -> takeEither("*", Operator.MULTIPLY, "/", Operator.DIVIDE);
                    };
            if (operator == null) {
                depth = outer;
                return left;
            }
            deeper();
            left = new Syntax.Binary(operator, left, level == 2 ? signed() : chain(level + 1), place);
        }
    }

    private @Nullable Operator takeEither(String symbol, Operator operator, String otherSymbol, Operator other) {
        if (take(symbol)) {
            return operator;
        }
        return take(otherSymbol) ? other : null;
    }

    private Syntax signed() {
        Place.Source place = peek(0).place();
        int outer = depth;
        Syntax result;
        if (peek(0).is("-") || peek(0).is("+")) {
            deeper();
            Operator operator = tokens.get(position++).is("-") ? Operator.SUBTRACT : Operator.ADD;
            result = new Syntax.Binary(
                    operator, new Syntax.Value(new Literal(Literal.Kind.NUMBER, "0"), place), signed(), place);
        } else {
            result = primary();
            while (take("[")) {
                deeper();
                result = new Syntax.Slice(result, list("]"), place);
            }
            if (take("^") || take("**")) {
                deeper();
                result = new Syntax.Binary(Operator.POWER, result, signed(), place);
            }
        }
        depth = outer;
        return result;
    }

    private Syntax primary() {
        Lexeme token = peek(0);
        if (take("(")) {
            Syntax inner = junction();
            require(")");
            return inner;
        }
        if (take("IF")) {
            Syntax condition = junction();
            require("Then");
            Syntax then = branch();
            require("Else");
            return new Syntax.If(condition, then, branch(), token.place());
        }
        if (token.kind() == Kind.SYMBOL
                || token.kind() == Kind.END
                || (token.kind() == Kind.WORD
                        && isKeyword(token.text())
                        && !token.is("NOT")
                        && !isName.test(token.text()))) {
            throw expected("a value");
        }
        position++;
        return switch (token.kind()) {
            case NUMBER -> new Syntax.Value(new Literal(Literal.Kind.NUMBER, token.text()), token.place());
            case TEXT -> new Syntax.Value(new Literal(Literal.Kind.TEXT, token.text()), token.place());
            case HEX ->
                new Syntax.Value(new Literal(Literal.Kind.HEX, token.text().toUpperCase(Locale.ROOT)), token.place());
            case VARIABLE -> new Syntax.SystemVariable(token.text().toUpperCase(Locale.ROOT), token.place());
            case PARAMETER -> new Syntax.Parameter(token.text(), token.place());
            default ->
                token.kind() == Kind.WORD && take("(")
                        ? new Syntax.Call(token.text(), list(")"), token.place())
                        : reference(token);
        };
    }

    private Syntax reference(Lexeme first) {
        List<String> parts = new ArrayList<>(List.of(first.text()));
        while ((peek(0).is("OF") || peek(0).is("IN")) && peek(1).kind() == Kind.WORD) {
            parts.add(peek(1).text());
            position += 2;
        }
        return new Syntax.Reference(parts, first.place());
    }

    private Syntax branch() {
        boolean named = peek(0).kind() == Kind.WORD || peek(0).kind() == Kind.QUOTED_NAME;
        if (target != null && named && Schema.fold(peek(0).text()).equals(Schema.fold(target)) && peek(1).is("=")) {
            position += 2;
        }
        return junction();
    }

    private List<Syntax> list(String close) {
        List<Syntax> items = new ArrayList<>();
        if (!take(close)) {
            do {
                items.add(junction());
            } while (take(","));
            require(close);
        }
        return items;
    }

    private void deeper() {
        Limit.EXPRESSION_DEPTH.check(++depth, peek(0).place());
    }

    private Lexeme peek(int ahead) {
        return tokens.get(Math.min(position + ahead, tokens.size() - 1));
    }

    private boolean take(String word) {
        boolean found = peek(0).is(word);
        position += found ? 1 : 0;
        return found;
    }

    private void require(String word) {
        if (!take(word)) {
            throw expected(word);
        }
    }

    private CobtabException expected(String what) {
        return Diagnostic.of("expected " + what + ", but found " + peek(0).text())
                .at(peek(0).place())
                .help(
                        what.equals("Else")
                                ? "every If needs an Else"
                                : "docs/expressions.md has the grammar; put a name that has spaces in [brackets]")
                .inputFault();
    }
}
