package dev.cobtab.io;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An input whose first bytes can be looked at before it is read, even if it is a pipe. It is read whole or refused. */
public final class DataFile {
    public static final int SAMPLE_BYTES = 1 << 20;

    private static final String STANDARD_INPUT = "standard input";

    /** Opens the bytes from their start. */
    public interface Opener {
        InputStream open() throws IOException;

        /** Opens them from further on. A store whose streams skip by reading should seek instead. */
        default InputStream openAt(long offset) throws IOException {
            InputStream in = open();
            try {
                in.skipNBytes(offset);
                return in;
            } catch (IOException e) {
                Quietly.close(in);
                throw e;
            }
        }

        /** Throws if it has been written to since the run first saw it, as far as its store can tell. */
        default void requireUnchanged() {}
    }

    private final String name;
    private final Opener opener;
    private final long storedSize;
    private final boolean gzip;
    private final boolean reopens;
    private @Nullable InputStream rest;
    private byte[] start = {};
    private boolean claimed;

    /** @param size the number of bytes, or -1 if that is not known */
    public DataFile(String name, Opener opener, long size, boolean reopens) {
        this.name = name;
        this.opener = opener;
        gzip = name.toLowerCase(Locale.ROOT).endsWith(".gz");
        storedSize = size;
        this.reopens = reopens;
    }

    /** A file, or standard input for "-". */
    public static DataFile of(String name) {
        if (name.equals("-")) {
            return new DataFile(STANDARD_INPUT, LocalInput.ofStandardInput(STANDARD_INPUT), -1, false);
        }
        LocalInput input = LocalInput.of(name);
        return new DataFile(name, input, input.size(), input.reopens());
    }

    public static DataFile of(String name, InputStream stream) {
        return new DataFile(name, () -> stream, -1, false);
    }

    public String name() {
        return name;
    }

    /** What a command line calls it. */
    public String argument() {
        return !reopens && name.equals(STANDARD_INPUT) ? "-" : name;
    }

    /** The number of bytes, or -1 for a pipe or a compressed file. */
    public long size() {
        return gzip ? -1 : storedSize;
    }

    /** Whether it can be read more than once. */
    public boolean reopens() {
        return reopens;
    }

    /** Refuses a second run over a stream, which would find only what the first left. */
    public void claim() {
        if (claimed && !reopens) {
            throw Diagnostic.of(name + " has been read already")
                    .help("open it again, for a new builder")
                    .usageFault();
        }
        claimed = true;
    }

    /** The first megabyte. */
    public byte[] sample() {
        try {
            if (reopens) {
                try (InputStream in = content()) {
                    return readSample(in);
                }
            }
            if (rest == null) {
                rest = content();
                start = readSample(rest);
            }
            return start;
        } catch (IOException e) {
            throw CobtabException.reading(name, e);
        }
    }

    private InputStream content() throws IOException {
        InputStream stored = new WholeStream(name, opener, storedSize, 0);
        return gzip ? new GzipMembers(stored) : stored;
    }

    private byte[] readSample(InputStream in) throws IOException {
        byte[] bytes = new byte[(int) (size() < 0 ? SAMPLE_BYTES : Math.min(size() + 1, SAMPLE_BYTES))];
        int read = in.readNBytes(bytes, 0, bytes.length);
        return read == bytes.length ? bytes : Arrays.copyOf(bytes, read);
    }

    /** Some bytes of a file whose size is known. */
    public byte[] read(long offset, int length) {
        try (InputStream in = new WholeStream(name, opener, storedSize, offset)) {
            return in.readNBytes(length);
        } catch (IOException e) {
            throw CobtabException.reading(name, e);
        }
    }

    public InputStream open() {
        try {
            return rest == null ? content() : new SequenceInputStream(new ByteArrayInputStream(start), rest);
        } catch (IOException e) {
            throw CobtabException.reading(name, e);
        }
    }
}
