package dev.cobtab.io;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An output folder that appears whole or not at all. */
public final class StagedFolder implements AutoCloseable {
    /** Says which folders may be replaced. */
    public interface Guard {
        /** Throws if a folder that holds these names has to stay. */
        void require(Path folder, Path shown, List<String> names);
    }

    private final Path shown;
    private final Guard guard;
    private final Staging staging;
    private final List<String> files = Collections.synchronizedList(new ArrayList<>());

    /** @param role the option that names it */
    public StagedFolder(String role, Path folder, Guard guard) {
        Claims.write(role, folder);
        shown = folder;
        this.guard = guard;
        staging = new Staging(folder);
        try {
            requireReplaceable();
            Files.createDirectory(staging.path());
        } catch (IOException e) {
            staging.close();
            throw CobtabException.writing(folder, e);
        } catch (RuntimeException refused) {
            staging.close();
            throw refused;
        }
    }

    private void requireReplaceable() {
        Path target = staging.target();
        String[] names = target.toFile().list();
        if (names == null && Files.exists(target)) {
            throw refusal("is not a folder that can be read");
        }
        if (target.equals(Path.of("").toAbsolutePath())) {
            throw refusal("is the current folder, which cannot be replaced");
        }
        if (names != null && !Files.isWritable(target)) {
            throw refusal("is read-only, and cannot be replaced");
        }
        if (names != null && names.length > 0) {
            guard.require(target, shown, List.of(names));
        }
    }

    private CobtabException refusal(String why) {
        return Diagnostic.of(shown + " " + why).help("choose another folder").inputFault();
    }

    /** The real path of the folder that it becomes. */
    public Path target() {
        return staging.target();
    }

    String shownAs(String file) {
        return shown.resolve(file).toString();
    }

    /** The files so far, in order of name. */
    public List<String> files() {
        return List.copyOf(files).stream().sorted().toList();
    }

    Path path(String file) {
        return staging.path().resolve(file);
    }

    Path scratch(String name) {
        return staging.scratch(name);
    }

    public ByteTarget newTarget(String file) {
        files.add(file);
        return ByteTarget.file(path(file), shownAs(file));
    }

    /** A stream whose bytes are on the disk once it is closed. */
    public OutputStream newStream(String file) throws IOException {
        files.add(file);
        return StagedFile.durableStream(path(file));
    }

    public void write(String file, byte[] content) {
        try (OutputStream out = newStream(file)) {
            out.write(content);
        } catch (IOException e) {
            throw CobtabException.writing(shownAs(file), e);
        }
    }

    public void copy(StagedFolder other, String file) {
        try (OutputStream out = newStream(file)) {
            Files.copy(other.path(file), out);
        } catch (IOException e) {
            throw CobtabException.writing(shownAs(file), e);
        }
    }

    /** The folder is checked again, in case someone filled it while the run was going. */
    public void checkAgain() {
        requireReplaceable();
    }

    public void publish() {
        staging.publish();
    }

    @Override
    public void close() {
        staging.close();
    }
}
