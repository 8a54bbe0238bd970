package dev.cobtab.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream with one way to read. It never asks another how much is available, which fails on a pipe. */
abstract class BulkStream extends InputStream {
    /** Reads at least one byte, or returns -1 at the end. */
    abstract int readSome(byte[] bytes, int from, int length) throws IOException;

    @Override
    public final int read(byte[] bytes, int from, int length) throws IOException {
        return length == 0 ? 0 : readSome(bytes, from, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
