package dev.cobtab.io;

import dev.cobtab.diagnostic.CobtabException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a library writes by its path. It appears whole or not at all, and never in the place of another. */
public final class NewFile implements AutoCloseable {
    private final Staging staging;

    public NewFile(Path file) {
        staging = new Staging(file);
    }

    /** Where to build it. What the library puts beside it is removed in the end. */
    public Path path() {
        return staging.scratch("file");
    }

    /** Gives it its name, unless something has taken that meanwhile. */
    public boolean publish() {
        try {
            link();
            staging.syncName();
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } catch (IOException e) {
            throw CobtabException.writing(staging.target(), e);
        }
    }

    /** A link fails if its name is taken, where a rename would replace what is there. */
    private void link() throws IOException {
        try {
            Files.createLink(staging.target(), path());
        } catch (FileAlreadyExistsException taken) {
            throw taken;
        } catch (IOException | UnsupportedOperationException noLinksHere) {
            Files.move(path(), staging.target());
        }
    }

    @Override
    public void close() {
        staging.close();
    }
}
