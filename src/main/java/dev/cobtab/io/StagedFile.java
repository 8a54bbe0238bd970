package dev.cobtab.io;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** One file that appears whole or not at all. */
public final class StagedFile implements AutoCloseable {
    private static final int HELD_BACK_BYTES = 4 << 20;

    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Path file;
    private final boolean overwrite;
    private final Staging staging;

    /**
     * Refuses at once, before any work is done, a file that may not be replaced.
     *
     * @param role the option that names it
     */
    public StagedFile(String role, Path file, boolean overwrite) {
        this.file = file;
        this.overwrite = overwrite;
        requirePlain();
        Claims.write(role, file);
        staging = new Staging(file);
        try {
            requireReplaceable();
        } catch (CobtabException refused) {
            staging.close();
            throw refused;
        }
    }

    private void requirePlain() {
        // /dev/stdout is a plain file when a shell has sent it to one, and must not be replaced.
        boolean device = file.startsWith("/dev") && (file.getNameCount() == 2 || file.startsWith("/dev/fd"));
        if (device || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw Diagnostic.of(file + " is not a plain file")
                    .help("name a file; for standard output, pass -o -")
                    .inputFault();
        }
    }

    private void requireReplaceable() {
        requirePlain();
        if (!overwrite && file.toFile().length() > 0) {
            throw Diagnostic.of(file + " already exists")
                    .help("choose another name, or pass --overwrite")
                    .inputFault();
        }
    }

    /** Writes a whole file; or standard output, for "-". A name that ends in .gz is compressed. */
    public static void write(String name, boolean overwrite, OutputStream standardOutput, Content content) {
        if (name.equals("-")) {
            try {
                OutputStream out = heldBack(standardOutput);
                content.writeTo(out);
                out.flush();
            } catch (IOException e) {
                throw CobtabException.writing("standard output", e);
            }
            return;
        }
        try (StagedFile staged = new StagedFile("--output", Path.of(name), overwrite)) {
            staged.publish(name.endsWith(".gz") ? compressed(content) : content);
        }
    }

    private static Content compressed(Content content) {
        return file -> {
            try (OutputStream out = new BufferedOutputStream(new GZIPOutputStream(file, 1 << 16))) {
                content.writeTo(out);
            }
        };
    }

    /** A small output waits until the run has succeeded, so that a failure prints none of it. */
    public static OutputStream heldBack(OutputStream standardOutput) {
        Path redirected = redirection(standardOutput);
        if (redirected != null) {
            Claims.write("standard output", redirected);
        }
        return new BufferedOutputStream(standardOutput, HELD_BACK_BYTES);
    }

    /** The file that a shell has sent a stream to, if it is this process's standard output. */
    private static @Nullable Path redirection(OutputStream stream) {
        Path device = Path.of("/dev/stdout");
        try {
            boolean own =
                    stream instanceof FileOutputStream file && file.getFD().equals(FileDescriptor.out);
            return own && Files.isRegularFile(device) ? device.toRealPath() : null;
        } catch (IOException nameless) {
            return null;
        }
    }

    static OutputStream durableStream(Path path) throws IOException {
        FileChannel channel = FileChannel.open(
                path, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE);
        return new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16) {
            @Override
            public void close() throws IOException {
                try (channel) {
                    if (channel.isOpen()) {
                        flush();
                        channel.force(false);
                    }
                }
            }
        };
    }

    /** For content that several threads write. Call {@link #publish()} once it is finished. */
    public ByteTarget newTarget() {
        return ByteTarget.file(staging.path(), file.toString());
    }

    /** For content that may turn out not to be wanted. Call {@link #publish()} if it is. */
    public void write(Content content) {
        try (OutputStream out = durableStream(staging.path())) {
            content.writeTo(out);
        } catch (IOException e) {
            throw CobtabException.writing(file, e);
        }
    }

    public void publish(Content content) {
        write(content);
        publish();
    }

    /** The file is checked again, in case someone made it while the run was going. */
    public void publish() {
        requireReplaceable();
        staging.publish();
    }

    @Override
    public void close() {
        staging.close();
    }
}
