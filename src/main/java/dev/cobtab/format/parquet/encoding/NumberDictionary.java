package dev.cobtab.format.parquet.encoding;

import dev.cobtab.table.Bytes;
import java.util.Arrays;

/** Gives each distinct number the next id. The caller keeps them fewer than 65,535. */
public final class NumberDictionary {
    /** With so few slots taken, a search nearly always ends at the first, as the processor has guessed. */
    static final int SLOTS_PER_ENTRY = 4;

    private long[] entries = new long[4];
    /** An id plus one, or 0 for none. */
    private char[] slots = new char[SLOTS_PER_ENTRY * entries.length];

    private int size;

    public int size() {
        return size;
    }

    public long[] entries() {
        return entries;
    }

    /** An empty dictionary: this one, if it used a good part of its room. */
    public NumberDictionary emptied() {
        if (size < entries.length / 4) {
            return new NumberDictionary();
        }
        Arrays.fill(slots, (char) 0);
        size = 0;
        return this;
    }

    public long heldBytes() {
        return (long) Long.BYTES * entries.length + (long) Character.BYTES * slots.length;
    }

    /** Puts the ids of some numbers at {@code at} and after. */
    public void identify(long[] numbers, int from, int to, char[] ids, int at) {
        guess(numbers, from, to, ids, at - from);
        confirm(numbers, from, to, ids, at - from);
    }

    /** Takes the id in each number's first slot. With no branch between them, the processor waits for many loads at once. */
    private void guess(long[] numbers, int from, int to, char[] ids, int shift) {
        char[] table = slots;
        int spareBits = Long.numberOfLeadingZeros(table.length - 1);
        for (int i = from; i < to; i++) {
            ids[i + shift] = (char) (table[(int) ((numbers[i] * Bytes.SCATTER) >>> spareBits)] - 1);
        }
    }

    private void confirm(long[] numbers, int from, int to, char[] ids, int shift) {
        for (int i = from; i < to; i++) {
            int id = ids[i + shift];
            if (id >= size || entries[id] != numbers[i]) {
                ids[i + shift] = (char) search(numbers[i]);
            }
        }
    }

    /** Returns the number's id, which is the next one if it is new. */
    private int search(long number) {
        int mask = slots.length - 1;
        int slot = (int) ((number * Bytes.SCATTER) >>> Long.numberOfLeadingZeros(mask));
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (entries[slots[slot] - 1] == number) {
                return slots[slot] - 1;
            }
        }
        slots[slot] = (char) (size + 1);
        entries[size] = number;
        if (++size == entries.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        entries = Arrays.copyOf(entries, 2 * size);
        slots = new char[SLOTS_PER_ENTRY * entries.length];
        for (int id = 0; id < size; id++) {
            place(slots, entries[id] * Bytes.SCATTER, id);
        }
    }

    /** Puts an id in the first free slot from the one that the highest bits of its hash name. */
    static void place(char[] slots, long hash, int id) {
        int mask = slots.length - 1;
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        slots[slot] = (char) (id + 1);
    }
}
