package dev.cobtab.mapping.plan;

import dev.cobtab.codec.Codecs;
import dev.cobtab.codec.FieldType;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides whether the items of a REDEFINES set can all be read at once with no reading silently wrong. */
final class Views {
    /** One occurrence of a field. A group that is read as one value has no storage. */
    private record Cut(int from, int to, @Nullable Storage storage, boolean isNumber) {
        int scale() {
            Storage.Digits digits = Codecs.digitsOf(storage);
            return digits == null ? 0 : digits.scale();
        }

        /** Whole numbers may be parts of each other, as those of a date are. Others must put each digit in one place. */
        boolean contradicts(Cut other) {
            if (!isNumber || !other.isNumber || to <= other.from || other.to <= from) {
                return false;
            }
            return scale() != other.scale() || (scale() != 0 && (from != other.from || to != other.to));
        }

        boolean isNumberEndingInside(Cut other) {
            return isNumber && other.from < to && to < other.to;
        }
    }

    private final FieldSelection selection;

    Views(FieldSelection selection) {
        this.selection = selection;
    }

    /** Whether these are 01s, some of which share their bytes only because every record starts at the same place. */
    static boolean areUnrelatedRecords(List<Item> set) {
        if (set.get(0).level() != 1) {
            return false;
        }
        Set<String> joined = new HashSet<>();
        for (Item record : set) {
            if (!joined.isEmpty() && !joined.contains(record.redefined())) {
                return true;
            }
            joined.add(record.name());
            if (!record.redefined().isEmpty()) {
                joined.add(record.redefined());
            }
        }
        return false;
    }

    /** The items to read as views, or null if the set is ambiguous. Each item given has at least one leaf. */
    @Nullable
    List<Item> of(List<Item> set) {
        if (set.stream().flatMap(item -> selection.of(item).stream()).allMatch(selection::isCharacters)) {
            return charactersAgree(set) ? set : null;
        }
        if (!isOnePackedFieldUnderText(set)) {
            return null;
        }
        // Bytes that are not packed fail as packed, so the PIC X over them says nothing more.
        return set.stream()
                .filter(item -> isPacked(onlyField(item)) || isHex(onlyField(item)))
                .toList();
    }

    private boolean isOnePackedFieldUnderText(List<Item> set) {
        List<Item> fields = set.stream().map(this::onlyField).toList();
        return set.stream().noneMatch(this::hasSeveralFields)
                && fields.stream().filter(Views::isPacked).count() == 1
                && fields.stream().allMatch(field -> isPacked(field) || FieldSelection.isPlainText(field))
                && fields.stream().allMatch(field -> field.size() == set.get(0).size());
    }

    private static boolean isPacked(Item leaf) {
        return leaf.storage() instanceof Storage.Packed packed && packed.signNibble();
    }

    private boolean isHex(Item leaf) {
        return selection.typeOf(leaf) == FieldType.Plain.HEX;
    }

    private Item onlyField(Item item) {
        return selection.of(item).get(0);
    }

    /** FILLER counts, since a header or trailer often names only one of its fields. */
    private boolean hasSeveralFields(Item item) {
        return item.occurs() != null
                || (!selection.isLeaf(item)
                        && (item.children().size() != 1
                                || hasSeveralFields(item.children().get(0))));
    }

    private boolean charactersAgree(List<Item> set) {
        List<Set<Cut>> divided =
                set.stream().filter(this::hasSeveralFields).map(this::cuts).toList();
        if (divided.stream().map(Views::asDeclared).distinct().count() > 1) {
            return false;
        }
        Set<Cut> parts = divided.stream().flatMap(Set::stream).collect(Collectors.toSet());
        List<Cut> wholes = set.stream()
                .filter(item -> !hasSeveralFields(item))
                .flatMap(item -> cuts(item).stream())
                .distinct()
                .toList();
        for (Cut whole : wholes) {
            if (wholes.stream().anyMatch(whole::contradicts)
                    || parts.stream().anyMatch(part -> whole.contradicts(part) || whole.isNumberEndingInside(part))) {
                return false;
            }
        }
        return true;
    }

    /** The cuts and pictures alone, whatever --field makes of them. */
    private static Set<Cut> asDeclared(Set<Cut> cuts) {
        return cuts.stream()
                .map(cut -> new Cut(cut.from, cut.to, cut.storage, false))
                .collect(Collectors.toSet());
    }

    private Set<Cut> cuts(Item item) {
        Set<Cut> cuts = new HashSet<>();
        addCuts(item, 0, cuts);
        return cuts;
    }

    private void addCuts(Item item, int shift, Set<Cut> cuts) {
        for (int at = item.offset(); at < item.end() && !selection.isSkipped(item); at += item.size()) {
            if (selection.isLeaf(item)) {
                cuts.add(new Cut(at + shift, at + shift + item.size(), item.storage(), !selection.isText(item)));
            } else {
                for (Item child : item.children()) {
                    addCuts(child, shift + at - item.offset(), cuts);
                }
            }
        }
    }
}
