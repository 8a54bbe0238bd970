package dev.cobtab.spark;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.record.Framing;
import dev.cobtab.run.RejectFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Logs one split's bad records under names that come from the split, so that a retried task or a second query writes the same files. */
final class SplitRejects implements Consumer<BadRecord> {
    enum Extent {
        WHOLE_SPLIT,
        PART_OF_SPLIT
    }

    private static final String PREFIX = "rejects-";

    private final Path folder;
    private final String name;
    private final String source;
    private final Framing framing;
    private final long maxErrors;
    private final Configuration hadoop;
    private final RejectFiles files = new RejectFiles(this::stage);
    private final Map<Path, Path> staged = new LinkedHashMap<>();
    private long count;

    SplitRejects(
            String folder, CobtabScan.Part part, String source, Framing framing, long maxErrors, Configuration hadoop) {
        this.folder = new Path(folder);
        this.source = source;
        this.framing = framing;
        this.maxErrors = maxErrors;
        this.hadoop = hadoop;
        name = String.format(
                Locale.ROOT, "%s%s-%019d", PREFIX, part.read(), part.split().firstKey());
    }

    /** Another read's splits overlap this one's, so the folder would list some records twice. */
    static void requireOnly(String read, String folder, Configuration hadoop) {
        try {
            Path path = new Path(folder);
            FileSystem system = path.getFileSystem(hadoop);
            if (!system.exists(path)) {
                return;
            }
            for (FileStatus file : system.listStatus(path)) {
                if (file.getPath().getName().startsWith(PREFIX)
                        && !file.getPath().getName().startsWith(PREFIX + read)) {
                    throw Diagnostic.of(
                                    folder + " holds the rejects of another input, other options or another split size")
                            .help("choose another folder, or empty this one")
                            .inputFault();
                }
            }
        } catch (IOException e) {
            throw CobtabException.reading(folder, e);
        }
    }

    private OutputStream stage(String file) throws IOException {
        Path draft = new Path(folder, "_" + UUID.randomUUID());
        staged.put(draft, new Path(folder, name + file.substring(file.lastIndexOf('.'))));
        return draft.getFileSystem(hadoop).create(draft);
    }

    @Override
    public void accept(BadRecord bad) {
        files.add(bad, source, framing);
        files.flush();
        if (++count > maxErrors) {
            Diagnostic last = bad.faults().get(0).diagnostic();
            throw last.saying("more than " + Words.count(maxErrors, "record")
                            + " of one split are bad; the last fault: " + last.message())
                    .help("raise the limit with the option max-errors")
                    .inputFault();
        }
    }

    /** A task that stopped early, as under LIMIT, never replaces the log of one that read the whole split. */
    void publish(Extent extent) throws IOException {
        files.finish();
        for (Map.Entry<Path, Path> file : staged.entrySet()) {
            FileSystem system = folder.getFileSystem(hadoop);
            if (extent == Extent.WHOLE_SPLIT) {
                system.delete(file.getValue(), false);
            }
            if (system.exists(file.getValue()) || !system.rename(file.getKey(), file.getValue())) {
                if (!system.exists(file.getValue())) {
                    throw new IOException("cannot rename " + file.getKey() + " to " + file.getValue());
                }
                system.delete(file.getKey(), false);
            }
        }
        staged.clear();
    }
}
