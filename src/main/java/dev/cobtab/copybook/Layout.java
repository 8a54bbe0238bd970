package dev.cobtab.copybook;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.Words;
import java.util.List;

/**
 * A parsed copybook.
 *
 * @param root an unnamed group of level 0, whose children are the 01s; they all start at offset 0
 * @param source the entries in free format, with COPY and REPLACING done; parsing it gives this layout again
 */
public record Layout(Item root, String source) {

    /** The length of the longest record. */
    public int length() {
        return root.size();
    }

    public List<Item> findAll(Name name) {
        return root.tree().stream().filter(name::matches).toList();
    }

    /** The shortest way to name an item, or its first named child if it has no name, that means no other. */
    public String uniqueName(Item item) {
        Item named = item.tree().stream()
                .filter(part -> !part.isFiller())
                .findFirst()
                .orElse(item);
        return findAll(Name.parse(named.name())).size() > 1 ? named.qualifiedName() : named.name();
    }

    /** The one item that the user named at {@code place}. */
    public Item require(Name name, Place place) {
        List<Item> found = findAll(name);
        if (found.isEmpty()) {
            throw unknown(name, place);
        }
        if (found.size() > 1) {
            throw ambiguous(name.toString(), found, place);
        }
        return found.get(0);
    }

    public CobtabException unknown(Name name, Place place) {
        List<String> names = root.tree().stream()
                .filter(item -> !item.isFiller())
                .map(Item::name)
                .distinct()
                .toList();
        return Diagnostic.of("the copybook has no item " + name)
                .at(place)
                .help(Words.suggest(name.parts().get(0), names))
                .inputFault();
    }

    public static CobtabException ambiguous(String name, List<Item> found, Place place) {
        return Diagnostic.of(name + " names " + found.size() + " items")
                .at(place)
                .help("qualify it: "
                        + Words.list(found.stream().map(Item::qualifiedName).toList()))
                .inputFault();
    }
}
