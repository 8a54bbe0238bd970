package dev.cobtab.migration;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** How many parents lie above each of some files or tables. */
public final class Depths {
    private final Function<String, List<String>> parents;
    private final Map<String, Integer> depths = new LinkedHashMap<>();

    private Depths(Function<String, List<String>> parents) {
        this.parents = parents;
    }

    /** In order of depth, and then as they were met. Of a cycle, the one that is met first lies deepest. */
    public static Map<String, Integer> of(List<String> names, Function<String, List<String>> parents) {
        Depths search = new Depths(parents);
        names.forEach(search::depth);
        Map<String, Integer> ordered = new LinkedHashMap<>();
        search.depths.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(each -> ordered.put(each.getKey(), each.getValue()));
        return ordered;
    }

    private int depth(String name) {
        Integer known = depths.putIfAbsent(name, -1);
        if (known != null) {
            return known;
        }
        int depth = 0;
        for (String parent : parents.apply(name)) {
            depth = Math.max(depth, 1 + depth(parent));
        }
        depths.put(name, depth);
        return depth;
    }
}
