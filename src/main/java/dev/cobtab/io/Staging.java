package dev.cobtab.io;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Quietly;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden place beside a file or folder, in which its new content is built and from which it is renamed into place. It
 * is removed on failure and on Ctrl-C. What a killed run leaves, the next run for the same target clears.
 */
final class Staging implements AutoCloseable {
    private static final String MARK = ".cobtab-";
    private static final String LOCK = "lock";
    private static final String NEW = "new";
    private static final String OLD = "old";

    /** Closing any channel to a file drops this process's lock on it, so its own places are never probed. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private final Path target;
    private final Path home;
    private final FileChannel lock;
    private final Thread onShutdown = new Thread(this::discard);
    private boolean discarded;

    Staging(Path given) {
        try {
            target = resolve(given);
            Files.createDirectories(target.resolveSibling(""));
            clearLeftovers(target);
            home = target.resolveSibling(prefix(target)
                    + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            OPEN.add(home);
            Runtime.getRuntime().addShutdownHook(onShutdown);
            Files.createDirectory(home);
            lock = FileChannel.open(home.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            lock.tryLock();
        } catch (IOException e) {
            Quietly.close(this);
            throw CobtabException.writing(given, e);
        }
    }

    /** Follows a symbolic link, so that the content goes where it points and the link stays. */
    private static Path resolve(Path given) throws IOException {
        Path path = Files.exists(given)
                ? given.toRealPath()
                : given.toAbsolutePath().normalize();
        return Files.isSymbolicLink(path) ? path.resolveSibling(Files.readSymbolicLink(path)) : path;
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
            if (name.startsWith(prefix(target)) && !OPEN.contains(target.resolveSibling(name))) {
                Path home = target.resolveSibling(name);
                try (FileChannel held =
                        FileChannel.open(home.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    if (held.tryLock() != null) {
                        remove(home, target);
                    }
                } catch (IOException notOursToClear) {
                    // Another user's run made it.
                }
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
            if (discarded) {
                throw new IOException("the run was stopped");
            }
            if (Files.exists(target)) {
                keepPermissions();
            }
            if (Files.isDirectory(target)) {
                Files.move(target, home.resolve(OLD), StandardCopyOption.ATOMIC_MOVE);
            }
            Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw CobtabException.writing(target, e);
        }
    }

    /** Someone who made the target private expects it to stay so. */
    private void keepPermissions() throws IOException {
        if (target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path(), Files.getPosixFilePermissions(target));
        }
    }

    private synchronized void discard() {
        discarded = true;
        // A worker may create one more file while the folder is being emptied.
        for (int attempt = 0; attempt < 3 && home != null && Files.exists(home); attempt++) {
            Quietly.close(() -> remove(home, target));
        }
    }

    @Override
    public void close() {
        Quietly.close(lock);
        discard();
        Quietly.close(() -> OPEN.remove(home));
        Quietly.close(() -> Runtime.getRuntime().removeShutdownHook(onShutdown));
    }
}
