package dev.cobtab.io;

import dev.cobtab.diagnostic.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file or a pipe on this machine, and how it stood when the run first saw it. */
final class LocalInput implements DataFile.Opener {
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    private final String name;
    private final Path path;
    private final @Nullable InputStream opened;

    /** Null unless it is a plain file. */
    private final @Nullable BasicFileAttributes first;

    private LocalInput(String name, Path path, @Nullable InputStream opened) {
        this.name = name;
        this.path = path;
        this.opened = opened;
        first = plainFile(path);
        if (first != null) {
            Claims.read(path);
        }
    }

    static LocalInput of(String name) {
        return new LocalInput(name, Path.of(name), null);
    }

    static LocalInput ofStandardInput(String name) {
        return new LocalInput(name, STANDARD_INPUT, System.in);
    }

    private static @Nullable BasicFileAttributes plainFile(Path path) {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            return now.isRegularFile() ? now : null;
        } catch (IOException gone) {
            return null;
        }
    }

    /** A descriptor's name means nothing to a later run, and on some systems all who open it share one position. */
    boolean reopens() {
        return first != null
                && !path.equals(STANDARD_INPUT)
                && !path.startsWith("/dev/fd")
                && !path.startsWith("/proc/self/fd");
    }

    long size() {
        return first != null && reopens() ? first.size() : -1;
    }

    @Override
    public InputStream open() throws IOException {
        if (!reopens()) {
            Claims.drain(path, name);
        }
        BasicFileAttributes now = plainFile(path);
        if (first != null && now != null && !Objects.equals(now.fileKey(), first.fileKey())) {
            throw WholeStream.changed(name, "another file has taken its place");
        }
        requireUnchanged();
        return opened != null ? opened : Files.newInputStream(path);
    }

    /** A file that is renamed or deleted once it is open is still read whole. */
    @Override
    public void requireUnchanged() {
        BasicFileAttributes now = plainFile(path);
        if (first == null || now == null || !Objects.equals(now.fileKey(), first.fileKey())) {
            return;
        }
        if (now.size() != first.size()) {
            throw WholeStream.changed(
                    name, "it had " + Words.count(first.size(), "byte") + ", and has " + Words.number(now.size()));
        }
        if (!now.lastModifiedTime().equals(first.lastModifiedTime())) {
            throw WholeStream.changed(name, "it has been written to");
        }
    }
}
