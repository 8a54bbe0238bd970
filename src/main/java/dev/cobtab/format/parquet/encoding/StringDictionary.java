package dev.cobtab.format.parquet.encoding;

import static dev.cobtab.format.parquet.encoding.NumberDictionary.SLOTS_PER_ENTRY;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import java.util.Arrays;

/**
 * Does for strings of bytes what {@link NumberDictionary} does for numbers. It looks for a key of two words, which for a
 * short string is its bytes and length, and for a long one has a hash of the rest in place of those.
 */
public final class StringDictionary {
    private static final int SHORT = 15;
    /** For each length up to {@link #SHORT}, the masks of the two words. */
    private static final long[] MASKS = new long[2 * SHORT + 2];

    static {
        for (int length = 0; length <= SHORT; length++) {
            MASKS[2 * length] = Bytes.lowBytes(length);
            MASKS[2 * length + 1] = Bytes.lowBytes(Math.max(0, length - 8));
        }
    }

    private final ByteRun text = new ByteRun();
    private int[] starts = new int[4];
    private int[] lengths = new int[starts.length];
    private long[] keys = new long[2 * starts.length];
    private char[] slots = new char[SLOTS_PER_ENTRY * starts.length];
    private int size;

    public int size() {
        return size;
    }

    public Strings entries() {
        return new Strings(text.bytes(), starts, lengths);
    }

    /** The sum of the entries' lengths. */
    public int textBytes() {
        return text.length();
    }

    public StringDictionary emptied() {
        if (size < starts.length / 4) {
            return new StringDictionary();
        }
        Arrays.fill(slots, (char) 0);
        text.setLength(0);
        size = 0;
        return this;
    }

    public long heldBytes() {
        return text.bytes().length
                + (2L * Integer.BYTES + 2 * Long.BYTES + SLOTS_PER_ENTRY * Character.BYTES) * starts.length;
    }

    /**
     * Puts the ids of some strings at {@code at} and after.
     *
     * @param wanted has room for two longs for each string
     */
    public void identify(Strings strings, int from, int to, char[] ids, int at, long[] wanted) {
        makeKeys(strings, from, to, wanted);
        guess(wanted, to - from, ids, at);
        confirm(strings, from, to - from, wanted, ids, at);
    }

    private static void makeKeys(Strings strings, int from, int to, long[] out) {
        byte[] bytes = strings.bytes();
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        for (int i = from, key = 0; i < to; i++, key += 2) {
            int start = starts[i];
            int length = lengths[i];
            int masks = 2 * Math.min(length, SHORT);
            out[key] = Bytes.load(bytes, start) & MASKS[masks];
            long second = (Bytes.load(bytes, start + 8) & MASKS[masks + 1]) | (long) length << 56;
            if (length > SHORT) {
                for (int end = length; end > SHORT; end -= 8) {
                    second = mix(second, Bytes.load(bytes, start + end - 8));
                }
                second |= Long.MIN_VALUE;
            }
            out[key + 1] = second;
        }
    }

    private static long mix(long hash, long word) {
        return (Long.rotateLeft(hash, 29) ^ word) * Bytes.SCATTER;
    }

    private static long hash(long[] keys, int index) {
        return mix(keys[2 * index] * Bytes.SCATTER, keys[2 * index + 1]);
    }

    /** Takes the id in each key's first slot. */
    private void guess(long[] wanted, int count, char[] ids, int at) {
        char[] table = slots;
        int spareBits = Long.numberOfLeadingZeros(table.length - 1);
        for (int i = 0; i < count; i++) {
            ids[at + i] = (char) (table[(int) (hash(wanted, i) >>> spareBits)] - 1);
        }
    }

    private void confirm(Strings strings, int from, int count, long[] wanted, char[] ids, int at) {
        for (int i = 0; i < count; i++) {
            int id = ids[at + i];
            if (id >= size || !isEntry(id, wanted, i, strings, from + i)) {
                ids[at + i] = (char) search(wanted, i, strings, from + i);
            }
        }
    }

    private boolean isEntry(int id, long[] wanted, int key, Strings strings, int row) {
        long second = wanted[2 * key + 1];
        return ((keys[2 * id] ^ wanted[2 * key]) | (keys[2 * id + 1] ^ second)) == 0
                && (second >= 0 || hasBytes(id, strings.bytes(), strings.starts()[row], strings.lengths()[row]));
    }

    private boolean hasBytes(int id, byte[] bytes, int start, int length) {
        return Arrays.equals(text.bytes(), starts[id], starts[id] + lengths[id], bytes, start, start + length);
    }

    /** Returns the string's id, which is the next one if it is new. */
    private int search(long[] wanted, int key, Strings strings, int row) {
        int mask = slots.length - 1;
        int slot = (int) (hash(wanted, key) >>> Long.numberOfLeadingZeros(mask));
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (isEntry(slots[slot] - 1, wanted, key, strings, row)) {
                return slots[slot] - 1;
            }
        }
        slots[slot] = (char) (size + 1);
        keys[2 * size] = wanted[2 * key];
        keys[2 * size + 1] = wanted[2 * key + 1];
        starts[size] = text.length();
        lengths[size] = strings.lengths()[row];
        text.write(strings.bytes(), strings.starts()[row], lengths[size]);
        if (++size == starts.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, 2 * size);
        lengths = Arrays.copyOf(lengths, starts.length);
        keys = Arrays.copyOf(keys, 2 * starts.length);
        slots = new char[SLOTS_PER_ENTRY * starts.length];
        for (int id = 0; id < size; id++) {
            NumberDictionary.place(slots, hash(keys, id), id);
        }
    }
}
