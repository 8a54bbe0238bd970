package dev.cobtab.codec;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Text that the JDK decodes: UTF-8, UTF-16, and the multi-byte pages of the ASCII family. */
final class CharsetTextCodec extends TextCodec {
    private final Charset charset;
    private final boolean utf16;
    private final boolean utf8;

    /** Which of a UTF-16 character's two bytes is the low one. */
    private final int low;

    CharsetTextCodec(int length, CodePage page, Charset charset) {
        super(isUtf16(charset) ? length / 2 : length, length, page);
        this.charset = charset;
        utf16 = isUtf16(charset);
        low = charset.equals(UTF_16LE) ? 0 : 1;
        utf8 = charset.equals(UTF_8);
    }

    private static boolean isUtf16(Charset charset) {
        return charset.equals(UTF_16BE) || charset.equals(UTF_16LE);
    }

    @Override
    byte[] padding() {
        return " ".getBytes(charset);
    }

    @Override
    int trimmedEnd(byte[] data, int at) {
        // A MOVE SPACES to the group fills the field with the file's own spaces.
        if (Bytes.allAre(data, at, at + length(), page.space())) {
            return at;
        }
        if (!utf16) {
            return Bytes.trimmedEnd(data, at, at + length(), ' ');
        }
        int end = at + length();
        while (end > at && data[end - 1 - low] == 0 && (data[end - 2 + low] & ~' ') == 0) {
            end -= 2;
        }
        return end;
    }

    @Override
    @Nullable
    DecodeError translate(byte[] data, int from, int to, TextVector out, int row) {
        if (utf8 && isPlainAscii(data, from, to)) {
            out.set(row, data, from, to - from);
            return null;
        }
        if (utf16 && to - from >= 2 && data[to - 1] == 0x40 && data[to - 2] == 0x40) {
            return new DecodeError(
                    "UTF-16 text",
                    to - from - 2,
                    "this is a double-byte EBCDIC space",
                    "if PIC N means DBCS here, pass --nsymbol dbcs");
        }
        ByteBuffer bytes = ByteBuffer.wrap(data, from, to - from);
        try {
            out.set(row, charset.newDecoder().decode(bytes).toString().replace('\0', CodePage.NUL_PICTURE));
            return null;
        } catch (CharacterCodingException malformed) {
            return unmappable(Math.min(bytes.position(), to - 1) - from, charset.name());
        }
    }

    private static boolean isPlainAscii(byte[] data, int from, int to) {
        long found = 0;
        for (int at = from; at < to; at += 8) {
            long word = Bytes.load(data, at);
            found |= (word | Bytes.zeroBytes(word)) & Bytes.lowBytes(to - at);
        }
        return (found & Bytes.HIGH_BITS) == 0;
    }

    @Override
    byte[] bytesOf(String text) {
        return CodePage.encode(text, charset, charset.name());
    }
}
