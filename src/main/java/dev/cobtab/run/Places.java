package dev.cobtab.run;

import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.format.login.JdbcLogin;
import dev.cobtab.io.Claims;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Option;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import java.nio.file.Path;
import java.util.List;

/** Claims the places that a job's options name, before any of them is made. */
public final class Places {
    static final String OUTPUT = "--output";

    /** The database itself, and what SQLite and DuckDB make and delete beside it. */
    private static final List<String> DATABASE_SUFFIXES = List.of("", "-journal", "-wal", "-shm", ".wal", ".tmp");

    private Places() {}

    public static void claim(Settings settings) {
        String target = settings.require(RunOptions.OUTPUT);
        boolean isUrl = DatabaseOptions.isUrl(target);
        Path database = isUrl ? JdbcLogin.fileOf(target) : null;
        if (database != null) {
            for (String suffix : DATABASE_SUFFIXES) {
                Claims.write(OUTPUT, Secrets.mask(target), Path.of(database + suffix));
            }
        } else if (!isUrl && !target.equals("-")) {
            Claims.write(OUTPUT, target, Path.of(target));
        }
        for (Option<String> option : List.of(RunOptions.REPORT, RunOptions.KEYS)) {
            if (settings.has(option)) {
                Claims.write("--" + option.name(), Path.of(settings.require(option)));
            }
        }
    }
}
