package dev.cobtab.job;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.ByteTarget;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** An output folder that appears whole or not at all. */
final class StagedFolder implements AutoCloseable {
    /** What an existing folder may hold and still be replaced. */
    enum Replaces {
        NOTHING,
        SPENT_REPORT,
        EARLIER_OUTPUT
    }

    private final Path shown;
    private final Replaces replaces;
    private final Staging staging;
    private final List<String> files = Collections.synchronizedList(new ArrayList<>());

    /** @param inputs the run's own inputs, which it must not replace */
    StagedFolder(Path folder, Replaces replaces, List<Path> inputs) {
        shown = folder;
        this.replaces = replaces;
        staging = new Staging(folder);
        try {
            requireReplaceable();
            for (Path input : inputs) {
                if (Files.exists(input) && input.toRealPath().startsWith(staging.target())) {
                    throw refusal("holds " + input + ", which this run reads");
                }
            }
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
        if (names == null || names.length == 0) {
            return;
        }
        Manifest earlier = ManifestFile.readIfOurs(target);
        List<String> foreign = Arrays.stream(names)
                .filter(name -> earlier == null || !(earlier.files().contains(name) || name.equals(ManifestFile.NAME)))
                .sorted()
                .toList();
        boolean spent =
                earlier != null && (!earlier.isComplete() || earlier.files().isEmpty());
        if (replaces == Replaces.NOTHING || (replaces == Replaces.SPENT_REPORT && !spent && foreign.isEmpty())) {
            throw Diagnostic.of(shown + " already holds files")
                    .help("choose another folder, or pass --overwrite to replace an earlier cobtab output")
                    .inputFault();
        }
        if (!foreign.isEmpty()) {
            throw refusal("holds files that are not cobtab's output: " + Words.list(foreign));
        }
    }

    private CobtabException refusal(String why) {
        return Diagnostic.of(shown + " " + why).help("choose another folder").inputFault();
    }

    String shownAs(String file) {
        return shown.resolve(file).toString();
    }

    /** The files so far, in order of name. */
    List<String> files() {
        return List.copyOf(files).stream().sorted().toList();
    }

    Path path(String file) {
        return staging.path().resolve(file);
    }

    Path scratch(String name) {
        return staging.scratch(name);
    }

    ByteTarget newTarget(String file) {
        files.add(file);
        return ByteTarget.file(path(file), shownAs(file));
    }

    /** A stream whose bytes are on the disk once it is closed. */
    OutputStream newStream(String file) throws IOException {
        files.add(file);
        return durableStream(path(file));
    }

    static OutputStream durableStream(Path path) throws IOException {
        FileChannel channel = FileChannel.open(
                path, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE);
        return new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16) {
            @Override
            public void close() throws IOException {
                try (channel) {
                    if (channel.isOpen()) {
                        flush();
                        channel.force(false);
                    }
                }
            }
        };
    }

    void write(String file, byte[] content) {
        try (OutputStream out = newStream(file)) {
            out.write(content);
        } catch (IOException e) {
            throw CobtabException.writing(shownAs(file), e);
        }
    }

    /** Copies in the reject and unmapped files of another folder. */
    void copyLogs(StagedFolder other) {
        for (String file : other.files()) {
            if (file.startsWith("_rejects") || file.startsWith("_unmapped")) {
                try (OutputStream out = newStream(file)) {
                    Files.copy(other.path(file), out);
                } catch (IOException e) {
                    throw CobtabException.writing(shownAs(file), e);
                }
            }
        }
    }

    /** The folder is checked again, in case someone filled it while the run was going. */
    void checkAgain() {
        requireReplaceable();
    }

    void publish() {
        staging.publish();
    }

    @Override
    public void close() {
        staging.close();
    }
}
