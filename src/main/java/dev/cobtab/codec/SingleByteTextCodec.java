package dev.cobtab.codec;

import dev.cobtab.codec.word.FieldWords;
import dev.cobtab.codec.word.Spellings;
import dev.cobtab.codec.word.TextWords;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** Text in a page of one byte a character. */
final class SingleByteTextCodec extends TextCodec {

    private final Spellings utf8;
    private final boolean hasUnmappedBytes;

    SingleByteTextCodec(int length, CodePage page) {
        super(length, length, page);
        hasUnmappedBytes = page.hasUnmappedBytes();
        utf8 = page.spellings();
    }

    @Override
    public FieldWords words() {
        return new TextWords(length(), utf8);
    }

    @Override
    public void decode(
            byte[] data, int[] starts, int offset, int from, int to, Vector vector, DecodeError.Sink errors) {
        TextVector out = (TextVector) vector;
        out.room(3 * length() * (to - from));
        for (int row = from; row < to; row++) {
            row = length() <= 8
                    ? decodeShort(data, starts, offset, row, to, out)
                    : decodeLong(data, starts, offset, row, to, out);
            if (row < to) {
                decodeOne(data, starts[row] + offset, out, row, errors);
            }
        }
    }

    @Override
    public boolean canFail() {
        return hasUnmappedBytes;
    }

    /** Stops at the first row that has a low-value or a character beyond ASCII, and returns it. */
    private int decodeShort(byte[] data, int[] starts, int offset, int from, int to, TextVector out) {
        byte[] text = out.bytes();
        int[] textStarts = out.starts();
        int[] lengths = out.lengths();
        Spellings spellings = utf8;
        long mask = Bytes.lowBytes(length());
        int used = out.used();
        int row = from;
        for (; row < to; row++) {
            long ascii = spellings.translate(Bytes.load(data, starts[row] + offset));
            if ((ascii & mask & Bytes.HIGH_BITS) != 0) {
                break;
            }
            int length = 8 - (Long.numberOfLeadingZeros((ascii ^ ' ' * Bytes.EACH) & mask) >>> 3);
            Bytes.store(text, used, ascii);
            textStarts[row] = used;
            lengths[row] = length;
            used += length;
        }
        out.setUsed(used);
        return row;
    }

    /** Stops at the first row that may be null or has a byte that is no character, and returns it. */
    private int decodeLong(byte[] data, int[] starts, int offset, int from, int to, TextVector out) {
        byte[] text = out.bytes();
        Spellings spellings = utf8;
        int space = page.space();
        int used = out.used();
        int row = from;
        for (; row < to; row++) {
            int at = starts[row] + offset;
            int end = Bytes.trimmedEnd(data, at, at + length(), space);
            long written = end == at ? used : spellings.write(data, at, end, text, used);
            if (written != (int) written || (end == at && data[at] == 0)) {
                break;
            }
            out.starts()[row] = used;
            out.lengths()[row] = (int) written - used;
            used = (int) written;
        }
        out.setUsed(used);
        return row;
    }

    @Override
    @Nullable
    DecodeError translate(byte[] data, int from, int to, TextVector out, int row) {
        long written = from == to ? out.used() : utf8.write(data, from, to, out.room(3 * (to - from)), out.used());
        if (written == (int) written) {
            out.close(row, (int) written);
            return null;
        }
        int at = from;
        while (page.charOf(data[at]) != CodePage.UNMAPPED) {
            at++;
        }
        return unmappable(at - from, page.name());
    }

    @Override
    public int encodePlain(Vector in, int from, int to, byte[] data, int[] starts, int offset) {
        return page.encoder().encodeRows((TextVector) in, from, to, data, starts, offset, length());
    }

    @Override
    byte[] bytesOf(String text) {
        return page.encode(text);
    }
}
