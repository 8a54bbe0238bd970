package dev.cobtab.handover;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What is known of each data set, by its name. */
public final class DataSets {
    /**
     * A data set that has the same records as the first.
     *
     * @param way the copies that lead to it, in words
     */
    public record Reached(String name, List<String> way, List<Fact> facts) {
        public <T extends Fact> Stream<T> all(Class<T> kind) {
            return facts.stream().filter(kind::isInstance).map(kind::cast);
        }
    }

    private static final int MOST_COPIES = 4;

    private final Map<String, Set<Fact>> facts = new LinkedHashMap<>();

    void add(String dataSet, Fact fact) {
        if (!dataSet.isEmpty()) {
            facts.computeIfAbsent(dataSet, name -> new LinkedHashSet<>()).add(fact);
        }
    }

    void copy(String source, String how, String from, String to) {
        if (!from.isEmpty() && !to.isEmpty() && !from.equals(to)) {
            add(from, new Fact.Copy(source, how, to, false));
            add(to, new Fact.Copy(source, how, from, true));
        }
    }

    public Set<String> names() {
        return facts.keySet();
    }

    private Set<Fact> of(String name) {
        return facts.getOrDefault(name, Set.of());
    }

    public boolean isCluster(String name) {
        return of(name).stream().anyMatch(Fact.Key.class::isInstance);
    }

    /** Some data sets, then their copies, and so on. */
    public List<List<Reached>> around(List<String> names) {
        List<List<Reached>> rings = new ArrayList<>();
        Set<String> seen = new HashSet<>(names);
        List<Reached> ring = names.stream()
                .map(name -> new Reached(name, List.of(), List.copyOf(of(name))))
                .toList();
        while (!ring.isEmpty() && rings.size() <= MOST_COPIES) {
            rings.add(ring);
            List<Reached> next = new ArrayList<>();
            for (Reached from : ring) {
                from.all(Fact.Copy.class)
                        .filter(copy -> seen.add(copy.other()))
                        .forEach(copy -> next.add(follow(from, copy)));
            }
            ring = next;
        }
        return rings;
    }

    private Reached follow(Reached from, Fact.Copy copy) {
        List<String> way = new ArrayList<>(from.way);
        way.add(copy.source() + ": " + copy.how() + (copy.fills() ? " from " : " to ") + copy.other());
        List<Fact.Copy> fills = of(copy.other()).stream()
                .filter(Fact.Copy.class::isInstance)
                .map(Fact.Copy.class::cast)
                .filter(Fact.Copy::fills)
                .toList();
        if (isCluster(copy.other())
                || fills.stream().map(Fact.Copy::other).distinct().count() < 2) {
            return new Reached(copy.other(), way, List.copyOf(of(copy.other())));
        }
        // A work file holds one thing in one job and another in the next, or even in the next step.
        boolean isFilledOnce = fills.stream()
                        .filter(fill -> fill.source().equals(copy.source()))
                        .count()
                < 2;
        return new Reached(
                copy.other(),
                way,
                of(copy.other()).stream()
                        .filter(fact -> isFilledOnce && fact.source().equals(copy.source()))
                        .toList());
    }
}
