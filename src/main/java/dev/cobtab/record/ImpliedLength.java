package dev.cobtab.record;

import dev.cobtab.diagnostic.BadValue;

/** Works out where a record ends from its own content, for files that have no headers. */
public interface ImpliedLength {
    ImpliedLength NONE = (data, start, limit) -> {
        throw new BadValue("there is no copybook to give the length");
    };

    /**
     * Where the record that starts at {@code start} ends. A result past {@code limit} asks for more bytes.
     *
     * @throws BadValue if the content does not tell
     */
    int end(byte[] data, int start, int limit);
}
