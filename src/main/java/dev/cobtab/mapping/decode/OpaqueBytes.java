package dev.cobtab.mapping.decode;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.mapping.plan.Region;
import java.util.BitSet;
import java.util.List;

/** Finds the bytes that a layout declares as no characters of the code page, so that another page leaves them as they are. */
final class OpaqueBytes {
    private OpaqueBytes() {}

    /** Those of one row, by their offsets in a full record. */
    static BitSet of(Region region) {
        BitSet opaque = new BitSet();
        mark(region.item(), 0, opaque);
        return opaque;
    }

    /** @param shift how far this occurrence lies from the first */
    private static void mark(Item item, int shift, BitSet opaque) {
        Storage storage = item.storage();
        if (storage != null) {
            mark(storage, item.offset() + shift, opaque);
            return;
        }
        // Backwards, since the first item of a set says what its bytes are.
        List<Item> children = item.children();
        for (int i = children.size() - 1; i >= 0; i--) {
            Item child = children.get(i);
            for (int past = 0; child.offset() + past < child.end(); past += child.size()) {
                mark(child, shift + past, opaque);
            }
        }
    }

    private static void mark(Storage storage, int at, BitSet opaque) {
        if (storage instanceof Storage.VaryingText varying) {
            mark(varying.counter(), at, opaque);
            mark(varying.text(), at + varying.counter().length(), opaque);
        } else if (storage instanceof Storage.Text text) {
            opaque.set(at, at + text.length(), text.repertoire() != Storage.Repertoire.PAGE);
        } else {
            opaque.set(at, at + storage.length(), !storage.isCharacters());
        }
    }
}
