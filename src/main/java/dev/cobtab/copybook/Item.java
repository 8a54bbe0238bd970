package dev.cobtab.copybook;

import dev.cobtab.diagnostic.Place;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of the layout tree. Offsets and sizes are those of a record with every table full. */
public final class Item {
    /** An OCCURS clause. */
    public record Occurs(int min, int max, @Nullable Name dependingOn) {}

    private final Entry entry;
    private final @Nullable Storage storage;
    private final @Nullable Occurs occurs;
    private final List<Item> children;
    private final List<Condition> conditions;
    private final int offset;
    private final int size;
    private final boolean redefinition;
    private final String key;
    private @Nullable Item parent;

    Item(TreeNode node) {
        entry = node.entry;
        storage = node.storage;
        occurs = node.occurs;
        conditions = List.copyOf(node.conditions);
        offset = node.offset;
        size = node.size;
        redefinition = node.redefinition;
        key = Schema.fold(entry.name);
        List<Item> below = new ArrayList<>();
        for (TreeNode child : node.children) {
            Item item = new Item(child);
            item.parent = this;
            below.add(item);
        }
        children = List.copyOf(below);
    }

    public int level() {
        return entry.level;
    }

    /** The COBOL name in upper case, or FILLER. */
    public String name() {
        return entry.name;
    }

    /** The name as tables and columns spell it. */
    public String key() {
        return key;
    }

    public boolean isFiller() {
        return entry.name.equals(Entry.FILLER);
    }

    /** Null for a group. */
    public @Nullable Storage storage() {
        return storage;
    }

    public @Nullable Occurs occurs() {
        return occurs;
    }

    /** The counter of this item's own DEPENDING ON phrase. */
    public @Nullable Name dependingOn() {
        return occurs == null ? null : occurs.dependingOn();
    }

    public List<Item> children() {
        return children;
    }

    public List<Condition> conditions() {
        return conditions;
    }

    public @Nullable Item parent() {
        return parent;
    }

    /** Where the first occurrence starts in the record. */
    public int offset() {
        return offset;
    }

    /** The bytes of one occurrence. */
    public int size() {
        return size;
    }

    /** Where the last occurrence ends. */
    public int end() {
        return offset + size * (occurs == null ? 1 : occurs.max());
    }

    /** Whether it shares the bytes of the sibling before it. */
    public boolean isRedefinition() {
        return redefinition;
    }

    public @Nullable Literal value() {
        return entry.values.isEmpty() ? null : entry.values.get(0).from();
    }

    public Place.Source place() {
        return entry.place;
    }

    /** Its PICTURE, USAGE and SIGN clauses, such as {@code PIC S9(7)V99 COMP-3}. */
    public String declaration() {
        return entry.declaration();
    }

    /** This item and all below it, in source order. */
    public List<Item> tree() {
        List<Item> all = new ArrayList<>();
        collect(all);
        return all;
    }

    private void collect(List<Item> all) {
        all.add(this);
        for (Item child : children) {
            child.collect(all);
        }
    }

    /** Whether this is the group itself or lies below it. */
    public boolean isWithin(Item group) {
        return this == group || (parent != null && parent.isWithin(group));
    }

    /** The children in runs that share bytes. An item that shares with none is a run of one. */
    public List<List<Item>> overlays() {
        List<List<Item>> runs = new ArrayList<>();
        for (Item child : children) {
            if (!child.redefinition) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(child);
        }
        return runs;
    }

    /** The name with the groups above it, as in {@code CITY OF HOME OF CUSTOMER}. */
    public String qualifiedName() {
        StringBuilder name = new StringBuilder(name());
        for (Item group = parent; group != null && group.level() > 0; group = group.parent) {
            if (!group.isFiller()) {
                name.append(" OF ").append(group.name());
            }
        }
        return name.toString();
    }

    @Override
    public String toString() {
        return name();
    }
}
