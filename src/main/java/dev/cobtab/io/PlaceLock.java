package dev.cobtab.io;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cobtab.diagnostic.Quietly;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A locked file that keeps other runs from a place. It goes with its run, and one that a killed run left holds nobody up. */
public final class PlaceLock implements AutoCloseable {
    /** Closing any channel to a file drops this process's lock on it, so its own are never probed. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private PlaceLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Null if another run has it. */
    public static @Nullable PlaceLock tryTake(Path file) throws IOException {
        if (!HELD.add(file)) {
            return null;
        }
        FileChannel channel = null;
        PlaceLock taken = null;
        try {
            channel = open(file);
            // One that is not empty was given up and deleted after it was opened, so a third run could take the name.
            if (channel != null && channel.tryLock() != null && channel.size() == 0) {
                taken = new PlaceLock(file, channel);
            }
            return taken;
        } finally {
            if (taken == null) {
                Quietly.close(channel);
                HELD.remove(file);
            }
        }
    }

    private static @Nullable FileChannel open(Path file) throws IOException {
        try {
            return FileChannel.open(file, CREATE, WRITE);
        } catch (AccessDeniedException denied) {
            if (!Files.exists(file)) {
                throw denied;
            }
        }
        // It is another user's.
        try (FileChannel theirs = FileChannel.open(file, READ)) {
            if (theirs.tryLock(0, Long.MAX_VALUE, true) == null || theirs.size() > 0) {
                return null;
            }
            Files.delete(file);
        }
        return FileChannel.open(file, CREATE, WRITE);
    }

    @Override
    public void close() {
        Quietly.close(() -> {
            Files.delete(file);
            channel.write(ByteBuffer.allocate(1));
        });
        Quietly.close(channel);
        HELD.remove(file);
    }
}
