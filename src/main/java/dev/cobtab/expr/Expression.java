package dev.cobtab.expr;

import dev.cobtab.diagnostic.Place;

/** The text of an expression, and where its first character stands. */
public record Expression(String text, Place.Source place) {
    /** Text that was given as the value of an option. */
    public static Expression inOption(String option, String value) {
        return new Expression(value, new Place.Source(option, 1, 1, value.length(), value));
    }

    /** The text from {@code offset} on. */
    public Expression from(int offset) {
        return new Expression(text.substring(offset), place.within(offset, text.length() - offset));
    }
}
