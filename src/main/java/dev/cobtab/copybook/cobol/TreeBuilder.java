package dev.cobtab.copybook.cobol;

import dev.cobtab.copybook.Condition;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Nests entries by their level numbers, and links each REDEFINES to the items whose bytes it shares. */
final class TreeBuilder {
    private final Constants constants;
    private final Dialect.Edition edition;

    private final List<TreeNode> records = new ArrayList<>();
    private final Map<String, TreeNode> types = new HashMap<>();
    private final Deque<TreeNode> path = new ArrayDeque<>();
    private int items;

    private TreeBuilder(Constants constants, Dialect.Edition edition) {
        this.constants = constants;
        this.edition = edition;
    }

    /** The records. Entries that come before any 01 make a record named {@code impliedName}. */
    static List<TreeNode> records(
            List<Entry> entries,
            String impliedName,
            Constants constants,
            CopybookOptions.DecimalMark mark,
            Dialect.Edition edition) {
        TreeBuilder builder = new TreeBuilder(constants, edition);
        TreeNode last = null;
        for (Entry entry : entries) {
            if (entry.level == 88) {
                if (last == null) {
                    throw entry.fault("the condition " + entry.name + " follows no item")
                            .help("put it after the item whose values it names")
                            .inputFault();
                }
                last.conditions.add(new Condition(entry.name, constants.settle(entry, mark)));
            } else if (!entry.isConstant()) {
                last = new TreeNode(entry);
                if (entry.level <= 49) {
                    builder.place(last, impliedName);
                } else if (entry.typedef) {
                    builder.types.put(entry.name, last);
                }
            }
        }
        for (TreeNode record : builder.records) {
            builder.finish(record, 0, 0);
        }
        return builder.records;
    }

    private void place(TreeNode node, String impliedName) {
        Entry entry = node.entry;
        while (!path.isEmpty() && path.element().entry.level >= entry.level) {
            path.pop();
        }
        if (entry.typedef) {
            types.put(entry.name, node);
        } else if (entry.level == 1) {
            entry.name = entry.name.equals(Entry.FILLER) && records.isEmpty() ? impliedName : entry.name;
            records.add(node);
        } else {
            if (path.isEmpty()) {
                Entry implied = new Entry(1, entry.place);
                implied.name = impliedName;
                path.push(new TreeNode(implied));
                records.add(path.element());
            }
            path.element().children.add(node);
        }
        path.push(node);
    }

    private void finish(TreeNode node, int depth, int tablesAbove) {
        Limit.ITEMS.check(++items, node.entry.place);
        if (node.entry.typeName != null) {
            instantiate(node, node.entry.typeName, depth);
        }
        Entry entry = node.entry;
        node.occurs = occurs(entry);
        int tables = tablesAbove + (node.occurs == null ? 0 : 1);
        Limit.OCCURS_DEPTH.check(tables, entry.place);
        List<String> sharing = new ArrayList<>();
        for (TreeNode child : node.children) {
            Token target = child.entry.redefines;
            child.redefinition = target != null && !sharing.isEmpty();
            if (target == null) {
                sharing.clear();
            } else if (!sharing.contains(target.text()) && !(sharing.isEmpty() && entry.tokens.isEmpty())) {
                // The first item of a fragment may redefine something in the program that copies it.
                throw target.fault(child.entry.name + " cannot redefine " + target.text())
                        .help(
                                sharing.isEmpty()
                                        ? "put it straight after the item that it redefines, at the same level"
                                        : "the item before it at the same level is " + sharing.get(0))
                        .inputFault();
            }
            sharing.add(child.entry.name);
            if (target != null) {
                sharing.add(target.text());
            }
            finish(child, depth + 1, tables);
        }
    }

    private void instantiate(TreeNode node, Token typeName, int depth) {
        TreeNode type = types.get(typeName.text());
        if (type == null || depth > 100) {
            throw typeName.fault(typeName.text() + " is not a USAGE or a TYPEDEF that can be used here")
                    .help(Words.suggest(
                            typeName.text(),
                            List.of("DISPLAY", "COMP", "COMP-3", "COMP-5", "BINARY", "PACKED-DECIMAL")))
                    .inputFault();
        }
        node.entry = edition.isFormer() ? node.entry.describedInPartBy(type.entry) : node.entry.describedBy(type.entry);
        node.conditions.addAll(type.conditions);
        type.children.forEach(child -> node.children.add(copy(child)));
        if (node.entry.typeName != null) {
            instantiate(node, node.entry.typeName, depth + 1);
        }
    }

    private static TreeNode copy(TreeNode original) {
        TreeNode node = new TreeNode(original.entry);
        node.conditions.addAll(original.conditions);
        original.children.forEach(child -> node.children.add(copy(child)));
        return node;
    }

    private Item.@Nullable Occurs occurs(Entry entry) {
        Token most = entry.occursMax;
        if (most == null) {
            if (entry.dependingOn != null) {
                throw entry.fault(entry.name + " has DEPENDING ON but no OCCURS")
                        .help("add OCCURS with the most rows that it can have")
                        .inputFault();
            }
            return null;
        }
        long max = constants.count(most.text(), most);
        long impliedMin = entry.dependingOn == null ? max : 1;
        long min = entry.occursMin != null ? constants.count(entry.occursMin.text(), entry.occursMin) : impliedMin;
        Limit.RECORD_BYTES.check(max, most.place());
        if (max < 1 || min > max || min < 0) {
            throw most.fault(entry.name + " cannot occur " + min + " to " + max + " times")
                    .help("give a maximum of at least 1 and at least the minimum")
                    .inputFault();
        }
        return new Item.Occurs((int) min, (int) max, entry.dependingOn);
    }
}
