package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.defined;

import dev.cobtab.expr.node.ValueTest;
import java.util.List;

/** The only functions that a null argument does not make null. */
final class NullFunctions {
    private NullFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                new BuiltIn(
                        "IsNull(any x) -> integer",
                        "1 if it is null.",
                        "IsNull(SetNull())",
                        "1",
                        (call, binder) -> new ValueTest(
                                ValueTest.Question.IS_NULL,
                                binder.bind(call.arguments().get(0)))),
                new BuiltIn(
                        "IsNotNull(any x) -> integer",
                        "1 unless it is null.",
                        "IsNotNull('')",
                        "1",
                        (call, binder) -> new ValueTest(
                                ValueTest.Question.IS_NOT_NULL,
                                binder.bind(call.arguments().get(0)))),
                defined(
                        "NullToEmpty(any x) -> text",
                        "Empty text for null.",
                        "'[' : NullToEmpty(SetNull()) : ']'",
                        "[]",
                        "If IsNull(x) Then '' Else x"),
                defined(
                        "NullToZero(number x) -> number",
                        "Zero for null.",
                        "NullToZero(SetNull())",
                        "0",
                        "If IsNull(x + 0) Then 0 Else x + 0"),
                defined(
                        "NullToValue(any x, any instead) -> any",
                        "Another value for null.",
                        "NullToValue(SetNull(), 42)",
                        "42",
                        "If IsNull(x) Then instead Else x"),
                defined(
                        "HandleNull(any x, any instead) -> any",
                        "The same.",
                        "HandleNull(SetNull(), 'none')",
                        "none",
                        "If IsNull(x) Then instead Else x"),
                defined(
                        "MakeNull(any x, any marker) -> any",
                        "Null where x equals the marker.",
                        "IsNull(MakeNull('n/a', 'n/a'))",
                        "1",
                        "If x = marker Then @NULL Else x"),
                defined("SetNull() -> any", "Null.", "IsNull(1 + SetNull())", "1", "@NULL"));
    }
}
