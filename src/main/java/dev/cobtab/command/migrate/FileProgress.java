package dev.cobtab.command.migrate;

import dev.cobtab.manifest.RunManifest;
import dev.cobtab.run.Observer;
import java.util.List;
import java.util.function.Consumer;

/** One file's share of the one progress bar: half for its load, and half for its proof. */
final class FileProgress implements Observer {
    /** The bytes of all files, and who hears of them. */
    static final class Whole {
        private final Observer observer;
        private final long total;
        private long done;

        Whole(Observer observer, long total) {
            this.observer = observer;
            this.total = total;
        }

        private synchronized void advance(long bytes) {
            done += bytes;
            observer.progress(done, total);
        }

        synchronized void note(String text) {
            observer.note(text);
        }
    }

    private final Whole whole;
    private final String name;
    private final long size;
    private long start;
    private long counted;
    private Consumer<RunManifest> beforeCommit = manifest -> {};

    FileProgress(Whole whole, String name, long size) {
        this.whole = whole;
        this.name = name;
        this.size = size;
    }

    @Override
    public void progress(long bytes, long total) {
        reach(start + Math.min(bytes, size) / 2);
    }

    FileProgress onPrepared(Consumer<RunManifest> action) {
        beforeCommit = action;
        return this;
    }

    @Override
    public void prepared(RunManifest manifest) {
        beforeCommit.accept(manifest);
    }

    /** The page has it, and hundreds of these would bury the notes that matter. */
    @Override
    public void judgedFormat(String format) {}

    void startProof() {
        start = size / 2;
    }

    void tell(List<String> differences) {
        differences.forEach(this::note);
        if (!differences.isEmpty()) {
            note("find out what changed its tables; migrate --only " + name + " --overwrite loads them again");
        }
    }

    void finish() {
        reach(size);
    }

    private void reach(long bytes) {
        if (bytes > counted) {
            whole.advance(bytes - counted);
            counted = bytes;
        }
    }

    @Override
    public void note(String text) {
        whole.note(name + ": " + text);
    }
}
