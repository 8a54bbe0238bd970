package dev.cobtab.mapping.plan;

import dev.cobtab.copybook.Item;
import dev.cobtab.expr.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records that have a field of an item which rules pick. Besides those of that item, they are those whose type the
 * rules judged by this very field, since it is then their type code wherever it is declared.
 *
 * @param variants a record has the field if it has any of these
 * @param unmet or if it meets no rule of any of these
 */
public record Presence(List<Region> variants, List<Step.Choice> unmet) {
    /**
     * Null if every record has the field.
     *
     * @param declarations the items of one name that lie in the same place
     */
    static @Nullable Presence of(List<Item> declarations, Region root) {
        Presence presence = new Presence(new ArrayList<>(), new ArrayList<>());
        for (Item item : declarations) {
            Region variant = presence.descend(item, root);
            if (variant == null) {
                return null;
            }
            presence.variants.add(variant);
        }
        return presence;
    }

    /** Returns the innermost picked variant around an item, and notes on the way the rules that look at it. */
    private @Nullable Region descend(Item item, Region region) {
        Region picked = null;
        for (Step step : region.steps) {
            if (step instanceof Step.Choice choice && choice.set().stream().anyMatch(item::isWithin)) {
                noteRules(item, choice);
                picked = choice.variants().stream()
                        .filter(variant -> item.isWithin(variant.item))
                        .findFirst()
                        .orElse(null);
            }
        }
        for (Region child : region.children) {
            Region inner = item.isWithin(child.item) ? descend(item, child) : null;
            if (inner != null) {
                return inner;
            }
        }
        return picked;
    }

    private void noteRules(Item item, Step.Choice choice) {
        for (Step.Option option : choice.options()) {
            Syntax condition = option.condition();
            if (condition != null && option.site().reads(condition, item)) {
                variants.add(choice.variants().get(option.variant()));
                unmet.add(choice);
            }
        }
    }
}
