package dev.cobtab.io;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import java.io.IOException;
import java.io.InputStream;

/** The bytes of an input, which must end where it did when the run first saw it. */
final class WholeStream extends BulkStream {
    private final String name;
    private final InputStream in;
    private final long size;
    private final DataFile.Opener source;
    private long position;

    /** @param size -1 if it is not known */
    WholeStream(String name, DataFile.Opener source, long size, long offset) throws IOException {
        this.name = name;
        this.source = source;
        this.size = size;
        position = offset;
        in = offset == 0 ? source.open() : source.openAt(offset);
    }

    static CobtabException changed(String name, String how) {
        return Diagnostic.of(name + " changed while it was being read: " + how)
                .help("run again once nothing is writing it")
                .inputFault();
    }

    @Override
    int readSome(byte[] bytes, int from, int length) throws IOException {
        int read = in.read(bytes, from, length);
        position += Math.max(0, read);
        if (size >= 0 && position > size) {
            throw changed(name, "it has grown from " + Words.count(size, "byte"));
        }
        if (read < 0 && position < size) {
            throw changed(name, "it has shrunk from " + Words.count(size, "byte"));
        }
        if (read < 0) {
            source.requireUnchanged();
        }
        return read;
    }

    @Override
    public long skip(long bytes) throws IOException {
        long skipped = size < 0 ? 0 : in.skip(Math.min(bytes, size - position));
        position += skipped;
        return skipped > 0 ? skipped : super.skip(bytes);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
