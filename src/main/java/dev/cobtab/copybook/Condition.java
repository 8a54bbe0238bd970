package dev.cobtab.copybook;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A level-88 name and the values for which it holds. */
public record Condition(String name, List<Range> values) {
    /** The values from one literal THRU another, or one value if there is no {@code to}. */
    public record Range(Literal from, @Nullable Literal to) {}
}
