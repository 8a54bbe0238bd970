package dev.cobtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.io.StagedFile;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Option;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pages and job files that commands write beside their main output. */
final class ReportFiles {
    private ReportFiles() {}

    /** Refuses at once, before any work is done, a file that may not be replaced. Null if the option was not given. */
    static @Nullable StagedFile stage(Option<String> option, Settings settings) {
        String name = settings.get(option);
        if (name == null) {
            return null;
        }
        if (Stream.of(ReadOptions.DATA, ReadOptions.COPYBOOK)
                .flatMap(input -> settings.texts(input).stream())
                .anyMatch(input -> absolute(input).equals(absolute(name)))) {
            throw Diagnostic.of(name + " is one of the inputs")
                    .help("choose another name")
                    .usageFault();
        }
        return new StagedFile(Path.of(name), settings.is(RunOptions.OVERWRITE));
    }

    /** An output folder holds only what its manifest lists, and appears all at once. */
    static void requireOutside(Option<String> option, Settings settings) {
        String output = settings.get(RunOptions.OUTPUT, "-");
        if (settings.has(option)
                && !DatabaseOptions.isUrl(output)
                && absolute(settings.require(option)).startsWith(absolute(output))) {
            throw settings.refuse(option, "name a file outside the output folder");
        }
    }

    static void publish(StagedFile file, String text) {
        file.publish(out -> out.write(text.getBytes(UTF_8)));
    }

    private static Path absolute(String name) {
        return Path.of(name).toAbsolutePath().normalize();
    }
}
