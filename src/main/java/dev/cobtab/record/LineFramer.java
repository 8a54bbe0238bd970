package dev.cobtab.record;

import dev.cobtab.table.Bytes;

/** Records that end in LF or CR LF; in EBCDIC, NL ends one too. */
final class LineFramer extends Framer {
    private static final int MOST_PADDED_BYTES = 1 << 20;

    private final Framing framing;
    private final long lineFeeds;
    private final long newLines;
    private final boolean measured;

    /** The last line end, as a number. A line is marked where that changes, or its length has to be kept. */
    private int usualEnd;

    LineFramer(Framing framing) {
        this.framing = framing;
        measured = framing.hasMeasuredLines();
        lineFeeds = (framing.ebcdic() ? 0x25 : 0x0A) * Bytes.EACH;
        newLines = (framing.ebcdic() ? 0x15 : 0x0A) * Bytes.EACH;
    }

    @Override
    int headLength(byte[] data, int from, int limit) {
        return !framing.ebcdic() && limit - from >= 3 && (Bytes.load(data, from) & 0xFFFFFF) == 0xBFBBEF ? 3 : 0;
    }

    @Override
    int frame(Chunk chunk, int from, int limit, int most, boolean last) {
        byte[] data = chunk.data();
        chunk.padLines(framing.length(), framing.space());
        int records = Math.min(most, Math.max(1, MOST_PADDED_BYTES / framing.length()));
        int textEnd = last && limit > from && data[limit - 1] == 0x1A ? limit - 1 : limit;
        int at = from;
        while (chunk.count() < records && at < textEnd) {
            int feed = Bytes.indexOf(data, at, textEnd, lineFeeds, newLines);
            if (feed == textEnd && !last) {
                break;
            }
            int next = Math.min(feed + 1, textEnd);
            int end = feed > at && data[feed - 1] == 0x0D ? feed - 1 : feed;
            int ending = next == end ? -1 : (int) (Bytes.load(data, end) & Bytes.lowBytes(next - end));
            if (ending != usualEnd || measured || (end > at && data[end - 1] == framing.space())) {
                chunk.mark(end - at, end, next);
                usualEnd = ending < 0 ? usualEnd : ending;
            }
            chunk.add(at, end);
            at = next;
        }
        return at;
    }

    @Override
    boolean isTail(byte[] data, int from, int limit) {
        return from == limit || (from + 1 == limit && data[from] == 0x1A);
    }
}
