package dev.cobtab;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Finds the outside programs that some tests drive. A missing one skips the test, except in CI, where it fails. */
public final class Programs {
    private Programs() {}

    public static String require(String name, String debianPackage) {
        List<String> folders = new ArrayList<>(List.of(System.getenv("PATH").split(File.pathSeparator, -1)));
        folders.add("/usr/sbin");
        File[] postgres = new File("/usr/lib/postgresql").listFiles();
        Arrays.stream(postgres == null ? new File[0] : postgres).forEach(version -> folders.add(version + "/bin"));
        Optional<Path> found = folders.stream()
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        return require(found, name + " is not installed (Debian package " + debianPackage + ")");
    }

    /** A program that an environment variable names, since another program has the same name. */
    public static String named(String variable, String what) {
        Optional<Path> found =
                Optional.ofNullable(System.getenv(variable)).map(Path::of).filter(Files::isExecutable);
        return require(found, variable + " does not name " + what);
    }

    private static String require(Optional<Path> found, String missing) {
        if (found.isEmpty() && System.getenv("CI") != null) {
            throw new AssertionError(missing);
        }
        if (found.isEmpty()) {
            System.err.println("SKIPPED: " + missing);
        }
        Assumptions.assumeTrue(found.isPresent(), missing);
        return found.get().toString();
    }
}
