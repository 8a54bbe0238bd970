package dev.cobtab.mapping.plan;

import dev.cobtab.copybook.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells clashing names apart by the nearest parent names that differ. */
final class Names {
    /** A name, and the item whose groups may qualify it. */
    record Claim(String name, @Nullable Item group) {}

    private Names() {}

    /** Distinct names, in the order of the claims. */
    static List<String> resolve(List<Claim> claims) {
        String[] names = new String[claims.size()];
        @Nullable Item[] groups = new Item[claims.size()];
        Map<String, List<Integer>> byName = new LinkedHashMap<>();
        for (int i = 0; i < names.length; i++) {
            names[i] = claims.get(i).name;
            groups[i] = named(claims.get(i).group);
            byName.computeIfAbsent(names[i], name -> new ArrayList<>()).add(i);
        }
        byName.values().forEach(clash -> qualify(clash, names, groups));
        return distinct(Arrays.asList(names));
    }

    private static void qualify(List<Integer> clash, String[] names, @Nullable Item[] groups) {
        if (clash.size() < 2) {
            return;
        }
        Map<String, List<Integer>> byGroup = new LinkedHashMap<>();
        for (int i : clash) {
            Item group = groups[i];
            byGroup.computeIfAbsent(group == null ? "" : group.key(), name -> new ArrayList<>())
                    .add(i);
            groups[i] = group == null ? null : named(group.parent());
        }
        byGroup.forEach((group, members) -> {
            if (!group.isEmpty()) {
                if (byGroup.size() > 1) {
                    members.forEach(i -> names[i] = group + "_" + names[i]);
                }
                qualify(members, names, groups);
            }
        });
    }

    private static @Nullable Item named(@Nullable Item item) {
        return item == null || !item.isFiller() ? item : named(item.parent());
    }

    /** Numbers the repeats that no parent tells apart. */
    static List<String> distinct(List<String> names) {
        Set<String> all = new HashSet<>(names);
        Map<String, Integer> lastNumber = new HashMap<>();
        List<String> result = new ArrayList<>();
        for (String name : names) {
            String unique = name;
            if (lastNumber.putIfAbsent(name, 1) != null) {
                do {
                    unique = name + "_" + lastNumber.merge(name, 1, Integer::sum);
                } while (!all.add(unique));
            }
            result.add(unique);
        }
        return result;
    }
}
