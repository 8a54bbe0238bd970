package dev.cobtab.diagnostic;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The one exception that cobtab throws on purpose. It carries the diagnostic and says whose fault it is. */
public final class CobtabException extends RuntimeException {
    /** Whose fault it is, with the exit code of the command line. */
    public enum Blame {
        USAGE(2),
        INPUT(8),
        SYSTEM(12);

        private final int exitCode;

        Blame(int exitCode) {
            this.exitCode = exitCode;
        }

        public int exitCode() {
            return exitCode;
        }
    }

    private final Blame blame;
    private final transient Diagnostic diagnostic;

    CobtabException(Blame blame, Diagnostic diagnostic, @Nullable Throwable cause) {
        super(diagnostic.render().substring("error: ".length()).stripTrailing(), cause);
        this.blame = blame;
        this.diagnostic = diagnostic;
    }

    /** A failure to open or read one of the user's inputs. */
    public static CobtabException reading(Object file, IOException cause) {
        Diagnostic failure = Diagnostic.of("cannot read " + file + ": " + reason(cause));
        if (cause instanceof ZipException || cause instanceof EOFException) {
            return failure.help("the compressed file is damaged or cut short; transfer it again")
                    .inputFault();
        }
        boolean wrongPath =
                cause instanceof FileSystemException || reason(cause).equals("Is a directory");
        return wrongPath
                ? failure.help("check the path, and that it is a file which you may read")
                        .inputFault()
                : failure.help("check the disk, then run again").systemFault(cause);
    }

    /** A failure to write output. */
    public static CobtabException writing(Object file, IOException cause) {
        return Diagnostic.of("cannot write " + file + ": " + reason(cause))
                .help("check the free space and the permissions, then run again")
                .systemFault(cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = cause instanceof FileSystemException failed ? failed.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }

    public Blame blame() {
        return blame;
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }

    /** The same kind of fault, told differently. */
    public CobtabException with(Diagnostic reworded) {
        return new CobtabException(blame, reworded, getCause());
    }
}
