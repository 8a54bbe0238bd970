package dev.cobtab.probe;

import dev.cobtab.codec.CodePage;
import java.util.Arrays;

/** The sorts of byte that each column of some fixed records holds. A header or a footer is known by having others. */
public final class UsualColumns {
    private static final int FEWEST_RECORDS = 6;

    private final FileSamples samples;
    private final ByteKinds kinds;
    private final int length;
    private final int[] seen;

    /** @param mostRecords how many of the first records show what is usual */
    public UsualColumns(FileSamples samples, int length, CodePage page, int mostRecords) {
        this.samples = samples;
        this.length = length;
        kinds = ByteKinds.of(page);
        seen = new int[length];
        byte[] bytes = samples.start().bytes();
        int records = Math.min(mostRecords, bytes.length / length);
        if (records < FEWEST_RECORDS) {
            Arrays.fill(seen, -1);
        }
        // The first and the last may be what is being looked for.
        for (int at = (records / 6 + 1) * length; at < (records - records / 6 - 1) * length; at++) {
            seen[at % length] |= sort(kinds.at(bytes, at));
        }
    }

    private static int sort(byte kind) {
        if (ByteKinds.isLetter(kind) || kind == ByteKinds.FOREIGN || kind == ByteKinds.SYMBOL) {
            return 1 << ByteKinds.UPPER;
        }
        return 1 << (kind == ByteKinds.ZERO ? ByteKinds.DIGIT : kind);
    }

    /** Whether a good part of some bytes of the file are of sorts that their columns do not hold. */
    public boolean areStrange(long offset, int count) {
        return areStrange(offset, count, offset);
    }

    /** Whether the file starts with a record like those that start at some later offset, so that no header lies between. */
    public boolean startsLikeRecordAt(int offset) {
        return offset >= length && !areStrange(0, length, offset);
    }

    /** Whether the file's first few bytes, or its whole first record, could be a header. */
    public boolean startsStrangely() {
        return areStrange(0, Math.min(2, length)) || areStrange(0, Math.min(8, length)) || areStrange(0, length);
    }

    private boolean areStrange(long offset, int count, long asIfAt) {
        byte[] bytes = samples.bytes(offset, count);
        int strange = 0;
        int telling = 0;
        for (int at = 0; at < bytes.length; at++) {
            byte kind = kinds.at(bytes, at);
            boolean unseen = (seen[(int) ((asIfAt + at) % length)] & sort(kind)) == 0;
            strange += unseen ? 1 : 0;
            telling += unseen || kind != ByteKinds.SPACE ? 1 : 0;
        }
        return strange > 0 && 5 * strange >= telling;
    }
}
