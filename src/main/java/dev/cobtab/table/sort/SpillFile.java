package dev.cobtab.table.sort;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.table.ByteRun;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Numbered entries in a temporary file, written once and then read once. The file goes even if the run is killed. */
public final class SpillFile implements AutoCloseable {
    private static final int BUFFER = 1 << 15;

    private final int buffer;
    private final FileChannel channel;
    private final DataOutputStream out;
    private @Nullable DataInputStream in;
    private long unread;
    private int length;

    final ByteRun entry = new ByteRun();
    long number;

    public SpillFile() {
        this(BUFFER);
    }

    /** @param buffer a size in bytes, for callers that have many such files open */
    public SpillFile(int buffer) {
        this.buffer = Math.min(buffer, BUFFER);
        try {
            channel = FileChannel.open(
                    Files.createTempFile("cobtab-", ".spill"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), this.buffer));
    }

    public long number() {
        return number;
    }

    public ByteRun entry() {
        return entry;
    }

    private static CobtabException failure(IOException cause) {
        return CobtabException.writing(
                "a temporary file in " + System.getProperty("java.io.tmpdir") + " (set TMPDIR to move it)", cause);
    }

    public void add(long entryNumber, byte[] bytes, int from, int length) {
        try {
            out.writeLong(entryNumber);
            out.writeInt(length);
            out.write(bytes, from, length);
            unread++;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Reads the next into {@link #entry} and {@link #number}, or returns false. */
    public boolean next() {
        boolean more = nextNumber();
        if (more) {
            readEntry(entry);
        }
        return more;
    }

    /** Reads only the next one's {@link #number}, or returns false. {@link #readEntry} has to follow. */
    boolean nextNumber() {
        try {
            if (in == null) {
                out.flush();
                in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel.position(0)), buffer));
            }
            if (unread-- <= 0) {
                close();
                return false;
            }
            number = in.readLong();
            length = in.readInt();
            return true;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void readEntry(ByteRun into) {
        try {
            into.setLength(0);
            requireNonNull(in).readFully(into.room(length), 0, length);
            into.setLength(length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        Quietly.close(channel);
    }
}
