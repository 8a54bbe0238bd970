package dev.cobtab.expr.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The operators that take two operands. */
public enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    JOIN,
    EQUAL,
    NOT_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST;

    static @Nullable Operator comparison(String spelling) {
        return switch (spelling.toUpperCase(Locale.ROOT)) {
            case "=", "==", "EQ" -> EQUAL;
            case "<>", "!=", "#", "><", "NE" -> NOT_EQUAL;
            case "<", "LT" -> LESS;
            case "<=", "=<", "#>", "LE" -> AT_MOST;
            case ">", "GT" -> GREATER;
            case ">=", "=>", "#<", "GE" -> AT_LEAST;
            default -> null;
        };
    }

    public boolean isComparison() {
        return compareTo(EQUAL) >= 0;
    }

    public boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }

    /** The outcomes for which a comparison holds: bit 0 for less, 1 for equal and 2 for greater. */
    public int outcomes() {
        return switch (this) {
            case LESS -> 0b001;
            case EQUAL -> 0b010;
            case AT_MOST -> 0b011;
            case GREATER -> 0b100;
            case NOT_EQUAL -> 0b101;
            default -> 0b110;
        };
    }

    /** The comparison that holds with the operands the other way round. */
    public Operator mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case GREATER -> LESS;
            case AT_MOST -> AT_LEAST;
            case AT_LEAST -> AT_MOST;
            default -> this;
        };
    }
}
