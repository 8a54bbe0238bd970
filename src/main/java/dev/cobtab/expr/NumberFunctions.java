package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.function;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Arguments;
import dev.cobtab.table.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions that change a number's kind or its places. */
final class NumberFunctions {
    private NumberFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                function(
                        "AsDouble(double x) -> double",
                        "The nearest double.",
                        "AsDouble(56 / 4.32)",
                        "12.963",
                        a -> a.real(0)),
                function(
                        "AsFloat(double x) -> double",
                        "The nearest single-precision number.",
                        "AsFloat(56 / 4.32)",
                        "12.963",
                        a -> (double) (float) a.real(0)),
                function(
                        "AsInteger(number n) -> number",
                        "Its whole part.",
                        "AsInteger(56 / 4.32)",
                        "12",
                        a -> a.number(0).setScale(0, RoundingMode.DOWN)),
                function(
                        "Fix(number n, number places?, number truncate?) -> number",
                        "Rounded half up to so many places (4); cut instead if truncate is not 0.",
                        "Fix(37.73629273)",
                        "37.7363",
                        a -> round(
                                a.number(0),
                                a.count(1, 4),
                                a.count(2, 0) == 0 ? RoundingMode.HALF_UP : RoundingMode.DOWN)),
                function(
                        "Round(number n, number places?) -> number",
                        "Rounded half up to so many places (0).",
                        "Round(2.345, 2)",
                        "2.35",
                        a -> round(a.number(0), a.count(1, 0), RoundingMode.HALF_UP)),
                function(
                        "Int32FromDecimal(number n, text rounding?, text fixZero?) -> integer",
                        "A 32-bit whole number.",
                        "Int32FromDecimal(-1.5, 'round_inf')",
                        "-2",
                        a -> a.number(0).setScale(0, rounding(a, 1)).intValueExact()),
                function(
                        "MantissaFromDecimal(number n) -> number",
                        "The digits after the point.",
                        "MantissaFromDecimal(243.7675)",
                        "7675",
                        a -> new BigDecimal(a.number(0)
                                .abs()
                                .remainder(BigDecimal.ONE)
                                .setScale(a.number(0).scale())
                                .unscaledValue())),
                function(
                        "IsStrNum(text s) -> integer",
                        "1 if it spells a number.",
                        "IsStrNum('-1.5')",
                        "1",
                        a -> numberOrNull(a.text(0)) != null));
    }

    static BigDecimal round(BigDecimal number, int places, RoundingMode mode) {
        if (Math.abs(places) > Limit.DIGITS.most()) {
            throw new BadValue(places + " is not a number of places from -38 to 38");
        }
        return number.setScale(places, mode);
    }

    /** DataStage's rounding types, of which trunc_zero is its default. */
    static RoundingMode rounding(Arguments a, int position) {
        return switch (a.text(position, "trunc_zero").toLowerCase(Locale.ROOT)) {
            case "ceil" -> RoundingMode.CEILING;
            case "floor" -> RoundingMode.FLOOR;
            case "round_inf" -> RoundingMode.HALF_UP;
            case "trunc_zero" -> RoundingMode.DOWN;
            default ->
                throw new BadValue(Words.quote(a.text(position)) + " is not ceil, floor, round_inf or trunc_zero");
        };
    }

    static @Nullable BigDecimal numberOrNull(String text) {
        try {
            return Decimals.parse(text);
        } catch (BadValue notANumber) {
            return null;
        }
    }
}
