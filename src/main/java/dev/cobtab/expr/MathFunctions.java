package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.function;

import dev.cobtab.expr.node.Arguments;
import dev.cobtab.expr.node.Arithmetic;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;

/** The mathematical functions. Those that can be exact are. Angles are in radians. */
final class MathFunctions {
    private MathFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                function(
                        "Abs(number n) -> number",
                        "Its size.",
                        "Abs(12 - 34)",
                        "22",
                        a -> a.number(0).abs()),
                function(
                        "Fabs(number n) -> number",
                        "The same.",
                        "Fabs(-26.53)",
                        "26.53",
                        a -> a.number(0).abs()),
                function(
                        "Llabs(number n) -> number",
                        "The same.",
                        "Llabs(-26)",
                        "26",
                        a -> a.number(0).abs()),
                BuiltIn.defined("Neg(number n) -> number", "Its negative.", "Neg(123)", "-123", "0 - n"),
                function(
                        "Ceil(number n) -> number",
                        "The least whole number not below it.",
                        "Ceil(2355.66)",
                        "2356",
                        a -> a.number(0).setScale(0, RoundingMode.CEILING)),
                function(
                        "Floor(number n) -> number",
                        "The greatest whole number not above it.",
                        "Floor(203.25)",
                        "203",
                        a -> a.number(0).setScale(0, RoundingMode.FLOOR)),
                function(
                        "Div(number a, number b) -> number",
                        "The whole part of a / b.",
                        "Div(100, 25)",
                        "4",
                        a -> a.number(0).divide(Arithmetic.divisor(a.number(1)), 0, RoundingMode.DOWN)),
                function(
                        "Mod(number a, number b) -> number",
                        "The remainder, with the sign of a.",
                        "Mod(115, 25)",
                        "15",
                        MathFunctions::remainder),
                function(
                        "Max(number a, number b) -> number",
                        "The greater.",
                        "Max(6, 101)",
                        "101",
                        a -> a.number(0).max(a.number(1))),
                function(
                        "Min(number a, number b) -> number",
                        "The lesser.",
                        "Min(6, 101)",
                        "6",
                        a -> a.number(0).min(a.number(1))),
                BuiltIn.defined(
                        "Pwr(number base, number exponent) -> number",
                        "The same as base ^ exponent.",
                        "Pwr(2, 3)",
                        "8",
                        "base ^ exponent"),
                real("Sqrt", "The square root.", "450", "21.2132", StrictMath::sqrt),
                real("Exp", "e to this power.", "4", "54.5982", StrictMath::exp),
                real("Ln", "The natural logarithm.", "6", "1.79176", StrictMath::log),
                real("Log10", "The common logarithm.", "6", "0.778151", StrictMath::log10),
                function(
                        "Ldexp(double x, number exponent) -> double",
                        "x times 2 to a power.",
                        "Ldexp(2, 3)",
                        "16.0",
                        a -> Math.scalb(a.real(0), a.count(1))),
                real("Sin", "The sine.", "0.785398", "0.7071", StrictMath::sin),
                real("Cos", "The cosine.", "0.785398", "0.7071", StrictMath::cos),
                real("Tan", "The tangent.", "0.7853981", "1.00000", StrictMath::tan),
                real("Asin", "The arc sine.", "0.707106781", "0.785398", StrictMath::asin),
                real("Acos", "The arc cosine.", "0.707106781", "0.785398", StrictMath::acos),
                real("Atan", "The arc tangent.", "135", "1.56339", StrictMath::atan),
                function(
                        "Atan2(double y, double x) -> double",
                        "The angle of a point.",
                        "Atan2(10, -10)",
                        "2.35619",
                        a -> StrictMath.atan2(a.real(0), a.real(1))),
                real("Sinh", "The hyperbolic sine.", "2", "3.62686", StrictMath::sinh),
                real("Cosh", "The hyperbolic cosine.", "2", "3.7622", StrictMath::cosh),
                real("Tanh", "The hyperbolic tangent.", "2", "0.964028", StrictMath::tanh),
                function(
                        "Rand() -> integer",
                        "A random number below 2^32, which differs from run to run.",
                        "Rand() < 2 ^ 32",
                        "1",
                        a -> ThreadLocalRandom.current().nextLong(1L << 32)),
                function(
                        "Rnd(number n) -> integer",
                        "A random number from 0 to n - 1.",
                        "Rnd(1)",
                        "0",
                        a -> ThreadLocalRandom.current().nextLong(Math.max(1, a.whole(0)))));
    }

    private static Object remainder(Arguments a) {
        if (a.isLong(0) && a.isLong(1) && a.whole(1) != 0) {
            return a.whole(0) % a.whole(1);
        }
        return a.number(0).remainder(Arithmetic.divisor(a.number(1)));
    }

    private static BuiltIn real(
            String name, String summary, String argument, String result, DoubleUnaryOperator function) {
        return function(
                name + "(double x) -> double",
                summary,
                name + "(" + argument + ")",
                result,
                a -> function.applyAsDouble(a.real(0)));
    }
}
