package dev.cobtab.mapping.plan;

import dev.cobtab.codec.FieldType;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sets that release 0.1.0 read in all their views, some of which mislead. Only its stored tables are read so. */
final class FormerViews {
    private final FieldSelection selection;

    FormerViews(FieldSelection selection) {
        this.selection = selection;
    }

    /** The items to read as views, or null if the set is ambiguous. Each item given has at least one leaf. */
    @Nullable
    List<Item> of(List<Item> set) {
        if (set.stream().allMatch(item -> selection.of(item).stream().allMatch(selection::isCharacters))) {
            return agree(set) ? set : null;
        }
        // Bytes that are not packed fail as packed, so the PIC X over them says nothing more.
        List<Item> packed = set.stream().filter(item -> !isContainer(item)).toList();
        boolean allPacked = packed.stream()
                .allMatch(item -> selection.of(item).stream()
                        .allMatch(leaf -> leaf.storage() instanceof Storage.Packed storage && storage.signNibble()));
        if (!allPacked || packed.stream().filter(this::hasSeveralFields).count() > 1) {
            return null;
        }
        return set.stream()
                .filter(item -> !isContainer(item)
                        || selection.typeOf(selection.of(item).get(0)) == FieldType.Plain.HEX)
                .toList();
    }

    private boolean isContainer(Item item) {
        return item.occurs() == null
                && (item.children().size() == 1
                        ? isContainer(item.children().get(0))
                        : FieldSelection.isPlainText(item));
    }

    private boolean hasSeveralFields(Item item) {
        return selection.of(item).size() > 1
                || item.tree().stream()
                        .anyMatch(part ->
                                part.occurs() != null && !selection.of(part).isEmpty());
    }

    /** Whether, of the items that have several fields, each only subdivides the one before it. */
    private boolean agree(List<Item> set) {
        List<Item> divided = set.stream().filter(this::hasSeveralFields).toList();
        if (divided.size() < 2) {
            return true;
        }
        List<TreeMap<Integer, Item>> cuts = new ArrayList<>();
        for (Item item : divided) {
            TreeMap<Integer, Item> starts = new TreeMap<>();
            addStarts(item, 0, starts);
            cuts.add(starts);
        }
        cuts.sort(Comparator.comparingInt(Map::size));
        return IntStream.range(1, cuts.size()).allMatch(i -> subdivides(cuts.get(i), cuts.get(i - 1)));
    }

    private void addStarts(Item item, int shift, Map<Integer, Item> starts) {
        for (int at = item.offset(); at < item.end() && !selection.isSkipped(item); at += item.size()) {
            if (selection.isLeaf(item)) {
                starts.merge(at + shift, item, (a, b) -> a.size() <= b.size() ? a : b);
            } else {
                for (Item child : item.children()) {
                    addStarts(child, shift + at - item.offset(), starts);
                }
            }
        }
    }

    private boolean subdivides(Map<Integer, Item> fine, NavigableMap<Integer, Item> coarse) {
        boolean finer = false;
        for (Map.Entry<Integer, Item> part : fine.entrySet()) {
            Map.Entry<Integer, Item> whole = coarse.floorEntry(part.getKey());
            if (whole == null
                    || part.getKey() + part.getValue().size()
                            > whole.getKey() + whole.getValue().size()) {
                return false;
            }
            boolean smaller = part.getValue().size() < whole.getValue().size();
            boolean numbers = !selection.isText(part.getValue()) && !selection.isText(whole.getValue());
            if (!smaller
                    && numbers
                    && !Objects.equals(
                            part.getValue().storage(), whole.getValue().storage())) {
                return false;
            }
            finer |= smaller;
        }
        return finer;
    }
}
