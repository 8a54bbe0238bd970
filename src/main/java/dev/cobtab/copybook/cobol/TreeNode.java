package dev.cobtab.copybook.cobol;

import dev.cobtab.copybook.Condition;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.ItemDefinition;
import dev.cobtab.copybook.Literal;
import dev.cobtab.copybook.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry while the passes are building the tree. {@link Item} is the finished form. */
final class TreeNode {
    /** Replaced once, if it names a type, by an entry that has the type's clauses too. */
    Entry entry;

    final List<TreeNode> children = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();

    @Nullable
    Picture picture;

    @Nullable
    Storage storage;

    Item.@Nullable Occurs occurs;
    boolean redefinition;
    int offset;
    int size;

    TreeNode(Entry entry) {
        this.entry = entry;
    }

    int times() {
        return occurs == null ? 1 : occurs.max();
    }

    Item finish() {
        List<Item> below = new ArrayList<>();
        for (TreeNode child : children) {
            below.add(child.finish());
        }
        Literal value = entry.values.isEmpty() ? null : entry.values.get(0).from();
        return new ItemDefinition(
                        entry.level,
                        entry.name,
                        entry.declaration(),
                        entry.place,
                        storage,
                        occurs,
                        value,
                        List.copyOf(conditions),
                        offset,
                        size,
                        redefinition,
                        entry.redefines == null ? "" : entry.redefines.text())
                .toItem(below);
    }
}
