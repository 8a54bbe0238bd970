package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Some whole rows of a CSV file, in what should be UTF-8, with spare bytes on both sides for loops that read by words. */
final class CsvPiece {
    /** Where the rows start in {@link #bytes}. */
    static final int START = 24;

    private static final int SPARE = 80;

    byte[] bytes = new byte[START + SPARE];
    int end = START;

    int length() {
        return end - START;
    }

    /** Makes room for so many bytes in all. */
    void reserve(int length) {
        if (bytes.length < START + length + SPARE) {
            bytes = Arrays.copyOf(bytes, START + length + length / 16 + SPARE);
        }
    }

    /** Becomes a copy of another piece's bytes from a position on. */
    void copy(CsvPiece other, int from) {
        reserve(other.end - from);
        System.arraycopy(other.bytes, from, bytes, START, other.end - from);
        end = START + other.end - from;
    }

    String text() {
        return new String(bytes, START, length(), UTF_8);
    }
}
