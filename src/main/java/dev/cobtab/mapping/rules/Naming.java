package dev.cobtab.mapping.rules;

import dev.cobtab.diagnostic.PlacedText;
import java.util.List;

/**
 * What the user says about the keys and names of the tables. It has no bearing on how a field is read.
 *
 * @param primaryKeys [TABLE=]FIELD,...
 * @param names OLD=NEW
 */
public record Naming(List<PlacedText> primaryKeys, boolean keepsGeneratedKeys, List<PlacedText> names) {
    public static final Naming NONE = new Naming(List.of(), false, List.of());

    /** Not even the keys that a layout declares. */
    public static final Naming KEYLESS = keyedBy("none");

    /** What {@code --primary-key} with this value gives, and no other option. */
    public static Naming keyedBy(String fields) {
        return new Naming(List.of(PlacedText.inOption("--primary-key", fields)), false, List.of());
    }

    public boolean isEmpty() {
        return primaryKeys.isEmpty() && names.isEmpty();
    }
}
