package dev.cobtab.expr;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.expr.node.Constant;
import dev.cobtab.expr.node.FunctionCall;
import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.syntax.Syntax;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DatePattern;
import java.util.ArrayList;
import java.util.List;

/**
 * One function of the language: what the reference page says of it, and how a call is bound.
 *
 * @param signature such as {@code Left(text s, number n) -> text}; a parameter that ends in ? may be left out
 * @param example a call whose value a test holds to {@code result}; the result is empty if it varies
 */
public record BuiltIn(String signature, String summary, String example, String result, Binding binding) {
    /** Makes the node for a call that has the right number of arguments. */
    interface Binding {
        Node bind(Syntax.Call call, Binder binder);
    }

    /** A function of its arguments' values, which are converted to the types in the signature. */
    static BuiltIn function(String signature, String summary, String example, String result, FunctionCall.Body body) {
        return new BuiltIn(signature, summary, example, result, (call, binder) -> {
            List<Node> operands = new ArrayList<>();
            for (Syntax argument : call.arguments()) {
                String parameter = parameters(signature).get(operands.size());
                ColumnType.Kind kind = typeNamed(parameter.substring(0, parameter.indexOf(' ')))
                        .kind();
                Node operand = binder.bind(argument);
                // A timestamp holds the date or the time that such a function wants.
                boolean holds = operand.type().kind() == ColumnType.Kind.TIMESTAMP
                        && (kind == ColumnType.Kind.DATE || kind == ColumnType.Kind.TIME);
                operand = holds ? operand : binder.as(operand, kind, argument);
                if (operand instanceof Constant constant
                        && constant.value() instanceof String format
                        && parameter.startsWith("text format")) {
                    // A format that is no good is refused now, rather than on every row.
                    operand = Node.constant(ColumnType.TEXT, new DatePattern(format).toString());
                }
                operands.add(operand);
            }
            return new FunctionCall(
                    call.name(), typeNamed(signature.substring(signature.lastIndexOf(' ') + 1)), operands, body);
        });
    }

    /** A function that stands for an expression over its arguments, which {@code definition} calls by their names. */
    static BuiltIn defined(String signature, String summary, String example, String result, String definition) {
        List<String> names = parameters(signature).stream()
                .map(parameter -> parameter.substring(parameter.indexOf(' ') + 1))
                .toList();
        return new BuiltIn(
                signature,
                summary,
                example,
                result,
                (call, binder) -> binder.expand(
                        new Environment.Routine(call.name(), names, new PlacedText(definition, call.place())), call));
    }

    private static ColumnType typeNamed(String name) {
        return name.equals("raw") || name.equals("any") ? ColumnType.TEXT : ColumnType.parse(name);
    }

    private static List<String> parameters(String signature) {
        String inside = signature.substring(signature.indexOf('(') + 1, signature.indexOf(')'));
        return inside.isEmpty() ? List.of() : List.of(inside.split(", ", -1));
    }

    public String name() {
        return signature.substring(0, signature.indexOf('('));
    }

    boolean takes(int arguments) {
        List<String> parameters = parameters(signature);
        return arguments <= parameters.size()
                && (arguments == parameters.size() || parameters.get(arguments).endsWith("?"));
    }
}
