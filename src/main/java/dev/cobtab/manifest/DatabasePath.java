package dev.cobtab.manifest;

import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.format.login.JdbcLogin;
import dev.cobtab.io.RealPaths;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.spec.TargetSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The way from a report to a database whose URL is a relative path. It holds in any working folder, and if both move together. */
final class DatabasePath {
    private DatabasePath() {}

    /** Empty if the URL is enough. */
    static String from(Path report, TargetSpec target) {
        Path file = target instanceof TargetSpec.InDatabase database ? JdbcLogin.fileOf(database.url()) : null;
        if (file == null || file.isAbsolute() || !Secrets.in("jdbc:" + file).isEmpty()) {
            return "";
        }
        try {
            return report.relativize(RealPaths.of(file)).toString();
        } catch (IOException | IllegalArgumentException onAnotherDrive) {
            return "";
        }
    }

    /** The stored target, with its URL led to the file if that is still where it was. */
    static Settings found(Path report, String way, Settings target) {
        Path file = report.resolve(way);
        if (way.isEmpty() || !Files.isRegularFile(file)) {
            return target;
        }
        try {
            return target.add(
                    RunOptions.OUTPUT, JdbcLogin.withFile(target.require(RunOptions.OUTPUT), file.toRealPath()));
        } catch (IOException gone) {
            return target;
        }
    }
}
