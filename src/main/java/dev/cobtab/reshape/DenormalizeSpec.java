package dev.cobtab.reshape;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.table.TypedAs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a denormalize step does.
 *
 * @param group if empty, every column that is neither a key nor a value
 * @param keys one key column, one for each value column, or none
 * @param targets if empty, there is a column for each key that the data has
 */
public record DenormalizeSpec(
        String name,
        List<PlacedText> group,
        List<PlacedText> keys,
        List<PlacedText> values,
        List<Target> targets,
        Aggregate aggregate,
        String separator,
        Order order) {
    /** Whether each group's rows are promised to be together. */
    public enum Order {
        ANY,
        SORTED
    }

    /** A declared column. What is null is as for the step. */
    public record Target(
            PlacedText name,
            String key,
            @Nullable PlacedText field,
            @Nullable TypedAs type,
            @Nullable Aggregate aggregate) {}
}
