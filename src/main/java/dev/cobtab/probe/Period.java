package dev.cobtab.probe;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the length of fixed records with no copybook, from how the kinds of byte repeat. */
public final class Period {
    private static final int LONGEST = 32_760;
    private static final int MOST_EDGES = 1500;

    private Period() {}

    /** The length, or 0 if nothing repeats clearly. */
    public static int of(Sample sample) {
        byte[] kinds = new byte[Math.min(sample.bytes().length, 4 * LONGEST)];
        for (int at = 0; at < kinds.length; at++) {
            kinds[at] = kind(sample.bytes()[at] & 0xFF);
        }
        int longest = Math.min(LONGEST, kinds.length / 2);
        // Where the kind changes is where fields start, which says more than runs of padding do.
        int[] edges = IntStream.range(1, kinds.length - longest)
                .filter(at -> kinds[at] != kinds[at - 1])
                .limit(MOST_EDGES)
                .toArray();
        if (longest < 4 || edges.length < 6) {
            return 0;
        }
        int[] matches = new int[longest + 1];
        for (int length = 3; length <= longest; length++) {
            matches[length] = matches(kinds, edges, length);
        }
        int best = Arrays.stream(matches).max().orElse(0);
        if (best < 0.3 * edges.length
                || best < 2 * Arrays.stream(matches).average().orElse(0)) {
            return 0;
        }
        return IntStream.concat(
                        IntStream.rangeClosed(3, longest)
                                .filter(length -> sample.size() % length == 0 && matches[length] >= 0.75 * best),
                        IntStream.rangeClosed(3, longest).filter(length -> matches[length] >= 0.85 * best))
                .findFirst()
                .orElse(0);
    }

    private static int matches(byte[] kinds, int[] edges, int length) {
        int count = 0;
        for (int at : edges) {
            count += ((kinds[at] ^ kinds[at + length]) | (kinds[at - 1] ^ kinds[at + length - 1])) == 0 ? 1 : 0;
        }
        return count;
    }

    /** Zero, space, digit, letter or other, in either family. */
    private static byte kind(int b) {
        if (b == 0) {
            return 0;
        }
        if (b == 0x40 || b == 0x20) {
            return 1;
        }
        if ((b >> 4 == 0xF || b >> 4 == 3) && (b & 15) < 10) {
            return 2;
        }
        return (byte) ((b & 15) >= 12 && b < 0xA0 ? 3 : 4);
    }
}
