package dev.cobtab.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cobtab.migration.Depths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tables as boxes, each to the right of those that it refers to, with a line for each key.
 *
 * @param lines those of details to their masters, and of references
 */
record TableDiagram(int width, int height, List<Box> boxes, List<Line> lines) {
    /** @param kind a class of the page's style sheet */
    record Edge(String child, String parent, String kind) {}

    record Box(int x, int y, String name, String detail, String title) {}

    record Line(String path, String kind) {}

    /** More would not fit a printed page. */
    private static final int MOST_BOXES = 16;

    private static final int BOX_WIDTH = 200;
    private static final int BOX_HEIGHT = 40;
    private static final int COLUMN = BOX_WIDTH + 70;
    private static final int ROW = BOX_HEIGHT + 12;
    private static final int LANES = 3;
    private static final int MARGIN = 26;
    private static final int MOST_NAME = 24;
    private static final int MOST_DETAIL = 34;

    /** One for each group of linked tables. A group that is too large is cut up, and repeats the tables at its cuts. */
    static List<TableDiagram> of(List<Edge> edges, Map<String, String> details) {
        Map<String, List<Edge>> touching = new HashMap<>();
        edges.forEach(edge -> Stream.of(edge.child, edge.parent)
                .forEach(table -> touching.computeIfAbsent(table, name -> new ArrayList<>())
                        .add(edge)));
        List<TableDiagram> diagrams = new ArrayList<>();
        Set<Edge> seen = new HashSet<>();
        for (Edge first : edges) {
            List<Edge> group = new ArrayList<>();
            if (seen.add(first)) {
                group.add(first);
            }
            for (int i = 0; i < group.size(); i++) {
                Stream.of(group.get(i).parent, group.get(i).child)
                        .flatMap(table -> touching.getOrDefault(table, List.of()).stream())
                        .filter(seen::add)
                        .forEach(group::add);
            }
            cut(group).forEach(part -> diagrams.add(drawn(part, details)));
        }
        return diagrams;
    }

    private static List<List<Edge>> cut(List<Edge> group) {
        List<List<Edge>> parts = new ArrayList<>();
        Set<String> tables = new HashSet<>();
        for (Edge edge : group) {
            tables.addAll(List.of(edge.parent, edge.child));
            if (parts.isEmpty() || tables.size() > MOST_BOXES) {
                parts.add(new ArrayList<>());
                tables = new HashSet<>(List.of(edge.parent, edge.child));
            }
            parts.get(parts.size() - 1).add(edge);
        }
        return parts;
    }

    private static TableDiagram drawn(List<Edge> edges, Map<String, String> details) {
        Map<String, Integer> depths = Depths.of(
                edges.stream().map(Edge::child).toList(),
                table -> edges.stream()
                        .filter(edge -> edge.child.equals(table))
                        .map(Edge::parent)
                        .toList());
        Map<String, Box> boxes = new LinkedHashMap<>();
        Map<Integer, Integer> filled = new HashMap<>();
        for (String table : depths.keySet()) {
            int depth = depths.getOrDefault(table, 0);
            String detail = details.getOrDefault(table, "not loaded");
            boxes.put(
                    table,
                    new Box(
                            2 + depth * COLUMN,
                            2 + (filled.merge(depth, 1, Integer::sum) - 1) * ROW,
                            shortened(table, MOST_NAME),
                            shortened(detail, MOST_DETAIL),
                            table + ": " + detail));
        }
        return new TableDiagram(
                boxes.values().stream().mapToInt(Box::x).max().orElse(0) + BOX_WIDTH + MARGIN,
                boxes.values().stream().mapToInt(Box::y).max().orElse(0) + ROW + MARGIN / 2,
                List.copyOf(boxes.values()),
                edges.stream()
                        .map(edge -> new Line(
                                path(requireNonNull(boxes.get(edge.child)), requireNonNull(boxes.get(edge.parent))),
                                edge.kind))
                        .toList());
    }

    /** From the child to the parent's right edge. One that passes other columns, or goes back, runs between the rows. */
    private static String path(Box child, Box parent) {
        int endX = parent.x + BOX_WIDTH;
        int endY = parent.y + BOX_HEIGHT / 2;
        int startY = child.y + BOX_HEIGHT / 2;
        if (child.equals(parent)) {
            return points("M", endX, endY + 14)
                    + points("C", endX + 24, endY + 14, endX + 24, endY + 4, endX, endY + 4);
        }
        int bend = (COLUMN - BOX_WIDTH) / 2;
        if (child.x - parent.x == COLUMN) {
            return points("M", child.x, startY) + points("C", endX + bend, startY, endX + bend, endY, endX, endY);
        }
        // Lines to parents in different rows keep apart.
        int lane = parent.y / ROW % LANES;
        int startX = child.x + 16 + 10 * lane;
        int gap = child.y + BOX_HEIGHT + 3 + 3 * lane;
        int side = endX + 14 + 5 * lane;
        return points("M", startX, child.y + BOX_HEIGHT) + points("L", startX, gap, side, gap, side, endY, endX, endY);
    }

    private static String points(String command, int... numbers) {
        return command + IntStream.of(numbers).mapToObj(String::valueOf).collect(joining(" "));
    }

    private static String shortened(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most - 1) + "…";
    }
}
