package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.function;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Arguments;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** The functions on bits, which take whole numbers from 0 to 2^64 - 1. */
final class LogicalFunctions {
    private LogicalFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                function(
                        "BitAnd(number a, number b) -> number",
                        "The bits in both.",
                        "BitAnd(352, 400)",
                        "256",
                        a -> new BigDecimal(bits(a, 0).and(bits(a, 1)))),
                function(
                        "BitOr(number a, number b) -> number",
                        "The bits in either.",
                        "BitOr(352, 400)",
                        "496",
                        a -> new BigDecimal(bits(a, 0).or(bits(a, 1)))),
                function(
                        "BitXOr(number a, number b) -> number",
                        "The bits in only one.",
                        "BitXOr(352, 400)",
                        "240",
                        a -> new BigDecimal(bits(a, 0).xor(bits(a, 1)))),
                function(
                        "BitCompress(text digits) -> number",
                        "The number that binary digits spell.",
                        "BitCompress('0101100000')",
                        "352",
                        a -> new BigDecimal(digits(a.text(0), "[01]{1,64}", 2))),
                function(
                        "BitExpand(number n) -> text",
                        "Its binary digits.",
                        "BitExpand(352)",
                        "101100000",
                        a -> bits(a, 0).toString(2)),
                BuiltIn.defined(
                        "Not(any condition) -> integer",
                        "1 for zero or empty text, and otherwise 0.",
                        "Not(5 - 5)",
                        "1",
                        "Not condition"),
                function(
                        "SetBit(number n, text positions, number state) -> number",
                        "Sets or clears the listed bits; 1 is the lowest.",
                        "SetBit(356, '2,4,8', 1)",
                        "494",
                        LogicalFunctions::setBits));
    }

    static BigInteger bits(Arguments a, int position) {
        BigInteger value = a.number(position).toBigInteger();
        if (value.signum() < 0 || value.bitLength() > 64 || new BigDecimal(value).compareTo(a.number(position)) != 0) {
            throw new BadValue(a.text(position) + " is not a whole number from 0 to 2^64 - 1");
        }
        return value;
    }

    static BigInteger digits(String text, String form, int radix) {
        if (!text.strip().matches(form)) {
            throw new BadValue(Words.quote(text) + " is not a fitting number in base " + radix);
        }
        return new BigInteger(text.strip(), radix);
    }

    private static BigDecimal setBits(Arguments a) {
        BigInteger value = bits(a, 0);
        for (String position : a.text(1).split(",", -1)) {
            int bit = digits(position, "[1-9]|[1-5]\\d|6[0-4]", 10).intValue() - 1;
            value = a.whole(2) == 0 ? value.clearBit(bit) : value.setBit(bit);
        }
        return new BigDecimal(value);
    }
}
