package dev.cobtab.format.parquet.encoding;

import dev.cobtab.table.ByteRun;
import java.util.Arrays;
import java.util.BitSet;

/** Writes Parquet's RLE encoding, in which runs of one number alternate with runs of packed ones. */
public final class HybridEncoder {
    private static final int SHORTEST_RUN = 24;

    private HybridEncoder() {}

    /** Writes which rows have values, after the length of that. */
    public static void writeLevels(BitSet nulls, int rows, ByteRun out) {
        ByteRun runs = new ByteRun();
        if (nulls.isEmpty() || nulls.nextClearBit(0) == rows) {
            writeRun(nulls.isEmpty() ? 1 : 0, rows, 1, runs);
        } else {
            BitSet present = (BitSet) nulls.clone();
            present.flip(0, rows);
            PackedBits.writeVarint(((rows + 7L) / 8) << 1 | 1, runs);
            runs.write(Arrays.copyOf(present.toByteArray(), (rows + 7) / 8));
        }
        out.writeInt(runs.length());
        out.write(runs.bytes(), 0, runs.length());
    }

    /** Writes places in a dictionary, after their width. The array has room for seven more. */
    public static void writeIds(char[] ids, int count, int width, ByteRun out) {
        out.write(width);
        Arrays.fill(ids, count, count + 7, (char) 0);
        int written = 0;
        for (int run = nextRun(ids, 0, count); run < count; run = nextRun(ids, written, count)) {
            writePacked(ids, written, run, width, out);
            written = endOfRun(ids, run, count);
            writeRun(ids[run], written - run, width, out);
        }
        writePacked(ids, written, count, width, out);
    }

    /** Where the next long run starts, at a multiple of eight from {@code from}; or else {@code to}. */
    private static int nextRun(char[] ids, int from, int to) {
        for (int at = from; at + SHORTEST_RUN <= to; at += 8) {
            int differences =
                    (ids[at] ^ ids[at + 1]) | (ids[at] ^ ids[at + 11]) | (ids[at] ^ ids[at + SHORTEST_RUN - 1]);
            if (differences == 0 && endOfRun(ids, at, at + SHORTEST_RUN) == at + SHORTEST_RUN) {
                return at;
            }
        }
        return to;
    }

    private static int endOfRun(char[] ids, int from, int to) {
        int at = from + 1;
        while (at < to && ids[at] == ids[from]) {
            at++;
        }
        return at;
    }

    private static void writePacked(char[] ids, int from, int to, int width, ByteRun out) {
        if (from < to) {
            PackedBits.writeVarint(((to - from + 7L) / 8) << 1 | 1, out);
            PackedBits.pack(ids, from, to, width, out);
        }
    }

    private static void writeRun(int value, int count, int width, ByteRun out) {
        PackedBits.writeVarint((long) count << 1, out);
        for (int bit = 0; bit < width; bit += 8) {
            out.write(value >>> bit);
        }
    }
}
