package dev.cobtab.mapping.decode;

import dev.cobtab.codec.DecodeError;
import dev.cobtab.copybook.Item;

/**
 * Something wrong with a record of the current chunk.
 *
 * @param position where the bytes at fault are in the chunk
 */
record ChunkFault(Kind kind, RegionRows rows, int row, Item item, int position, int length, DecodeError error) {
    enum Kind {
        /** One field holds no value, so it could be null instead. */
        VALUE,
        /** The record ends before a field does. */
        SHORT,
        /** The record's very shape is unknown. */
        COUNTER,
        NO_RULE,
        ORPHAN
    }

    int record() {
        return rows.record[row];
    }
}
