package dev.cobtab.copybook.cobol;

import static java.util.stream.Collectors.joining;

import dev.cobtab.copybook.Condition;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Literal;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values of level-78 and CONSTANT entries, which pictures, OCCURS clauses and conditions may name. */
final class Constants {
    private final Map<String, List<Token>> expressions = new HashMap<>();
    private final Map<String, Long> values = new HashMap<>();
    private final Dialect.Edition edition;
    private int depth;

    Constants(List<Entry> entries, Dialect.Edition edition) {
        this.edition = edition;
        for (Entry entry : entries) {
            if (entry.isConstant()) {
                expressions.put(entry.name, entry.expression);
            }
        }
    }

    /** A whole number, or the name of a constant that is one. */
    long count(String word, Token where) {
        if (word.matches("\\+?\\d{1,12}")) {
            return Long.parseLong(word);
        }
        Long known = values.get(word);
        if (known != null) {
            return known;
        }
        List<Token> expression = expressions.get(word);
        if (expression == null || ++depth > Limit.COPY_DEPTH.most()) {
            throw where.fault(word + " is not a whole number or a level-78 constant that is one")
                    .help(
                            word.startsWith(":")
                                    ? "fill the tag in with --replace " + word + "=VALUE"
                                    : "write the number here, or declare the constant")
                    .inputFault();
        }
        String spaced = expression.stream()
                .map(Token::text)
                .collect(joining(" "))
                .replace("(", " ( ")
                .replace(")", " ) ");
        Limit.EXPRESSION_DEPTH.check(spaced.length() / 4, where.place());
        long value = evaluate(new ArrayDeque<>(List.of(spaced.strip().split(" +"))), expression.get(0));
        depth--;
        values.put(word, value);
        return value;
    }

    /** Micro Focus and GnuCOBOL disagree on precedence, so only what reads the same both ways is worked out. */
    private long evaluate(Deque<String> words, Token where) {
        long value = operand(words, where);
        boolean added = false;
        while (!words.isEmpty() && !words.element().equals(")")) {
            String operator = words.remove();
            long operand = operand(words, where);
            boolean adds = operator.equals("+") || operator.equals("-");
            if (!adds && (added || !(operator.equals("*") || (operator.equals("/") && operand != 0)))) {
                throw where.fault("cannot be sure what this constant comes to")
                        .help("add parentheses, or write its value")
                        .inputFault();
            }
            added |= adds;
            value = switch (operator) {
                case "+" -> value + operand;
                case "-" -> value - operand;
                case "*" -> Decimals.times(value, operand);
                default -> value / operand;
            };
            Limit.RECORD_BYTES.check(value == DecimalVector.WIDE ? Long.MAX_VALUE : Math.abs(value), where.place());
        }
        words.poll();
        return value;
    }

    private long operand(Deque<String> words, Token where) {
        String word = words.isEmpty() ? "nothing" : words.remove();
        return word.equals("(") ? evaluate(words, where) : count(word, where);
    }

    /** The values of a condition, with constants filled in and numbers in one spelling. */
    List<Condition.Range> settle(Entry entry, CopybookOptions.DecimalMark mark) {
        List<Condition.Range> settled = new ArrayList<>();
        for (Condition.Range range : entry.values) {
            Literal to = range.to();
            // With a decimal point, a comma between digits separates two values: 1,2 THRU 5,7.
            List<Literal> before = split(range.from(), entry, mark);
            List<Literal> after = to == null ? List.of() : split(to, entry, mark);
            before.subList(0, before.size() - 1).forEach(value -> settled.add(new Condition.Range(value, null)));
            settled.add(new Condition.Range(before.get(before.size() - 1), after.isEmpty() ? null : after.get(0)));
            after.stream().skip(1).forEach(value -> settled.add(new Condition.Range(value, null)));
        }
        return List.copyOf(settled);
    }

    private List<Literal> split(Literal literal, Entry entry, CopybookOptions.DecimalMark mark) {
        boolean splits = literal.kind() == Literal.Kind.NUMBER && mark == CopybookOptions.DecimalMark.POINT;
        return !splits
                ? List.of(settle(literal, entry))
                : Arrays.stream(literal.text().split(",", -1))
                        .map(number -> settle(new Literal(Literal.Kind.NUMBER, number), entry))
                        .toList();
    }

    private Literal settle(Literal literal, Entry entry) {
        String number = literal.text().replace(',', '.');
        if (literal.kind() != Literal.Kind.NUMBER) {
            return literal;
        }
        if (number.matches("[-+]?\\d{0,38}\\.?\\d{1,38}(E[-+]?\\d{1,2})?")) {
            return new Literal(Literal.Kind.NUMBER, number);
        }
        List<Token> expression = expressions.get(literal.text());
        if (expression != null && expression.get(0).kind() == Token.Kind.LITERAL) {
            return literalOf(expression);
        }
        return new Literal(Literal.Kind.NUMBER, Long.toString(count(literal.text(), entry.tokens.get(1))));
    }

    private Literal literalOf(List<Token> expression) {
        if (edition.isFormer()) {
            return new Literal(Literal.Kind.TEXT, expression.get(0).content());
        }
        TokenCursor in = new TokenCursor(expression);
        Literal literal = Literals.read(in, edition);
        if (!in.atEnd()) {
            throw in.expected("only literals, joined by &");
        }
        return literal;
    }
}
