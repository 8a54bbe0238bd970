package dev.cobtab.format.text;

import dev.cobtab.table.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds where the cells of a piece lie, if it is a regular grid: every row has as many, and every quote is in its place. */
final class CsvCells {
    private static final long LOW_SEVEN = 0x7F * Bytes.EACH;

    private final byte delimiter;
    private final int cells;

    /** For each row, the position before its first cell, and then that of the separator after each cell. */
    private int[] bounds = {};

    private int count;

    /** The index in {@link #bounds} at which the row in hand starts. */
    private int rowStart;

    private boolean inQuotes;

    /** A byte at this position is the second half of a doubled quote, or of a CRLF. */
    private int paired;

    private boolean hasDoubledQuotes;

    /** For each line end inside quotes, its row. */
    private final List<Integer> brokenRows = new ArrayList<>();

    /** @param delimiter of ASCII */
    CsvCells(char delimiter, int cells) {
        this.delimiter = (byte) delimiter;
        this.cells = cells;
    }

    int[] bounds() {
        return bounds;
    }

    /** How far one row's bounds are from the next one's. */
    int stride() {
        return cells + 1;
    }

    int rows() {
        return rowStart / stride();
    }

    boolean hasDoubledQuotes() {
        return hasDoubledQuotes;
    }

    List<Integer> brokenRows() {
        return brokenRows;
    }

    /** Returns false if the piece is no regular grid. */
    boolean find(CsvPiece piece) {
        byte[] text = piece.bytes;
        int end = piece.end;
        if (text[end - 1] != '\n') {
            text[end++] = '\n';
        }
        Arrays.fill(text, end, end + 64, (byte) ' ');
        reserve(256);
        bounds[0] = CsvPiece.START - 1;
        count = 1;
        rowStart = 0;
        inQuotes = false;
        paired = 0;
        hasDoubledQuotes = false;
        brokenRows.clear();
        for (int from = CsvPiece.START; from < end; from += 4096) {
            // A byte gives two bounds at most.
            reserve(2 * Math.min(4096, end - from) + 128);
            if (!scan(text, from, Math.min(end, from + 4096), end) || count - rowStart > cells) {
                return false;
            }
        }
        return !inQuotes;
    }

    private void reserve(int more) {
        if (bounds.length < count + more) {
            bounds = Arrays.copyOf(bounds, count + count / 2 + more);
        }
    }

    private boolean scan(byte[] text, int from, int to, int end) {
        int[] found = bounds;
        byte separator = delimiter;
        int next = count;
        boolean plain = !inQuotes;
        for (int block = from; block < to; block += 64) {
            long marks = marks(text, block, separator * Bytes.EACH);
            for (marks &= -1L >>> Math.max(0, block + 64 - end); marks != 0; marks &= marks - 1) {
                int at = block + Long.numberOfTrailingZeros(marks);
                if (text[at] == separator && plain) {
                    found[next++] = at;
                } else if (text[at] == '\n' && plain && next - rowStart == cells && at != paired) {
                    found[next] = at;
                    found[next + 1] = at;
                    rowStart = next + 1;
                    next += 2;
                } else {
                    count = next;
                    if (!takeOther(text, at)) {
                        return false;
                    }
                    next = count;
                    plain = !inQuotes;
                }
            }
        }
        count = next;
        return true;
    }

    /** A bit for each of 64 bytes that is the delimiter, a quote or a control character up to CR. */
    private static long marks(byte[] text, int block, long delimiters) {
        long marks = 0;
        for (int shift = 0; shift < 64; shift += 8) {
            long word = Bytes.load(text, block + shift);
            long low = word & LOW_SEVEN;
            // Each sum carries into a byte's high bit unless the byte is one that is looked for, and never beyond it.
            long others = (low ^ delimiters) + LOW_SEVEN
                    & (low ^ '"' * Bytes.EACH) + LOW_SEVEN
                    & low + (0x7F - '\r') * Bytes.EACH;
            // The product gathers the eight high bits in its top byte.
            marks |= ((~(others | word) & Bytes.HIGH_BITS) * 0x0002040810204081L) >>> 56 << shift;
        }
        return marks;
    }

    private boolean takeOther(byte[] text, int at) {
        if (at == paired) {
            return true;
        }
        if (text[at] == '"') {
            return takeQuote(text, at);
        }
        if (text[at] != '\n' && text[at] != '\r') {
            return true;
        }
        int last = text[at] == '\r' && text[at + 1] == '\n' ? at + 1 : at;
        paired = last;
        if (inQuotes) {
            brokenRows.add(rows());
            return true;
        }
        if (count - rowStart != cells) {
            return false;
        }
        bounds[count++] = at;
        rowStart = count;
        bounds[count++] = last;
        return true;
    }

    /** Inside a cell that does not start with one, a quote is only a character. */
    private boolean takeQuote(byte[] text, int at) {
        if (!inQuotes) {
            inQuotes = at == bounds[count - 1] + 1;
            return true;
        }
        byte after = text[at + 1];
        if (after == '"') {
            paired = at + 1;
            hasDoubledQuotes = true;
            return true;
        }
        inQuotes = false;
        return after == delimiter || after == '\n' || after == '\r';
    }
}
