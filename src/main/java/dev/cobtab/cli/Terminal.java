package dev.cobtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.run.Observer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Standard output for data, and standard error for messages and, on a terminal, progress. */
final class Terminal implements Observer {
    private static final long QUIET_NANOSECONDS = 500_000_000;

    private final OutputStream out;
    private final PrintStream err;
    private final boolean interactive;
    private final long start = System.nanoTime();
    private @Nullable Progress progress;

    private @Nullable Diagnostic firstFault;

    Terminal(OutputStream out, OutputStream err, boolean interactive) {
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
    }

    OutputStream out() {
        return out;
    }

    /** Returns the exit code of a command that has nothing more to do. */
    int print(String data) {
        try {
            out.write(data.getBytes(UTF_8));
            out.flush();
            return 0;
        } catch (IOException e) {
            throw CobtabException.writing("standard output", e);
        }
    }

    void tell(String message) {
        if (progress != null) {
            progress.close();
            progress = null;
        }
        err.print(message);
    }

    @Override
    public void progress(long bytes, long total) {
        if (interactive && System.nanoTime() - start > QUIET_NANOSECONDS) {
            progress = progress == null ? new Progress(err) : progress;
            progress.show(bytes, total);
        }
    }

    @Override
    public void note(String text) {
        tell(Words.printable(Secrets.mask(text)) + "\n");
    }

    @Override
    public void fault(Fault fault) {
        firstFault = firstFault == null ? fault.diagnostic() : firstFault;
    }

    @Nullable
    Diagnostic firstFault() {
        return firstFault;
    }
}
