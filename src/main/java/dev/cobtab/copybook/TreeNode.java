package dev.cobtab.copybook;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry while the passes are building the tree. {@link Item} is the finished form. */
final class TreeNode {
    final Entry entry;
    final List<TreeNode> children = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();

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
}
