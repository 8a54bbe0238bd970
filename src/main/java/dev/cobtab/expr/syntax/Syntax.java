package dev.cobtab.expr.syntax;

import dev.cobtab.copybook.Literal;
import dev.cobtab.diagnostic.Place;
import java.util.List;

/** An expression as it was written. */
public sealed interface Syntax {
    Place.Source place();

    record Value(Literal literal, Place.Source place) implements Syntax {}

    /** A column, field, variable or parameter: its name, then those that it is OF. */
    record Reference(List<String> parts, Place.Source place) implements Syntax {
        public String name() {
            return parts.get(0);
        }
    }

    /** A name that starts with @, without it. */
    record SystemVariable(String name, Place.Source place) implements Syntax {}

    /** A name between # signs, without them. */
    record Parameter(String name, Place.Source place) implements Syntax {}

    record Call(String name, List<Syntax> arguments, Place.Source place) implements Syntax {}

    record Binary(Operator operator, Syntax left, Syntax right, Place.Source place) implements Syntax {}

    /** All of the terms joined by And, or by Or. */
    record Junction(boolean isAnd, List<Syntax> terms, Place.Source place) implements Syntax {}

    record Not(Syntax operand, Place.Source place) implements Syntax {}

    record If(Syntax condition, Syntax then, Syntax otherwise, Place.Source place) implements Syntax {}

    /** {@code s[start,length]} and its shorter and longer forms. */
    record Slice(Syntax text, List<Syntax> arguments, Place.Source place) implements Syntax {}
}
