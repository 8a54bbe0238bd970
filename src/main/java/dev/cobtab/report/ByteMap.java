package dev.cobtab.report;

import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.plan.TableModel;
import java.util.ArrayList;
import java.util.List;

/** The record as strips of boxes: one for the record, one for each overlay, and one for an occurrence of each table. */
final class ByteMap {
    record Box(String name, String place, String detail, String kind, int width) {}

    record Strip(String title, String role, int depth, List<Box> boxes) {}

    private final LayoutReport layout;
    private final List<Strip> strips = new ArrayList<>();

    private ByteMap(LayoutReport layout) {
        this.layout = layout;
    }

    static List<Strip> of(TableModel model) {
        ByteMap map = new ByteMap(new LayoutReport(model));
        model.layout().root().children().forEach(record -> map.strip(record, "record", 0));
        return map.strips;
    }

    private void strip(Item item, String role, int depth) {
        List<Box> boxes = new ArrayList<>();
        strips.add(new Strip(
                item.name(),
                (role + " " + LayoutReport.clauses(item)).strip() + ", " + Words.count(item.size(), "byte")
                        + " from offset " + item.offset(),
                Math.min(depth, 6),
                boxes));
        content(item, boxes, depth);
    }

    private void content(Item item, List<Box> boxes, int depth) {
        if (item.storage() != null) {
            boxes.add(box(item, item.isFiller() ? "filler" : LayoutReport.storage(item), item.size()));
            return;
        }
        for (List<Item> set : item.overlays()) {
            Item first = set.get(0);
            if (set.size() == 1 && first.occurs() == null) {
                content(first, boxes, depth);
            } else {
                boxes.add(box(
                        first,
                        set.size() > 1 ? "overlay" : "table",
                        set.stream().mapToInt(Item::end).max().orElseThrow() - first.offset()));
                set.forEach(inner -> strip(inner, set.size() > 1 ? "overlay" : "table", depth + 1));
            }
        }
    }

    private Box box(Item item, String kind, int bytes) {
        return new Box(
                item.name(),
                item.offset() + " +" + bytes,
                (LayoutReport.clauses(item) + " " + layout.columnOf(item)).strip(),
                kind.split(" ", -1)[0],
                Math.min(bytes, 80) * 7);
    }
}
