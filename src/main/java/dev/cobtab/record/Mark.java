package dev.cobtab.record;

import java.util.HexFormat;

/**
 * Framing bytes that a writer would not work out for itself, such as a block boundary or an odd line end.
 *
 * @param offset the place in the record's data before which they stood
 */
public record Mark(int offset, String hex) {
    public byte[] bytes() {
        return HexFormat.of().parseHex(hex);
    }
}
