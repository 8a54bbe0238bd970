package dev.cobtab.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A page or job file that appears whole or not at all. */
public final class TextFile implements AutoCloseable {
    private final Path file;
    private final Staging staging;

    /** Refuses at once, before any work is done, a file that may not be replaced. */
    public TextFile(String name, Settings settings) {
        file = Path.of(name);
        for (String input : Stream.of(ReadOptions.DATA, ReadOptions.COPYBOOK)
                .flatMap(option -> settings.texts(option).stream())
                .toList()) {
            if (Path.of(input)
                    .toAbsolutePath()
                    .normalize()
                    .equals(file.toAbsolutePath().normalize())) {
                throw Diagnostic.of(name + " is one of the inputs")
                        .help("choose another name")
                        .usageFault();
            }
        }
        staging = Output.stageFile(file, settings.is(RunOptions.OVERWRITE));
    }

    /** An output folder holds only what its manifest lists, and appears all at once. */
    public static void requireOutside(Option<String> option, Settings settings) {
        String output = settings.get(RunOptions.OUTPUT, "-");
        if (settings.has(option)
                && !DatabaseOptions.isUrl(output)
                && Path.of(settings.require(option))
                        .toAbsolutePath()
                        .normalize()
                        .startsWith(Path.of(output).toAbsolutePath().normalize())) {
            throw settings.refuse(option, "name a file outside the output folder");
        }
    }

    public void publish(String text) {
        try (OutputStream out = StagedFolder.durableStream(staging.path())) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw CobtabException.writing(file, e);
        }
        staging.publish();
    }

    @Override
    public void close() {
        staging.close();
    }
}
