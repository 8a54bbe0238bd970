package dev.cobtab.io;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Quietly;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file or a stream that takes runs of bytes in a claimed order. A file lets threads write theirs side by side. */
public abstract class ByteTarget {
    final String name;

    private ByteTarget(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Returns the position that {@link #write} needs. */
    public abstract long claim(byte[] bytes, int from, int length) throws IOException;

    public abstract void write(byte[] bytes, int from, int length, long position) throws IOException;

    /** For a writer that keeps its own order. */
    public final OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                ByteTarget.this.write(bytes, from, length, claim(bytes, from, length));
            }
        };
    }

    public abstract void finish() throws IOException;

    public abstract void close();

    /** A new file, which messages call by the name that it will have when it is published. */
    static ByteTarget file(Path path, String name) {
        try {
            return new ToFile(FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), name);
        } catch (IOException e) {
            throw CobtabException.writing(name, e);
        }
    }

    /** A stream that its owner flushes and closes. */
    public static ByteTarget stream(OutputStream out, String name) {
        return new ByteTarget(name) {
            @Override
            public long claim(byte[] bytes, int from, int length) throws IOException {
                out.write(bytes, from, length);
                return 0;
            }

            @Override
            public void write(byte[] bytes, int from, int length, long position) {}

            @Override
            public void finish() {}

            @Override
            public void close() {}
        };
    }

    private static final class ToFile extends ByteTarget {
        private final FileChannel channel;
        private long size;

        ToFile(FileChannel channel, String name) {
            super(name);
            this.channel = channel;
        }

        @Override
        public long claim(byte[] bytes, int from, int length) {
            size += length;
            return size - length;
        }

        @Override
        public void write(byte[] bytes, int from, int length, long position) throws IOException {
            for (int done = 0; done < length; ) {
                done += channel.write(
                        ByteBuffer.wrap(bytes, from + done, Math.min(length - done, 1 << 20)), position + done);
            }
        }

        @Override
        public void finish() throws IOException {
            channel.force(false);
            channel.close();
        }

        @Override
        public void close() {
            Quietly.close(channel);
        }
    }
}
