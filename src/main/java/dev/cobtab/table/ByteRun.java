package dev.cobtab.table;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing run of bytes that can be written eight at a time past its end. */
public final class ByteRun extends OutputStream {
    private byte[] bytes = new byte[64];
    private int length;

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void setLength(int newLength) {
        length = newLength;
    }

    /** Returns {@link #bytes}, with room for so many more. */
    public byte[] room(int more) {
        if (bytes.length - length - 32 < more) {
            bytes = Arrays.copyOf(bytes, Math.addExact(length + length / 2 + 32, more));
        }
        return bytes;
    }

    public void writeLong(long value) {
        Bytes.store(room(8), length, value);
        length += 8;
    }

    public void writeInt(int value) {
        Bytes.store(room(4), length, value);
        length += 4;
    }

    /** Writes the lowest {@code size} bytes of a value, the highest of them first. */
    public void writeBigEndian(long value, int size) {
        Bytes.store(room(8), length, Long.reverseBytes(value << (64 - 8 * size)));
        length += size;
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
