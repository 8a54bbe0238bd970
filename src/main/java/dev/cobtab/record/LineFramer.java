package dev.cobtab.record;

import dev.cobtab.table.Bytes;

/** Records that end in LF or CR LF; in EBCDIC, NL ends one too. */
final class LineFramer extends Framer {
    private static final int MOST_PADDED_BYTES = 1 << 20;
    private static final String ESCAPE_HELP = "for a relative file, pass --recfm relative or relative-unix; for lines"
            + " that were written without escapes, pass --dialect gnucobol --binary-sizes 1-8 --sync none";

    private final Framing framing;
    private final long lineFeeds;
    private final long newLines;
    private final boolean measured;
    private final boolean escaped;

    /** The last line end, as a number. A line is marked where that changes, or its length has to be kept. */
    private int usualEnd;

    LineFramer(Framing framing) {
        this.framing = framing;
        measured = framing.hasMeasuredLines();
        escaped = framing.hasEscapedLines();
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
            int plain = escaped ? afterEscapes(data, at, limit, last) : at;
            // The last byte is no end-of-file mark if it is escaped.
            textEnd = Math.max(textEnd, plain);
            int feed = Bytes.indexOf(data, plain, textEnd, lineFeeds, newLines);
            if (feed == textEnd && !last) {
                break;
            }
            int next = Math.min(feed + 1, textEnd);
            int lineEnd = feed > plain && data[feed - 1] == 0x0D ? feed - 1 : feed;
            int ending = next == lineEnd ? -1 : (int) (Bytes.load(data, lineEnd) & Bytes.lowBytes(next - lineEnd));
            int end = escaped ? unescape(chunk, at, lineEnd, plain > at) : lineEnd;
            if (ending != usualEnd || measured || (end > at && data[end - 1] == framing.space())) {
                chunk.mark(end - at, lineEnd, next);
                usualEnd = ending < 0 ? usualEnd : ending;
            }
            chunk.add(at, end);
            at = next;
        }
        return at;
    }

    /** Where the last escaped byte of a line ends, or the line's start if it has none. */
    private int afterEscapes(byte[] data, int from, int limit, boolean last) {
        int plain = from;
        while (true) {
            int at = Bytes.indexOf(data, plain, limit, lineFeeds, 0);
            if (at == limit || data[at] != 0 || (at + 1 == limit && !last)) {
                return plain;
            }
            if (at + 1 == limit || !NullEscapes.isControl(data[at + 1])) {
                throw new Broken(at, "this x'00' escapes no byte below a space", ESCAPE_HELP);
            }
            plain = at + 2;
        }
    }

    private int unescape(Chunk chunk, int from, int to, boolean hasEscapes) {
        byte[] data = chunk.data();
        // A deleted slot has no line feed, so it would swallow the record after it.
        if (to - from > 2 * framing.length() && RelativeFramer.isDeletedMark(data, from + framing.length())) {
            throw new Broken(from + framing.length(), "this looks like the end of a deleted slot", ESCAPE_HELP);
        }
        if (chunk.keepsMarks() && !NullEscapes.areUsual(data, from, to)) {
            chunk.mark(-1, from, measured ? to : framing.endWithoutSpaces(data, from, to));
        }
        return hasEscapes ? NullEscapes.remove(data, from, to) : to;
    }

    @Override
    boolean isTail(byte[] data, int from, int limit) {
        return from == limit || (from + 1 == limit && data[from] == 0x1A);
    }
}
