package dev.cobtab.expr;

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
    public interface Binding {
        Node bind(Syntax.Call call, Binder binder);
    }

    /** A function of its arguments' values, which are converted to the types in the signature. */
    static BuiltIn of(String signature, String summary, String example, String result, FunctionCall.Body body) {
        return new BuiltIn(signature, summary, example, result, (call, binder) -> {
            List<Node> operands = new ArrayList<>();
            for (Syntax argument : call.arguments()) {
                String parameter = parameters(signature).get(operands.size());
                Node operand = binder.bind(
                        argument,
                        typeNamed(parameter.substring(0, parameter.indexOf(' ')))
                                .kind());
                if (operand instanceof Constant constant
                        && constant.value instanceof String format
                        && parameter.startsWith("text format")) {
                    operand = Node.constant(ColumnType.text(new DatePattern(format).width()), format);
                }
                operands.add(operand);
            }
            return new FunctionCall(
                    call.name(), typeNamed(signature.substring(signature.lastIndexOf(' ') + 1)), operands, body);
        });
    }

    private static ColumnType typeNamed(String name) {
        return name.equals("raw") ? ColumnType.TEXT : ColumnType.parse(name);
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
