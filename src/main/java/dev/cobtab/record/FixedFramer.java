package dev.cobtab.record;

import dev.cobtab.diagnostic.Words;

/** Records of one length, end to end. */
final class FixedFramer extends Framer {
    private final int length;

    FixedFramer(int length) {
        this.length = length;
    }

    @Override
    int frame(Chunk chunk, int from, int limit, int most, boolean last) {
        int records = Math.min(most, (limit - from) / length);
        chunk.addFixed(records, length);
        return from + records * length;
    }

    @Override
    boolean isTail(byte[] data, int from, int limit) {
        // The DOS end-of-file mark.
        return from == limit || (from + 1 == limit && data[from] == 0x1A);
    }

    @Override
    String cutOffHelp() {
        return "the file's size is not a multiple of " + Words.count(length, "byte")
                + ": check that it is whole and that this is its copybook, or pass --lrecl or --recfm";
    }
}
