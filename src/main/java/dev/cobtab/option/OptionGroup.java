package dev.cobtab.option;

import java.util.ArrayList;
import java.util.List;

/** Options that help shows under one heading. */
public record OptionGroup(String heading, List<Option<?>> options) {
    @SafeVarargs
    public static List<Option<?>> join(List<Option<?>>... lists) {
        List<Option<?>> all = new ArrayList<>();
        for (List<Option<?>> list : lists) {
            all.addAll(list);
        }
        return all;
    }
}
