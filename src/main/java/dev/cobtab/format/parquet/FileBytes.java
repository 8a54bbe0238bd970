package dev.cobtab.format.parquet;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A range of a file. It leaves the file's own position alone, so that threads can read side by side. */
final class FileBytes extends InputStream {
    private static final int BUFFER = 512;
    /** Java keeps a native buffer as large as each thread's largest read. */
    private static final int LARGEST_READ = 1 << 20;

    private final FileChannel file;
    private final long end;
    private final byte[] buffer = new byte[BUFFER];
    private int at;
    private int filled;
    private long position;

    FileBytes(FileChannel file, long from, long to) {
        this.file = file;
        position = from;
        end = to;
    }

    long position() {
        return position;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] out, int from, int length) throws IOException {
        if (length == 0) {
            return 0;
        } else if (position >= end) {
            return -1;
        }
        int count;
        if (at == filled && length >= BUFFER) {
            count = fetch(out, from, Math.min(length, LARGEST_READ));
        } else {
            if (at == filled) {
                filled = fetch(buffer, 0, BUFFER);
                at = 0;
            }
            count = Math.min(length, filled - at);
            System.arraycopy(buffer, at, out, from, count);
            at += count;
        }
        position += count;
        return count;
    }

    private int fetch(byte[] out, int from, int length) throws IOException {
        int count = file.read(ByteBuffer.wrap(out, from, (int) Math.min(length, end - position)), position);
        if (count < 0) {
            throw new EOFException("it is cut short");
        }
        return count;
    }
}
