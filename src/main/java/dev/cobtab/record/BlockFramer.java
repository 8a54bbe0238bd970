package dev.cobtab.record;

import dev.cobtab.table.Bytes;

/** Blocks of records, each with its descriptor word. The segments of a spanned record are joined where they lie. */
final class BlockFramer extends Framer {
    static final int WHOLE = 0;
    static final int FIRST = 1;
    static final int LAST = 2;
    static final int MIDDLE = 3;

    private final boolean spanned;
    private final boolean includesDescriptor;

    /** The bytes of the current block that have not been framed. */
    private int blockLeft;

    BlockFramer(RecordFormat format) {
        spanned = format != RecordFormat.VB;
        includesDescriptor = format.includesDescriptor();
    }

    static int word(byte[] data, int at) {
        return Integer.reverseBytes((int) Bytes.load(data, at));
    }

    @Override
    int frame(Chunk chunk, int from, int limit, int most, boolean last) {
        int at = from;
        while (chunk.count() < most) {
            int next = scan(chunk, at, limit, false);
            if (next < 0) {
                break;
            }
            at = next;
        }
        return at;
    }

    /** Adds one record and returns its end, or -1 if it is not all here. Joining starts only once it is known to be. */
    private int scan(Chunk chunk, int from, int limit, boolean join) {
        byte[] data = chunk.data();
        int left = blockLeft;
        int at = from;
        int start = -1;
        int end = -1;
        while (true) {
            int descriptors = at;
            if (at + (left == 0 ? 8 : 4) > limit) {
                return -1;
            }
            if (left == 0) {
                left = blockLength(data, at) - 4;
                at += 4;
            }
            int length = word(data, at) >>> 16;
            int code = segmentCode(data, at, length, left, start < 0);
            if (at + length > limit) {
                return -1;
            }
            if (code == WHOLE || join) {
                if (start < 0 ? at > descriptors : join) {
                    chunk.mark(end - start, descriptors, start < 0 ? at : at + 4);
                }
                if (start >= 0) {
                    System.arraycopy(data, at + 4, data, end, length - 4);
                }
            }
            end = start < 0 ? at + length : end + length - 4;
            start = start < 0 ? at + 4 : start;
            at += length;
            left -= length;
            if (code == LAST && !join) {
                return scan(chunk, from, limit, true);
            }
            if (code == WHOLE || code == LAST) {
                chunk.add(includesDescriptor ? withDescriptor(data, start, end) : start, end);
                blockLeft = left;
                return at;
            }
        }
    }

    /** Gives a record the descriptor of its whole length, in place of its first segment's, and returns its start. */
    private static int withDescriptor(byte[] data, int start, int end) {
        if (!LengthHeader.describe(data, start - 4, end)) {
            throw new Broken(
                    start - 4,
                    "this spanned record is too long for one descriptor word",
                    "take the descriptor out of the copybook, and pass --recfm VBS");
        }
        return start - 4;
    }

    private static int blockLength(byte[] data, int at) {
        int length = statedLength(word(data, at));
        if (length < 8) {
            throw new Broken(at, "this is not a block descriptor word", CHECK_FORMAT);
        }
        return length;
    }

    /** The length in a block descriptor word, or 0 if it is none. The top bit marks the extended form. */
    private static int statedLength(int word) {
        if (word < 0) {
            return word & Integer.MAX_VALUE;
        }
        return (word & 0xFFFF) == 0 ? word >>> 16 : 0;
    }

    private int segmentCode(byte[] data, int at, int length, int left, boolean first) {
        int code = data[at + 2];
        if (length < (code == WHOLE ? 4 : 5) || length > left || code < WHOLE || code > MIDDLE || data[at + 3] != 0) {
            throw new Broken(at, "this is not a descriptor word that fits its block", CHECK_FORMAT);
        }
        if (code != WHOLE && !spanned) {
            throw new Broken(at, "this is a segment of a spanned record", "pass --recfm VBS");
        }
        if (first != (code == WHOLE || code == FIRST)) {
            throw new Broken(at, "the segments of a spanned record are out of order", CHECK_FORMAT);
        }
        return code;
    }

    @Override
    boolean isTail(byte[] data, int from, int limit) {
        return from == limit && blockLeft == 0;
    }

    @Override
    int state() {
        return blockLeft;
    }

    @Override
    void resume(int state) {
        blockLeft = state;
    }
}
