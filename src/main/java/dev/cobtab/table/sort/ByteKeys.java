package dev.cobtab.table.sort;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import java.util.Arrays;

/** A hash table from byte strings to numbers, with no object for each entry. */
public final class ByteKeys {
    private final ByteRun entries = new ByteRun();

    /** Each slot has half of an entry's hash and one more than its position, or 0. */
    private long[] slots = new long[64];

    private int count;

    public long bytesUsed() {
        return entries.bytes().length + 8L * slots.length;
    }

    public static long hash(byte[] key, int from, int length) {
        long hash = length;
        for (int at = 0; at < length; at += 8) {
            hash = (hash ^ (Bytes.load(key, from + at) & Bytes.lowBytes(length - at))) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return hash * 0xBF58476D1CE4E5B9L;
    }

    /** The number of a key, or -1. */
    public long get(byte[] key, int from, int length) {
        int hash = (int) (hash(key, from, length) >>> 32);
        byte[] bytes = entries.bytes();
        for (int slot = hash & (slots.length - 1); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int at = (int) slots[slot] - 1;
            if ((int) (slots[slot] >>> 32) == hash
                    && Arrays.equals(
                            bytes, at + 12, at + 12 + ValueBytes.intAt(bytes, at + 8), key, from, from + length)) {
                return Bytes.load(bytes, at);
            }
        }
        return -1;
    }

    /** Adds a key that is not there yet. */
    public void put(byte[] key, int from, int length, long number) {
        if (2 * ++count > slots.length) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (long entry : old) {
                if (entry != 0) {
                    insert(entry);
                }
            }
        }
        insert((hash(key, from, length) & 0xFFFFFFFF00000000L) | (entries.length() + 1L));
        entries.writeLong(number);
        entries.writeInt(length);
        entries.write(key, from, length);
    }

    private void insert(long entry) {
        int slot = (int) (entry >>> 32) & (slots.length - 1);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
    }
}
