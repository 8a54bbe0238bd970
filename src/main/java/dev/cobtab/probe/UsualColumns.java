package dev.cobtab.probe;

import dev.cobtab.codec.CodePage;
import dev.cobtab.record.Framing;
import java.util.Arrays;

/** The sorts of byte that each column of some fixed records holds. A header or a footer is known by having others. */
public final class UsualColumns {
    private static final int FEWEST_RECORDS = 6;

    /** Records are out of step if they have so many strange bytes each, and so many times fewer when read later. */
    private static final int STRANGE_IN_EACH = 4;

    private static final int CLEAR_FACTOR = 8;

    private final FileSamples samples;
    private final ByteKinds kinds;
    private final int length;
    private final int[] seen;

    /** @param mostRecords how many of the first records show what is usual */
    public UsualColumns(FileSamples samples, Framing framing, CodePage page, int mostRecords) {
        this.samples = samples;
        length = framing.length();
        kinds = ByteKinds.of(page);
        seen = new int[length];
        byte[] bytes = samples.start().bytes();
        int first = (int) framing.skipStart();
        int records = Math.min(mostRecords, (bytes.length - first) / length);
        if (records < FEWEST_RECORDS) {
            Arrays.fill(seen, -1);
        }
        // The first and the last may be what is being looked for.
        for (int at = (records / 6 + 1) * length; at < (records - records / 6 - 1) * length; at++) {
            seen[at % length] |= sort(kinds.at(bytes, first + at));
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

    /** How much later than at their first byte some records start, if only then they are like the usual ones; or 0. */
    public int stepOf(byte[] records) {
        // The last may have been padded, or be a trailer.
        int count = records.length / length - 2;
        int asRead = count < FEWEST_RECORDS ? 0 : strangeBytes(records, 0, count, Integer.MAX_VALUE);
        int best = 0;
        int fewest = asRead / CLEAR_FACTOR;
        for (int by = 1; by < length && asRead >= STRANGE_IN_EACH * count && asRead > 0; by++) {
            int strange = strangeBytes(records, by, count, fewest);
            if (strange < fewest) {
                best = by;
                fewest = strange;
            }
        }
        return best;
    }

    private int strangeBytes(byte[] records, int from, int count, int enough) {
        int strange = 0;
        for (int at = 0; at < count * length && strange < enough; at++) {
            strange += (seen[at % length] & sort(kinds.at(records, from + at))) == 0 ? 1 : 0;
        }
        return strange;
    }
}
