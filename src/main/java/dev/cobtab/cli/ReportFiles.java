package dev.cobtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.io.StagedFile;
import dev.cobtab.option.Option;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import java.nio.file.Path;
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
        if (name.equals("-")) {
            throw settings.refuse(option, "it needs the name of a file");
        }
        // The readers claim these too, but only after this file has been refused for merely existing.
        ReadOptions.claimInputs(settings);
        return new StagedFile("--" + option.name(), Path.of(name), settings.is(RunOptions.OVERWRITE));
    }

    static void publish(StagedFile file, String text) {
        file.publish(out -> out.write(text.getBytes(UTF_8)));
    }
}
