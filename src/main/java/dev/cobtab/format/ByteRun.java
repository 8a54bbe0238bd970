package dev.cobtab.format;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing run of bytes that can be written eight at a time past its end. */
final class ByteRun extends OutputStream {
    private byte[] bytes = new byte[64];
    private int length;

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    void setLength(int newLength) {
        length = newLength;
    }

    /** Returns {@link #bytes}, with room for so many more. */
    byte[] room(int more) {
        if (bytes.length - length - 32 < more) {
            bytes = Arrays.copyOf(bytes, Math.addExact(length + length / 2 + 32, more));
        }
        return bytes;
    }

    @Override
    public void write(int b) {
        room(1)[length++] = (byte) b;
    }

    @Override
    public void write(byte[] source, int from, int count) {
        System.arraycopy(source, from, room(count), length, count);
        length += count;
    }

    @Override
    public void write(byte[] source) {
        write(source, 0, source.length);
    }
}
