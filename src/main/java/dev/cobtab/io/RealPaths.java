package dev.cobtab.io;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Tells places apart by what they are, whatever they are called, and whether or not they exist yet. */
public final class RealPaths {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    private RealPaths() {}

    /** The absolute path with every symbolic link followed, even one to a place that does not exist yet. */
    public static Path of(Path given) throws IOException {
        return follow(given.toAbsolutePath(), 0);
    }

    private static Path follow(Path path, int links) throws IOException {
        Path parent = path.getParent();
        if (parent == null || Files.exists(path)) {
            return path.toRealPath();
        }
        if (links > MOST_LINKS) {
            throw new FileSystemException(path.toString(), null, "its symbolic links form a circle");
        }
        Path place = follow(parent, links).resolve(path.getFileName()).normalize();
        return Files.isSymbolicLink(place)
                ? follow(place.resolveSibling(Files.readSymbolicLink(place)), links + 1)
                : place;
    }

    /** Whether two real paths are one place. Hard links and mounts give a place several. */
    public static boolean areSame(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException notThereYet) {
            return Objects.equals(one.getFileName(), other.getFileName())
                    && one.getParent() != null
                    && other.getParent() != null
                    && areSame(one.getParent(), other.getParent());
        }
    }

    /** Whether one real path is somewhere below another. */
    static boolean holds(Path folder, Path inner) {
        for (Path above = inner.getParent(); above != null; above = above.getParent()) {
            if (areSame(folder, above)) {
                return true;
            }
        }
        return false;
    }
}
