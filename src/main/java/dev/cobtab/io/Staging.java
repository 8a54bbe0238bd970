package dev.cobtab.io;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A hidden place beside a file or folder, in which its new content is built and from which it is renamed into place. It
 * is removed on failure and on Ctrl-C. Only one run at a time has one for a target, and it clears what a killed run left.
 */
final class Staging implements AutoCloseable {
    private static final String MARK = ".cobtab-";
    private static final String LOCK = "lock";
    private static final String NEW = "new";
    private static final String OLD = "old";

    private final Path target;
    private final Path home;
    private final Thread onShutdown = new Thread(this::discard);
    private @Nullable PlaceLock lock;
    private boolean discarded;

    Staging(Path given) {
        try {
            // The content goes where a symbolic link points, and the link stays.
            target = RealPaths.of(given);
            Files.createDirectories(target.resolveSibling(""));
            home = target.resolveSibling(prefix(target)
                    + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            Runtime.getRuntime().addShutdownHook(onShutdown);
            if (!begin()) {
                close();
                throw Diagnostic.of("another run is writing " + given)
                        .help("wait for it to end, or choose another name")
                        .systemFault(null);
            }
        } catch (IOException e) {
            Quietly.close(this);
            throw CobtabException.writing(given, e);
        }
    }

    private synchronized boolean begin() throws IOException {
        requireRunning();
        lock = PlaceLock.tryTake(target.resolveSibling(prefix(target) + LOCK));
        if (lock == null) {
            return false;
        }
        clearLeftovers(target);
        Permissions.createPrivateFolder(home);
        return true;
    }

    private void requireRunning() throws IOException {
        if (discarded) {
            throw new IOException("the run was stopped");
        }
    }

    private static String prefix(Path target) {
        String name = String.valueOf(target.getFileName());
        return "." + (name.length() > 60 ? name.substring(0, 50) + Integer.toHexString(name.hashCode()) : name) + MARK;
    }

    private static void clearLeftovers(Path target) {
        String[] names = target.resolveSibling("").toFile().list();
        if (names == null) {
            return;
        }
        for (String name : names) {
            if (name.startsWith(prefix(target))
                    && name.substring(prefix(target).length()).matches("[0-9a-f]+")) {
                // Another user's may not be ours to clear.
                Quietly.close(() -> remove(target.resolveSibling(name), target));
            }
        }
    }

    /** If the run stopped between its two renames, the earlier output goes back first. */
    private static void remove(Path home, Path target) throws IOException {
        if (Files.exists(home.resolve(OLD)) && Files.exists(home.resolve(NEW)) && !Files.exists(target)) {
            Files.move(home.resolve(OLD), target, StandardCopyOption.ATOMIC_MOVE);
        }
        delete(home);
    }

    static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            // It may have taken the mode of a folder that was read-only.
            path.toFile().setWritable(true);
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    delete(entry);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    /** The real path of what is being replaced. */
    Path target() {
        return target;
    }

    /** Where to build the new file or folder. */
    Path path() {
        return home.resolve(NEW);
    }

    /** A place for working files, which go when this does. */
    Path scratch(String name) {
        return home.resolve("scratch-" + name);
    }

    synchronized void publish() {
        try {
            requireRunning();
            if (Files.exists(target)) {
                Permissions.carryOver(target, path());
            }
            if (Files.isDirectory(target)) {
                Files.move(target, home.resolve(OLD), StandardCopyOption.ATOMIC_MOVE);
            }
            if (Files.isDirectory(path())) {
                syncNames(path());
            }
            Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
            syncName();
        } catch (IOException e) {
            throw CobtabException.writing(target, e);
        }
    }

    /** Lets the target's name outlast a power cut, as its content does. */
    void syncName() {
        syncNames(requireNonNull(target.toAbsolutePath().getParent()));
    }

    private static void syncNames(Path folder) {
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        } catch (IOException notHere) {
            // Windows cannot open a folder, nor can a user who may only write to it.
        }
    }

    private synchronized void discard() {
        discarded = true;
        // A worker may create one more file while the folder is being emptied.
        for (int attempt = 0; attempt < 3 && home != null && Files.exists(home); attempt++) {
            Quietly.close(() -> remove(home, target));
        }
        Quietly.close(lock);
        lock = null;
    }

    @Override
    public void close() {
        discard();
        Quietly.close(() -> Runtime.getRuntime().removeShutdownHook(onShutdown));
    }
}
