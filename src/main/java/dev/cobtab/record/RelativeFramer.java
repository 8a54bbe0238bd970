package dev.cobtab.record;

import dev.cobtab.diagnostic.Words;

/** Micro Focus relative files of fixed records. Each slot ends in x'0A', or in x'00' if it is deleted or was never used. */
final class RelativeFramer extends Framer {
    private static final byte RETURN = 0x0D;
    private static final byte LIVE = 0x0A;

    private final int length;

    /** Whether x'0D' comes before that byte, as it does on Windows. */
    private final boolean hasReturn;

    private final int slot;

    RelativeFramer(int length, RecordFormat format) {
        this.length = length;
        hasReturn = format == RecordFormat.RELATIVE;
        slot = length + liveMark(format).length;
    }

    static byte[] liveMark(RecordFormat format) {
        return format == RecordFormat.RELATIVE ? new byte[] {RETURN, LIVE} : new byte[] {LIVE};
    }

    static boolean isDeletedMark(byte[] data, int at) {
        return data[data[at] == RETURN ? at + 1 : at] == 0;
    }

    @Override
    int frame(Chunk chunk, int from, int limit, int most, boolean last) {
        int taken = from;
        int at = from;
        for (; chunk.count() < most && at + slot <= limit; at += slot) {
            if (isLive(chunk.data(), at)) {
                if (at > taken) {
                    chunk.mark(-1, taken, at);
                    deleted += slotsIn(chunk.data(), taken, at);
                }
                chunk.add(at, at + length);
                taken = at + slot;
            }
        }
        // Deleted slots wait for the next record only if they are to be kept with it: there may be any number of them.
        if (chunk.keepsMarks()) {
            return taken;
        }
        deleted += slotsIn(chunk.data(), taken, at);
        return at;
    }

    @Override
    int slotsIn(byte[] data, int from, int to) {
        return (to - from) / slot;
    }

    private boolean isLive(byte[] data, int at) {
        byte mark = data[at + slot - 1];
        // A slot that was never written may be all low-values.
        boolean begun = !hasReturn || data[at + length] == RETURN || (data[at + length] == 0 && mark == 0);
        if (!begun || (mark != LIVE && mark != 0)) {
            throw new Broken(at + length, "this is not the mark at the end of a slot", cutOffHelp());
        }
        return mark == LIVE;
    }

    @Override
    boolean isTail(byte[] data, int from, int limit) {
        return (limit - from) % slot == 0;
    }

    @Override
    String cutOffHelp() {
        return "a slot should have " + Words.count(length, "byte")
                + " and its mark: check that the file is whole and that this is its copybook, or pass --lrecl or --recfm";
    }
}
