package dev.cobtab.format.login;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.io.NewFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A SQLite or DuckDB file that does not exist yet. It is built in a hidden place and gets its name once it is complete.
 * So no run ever deletes a file under that name, which another might have opened or filled meanwhile.
 */
public final class EmbeddedFile implements AutoCloseable {
    /** The files in which these databases keep committed changes that are not yet in the main one. */
    private static final List<String> LOGS = List.of("-wal", ".wal");

    private static final List<String> JOURNAL = List.of("-journal");

    /** A URL that a driver reads as just a path: with no escape, host, home folder, or scheme such as md:. */
    private static final Pattern PLAIN = Pattern.compile("(?i)(jdbc:duckdb:(?![^;]*\\?)"
            + "|jdbc:sqlite:(?![^?]*;)(?:file:(?!//[^/]|[^?]*[%#]))?)"
            + "(?!~|:|\\w{2,}:)[^?;]+(.*)");

    private final Path name;
    private final NewFile file;
    private final String url;
    private final boolean hasOptions;

    private EmbeddedFile(Path name, Matcher given) {
        this.name = name;
        file = new NewFile(name);
        // The folders above it are spelled as they were given, since their full path might not suit a URL.
        int depth = file.path().getNameCount();
        url = given.group(1) + name.resolveSibling(file.path().subpath(depth - 2, depth)) + given.group(2);
        hasOptions = !given.group(2).isEmpty();
    }

    /** Null if the driver is to open the database where it is. Logs that lack their file are the driver's to clear. */
    public static @Nullable EmbeddedFile ifNew(JdbcLogin login) {
        Path name = login.localFile();
        Matcher url = PLAIN.matcher(login.url());
        if (name == null || !url.matches() || Files.exists(name, LinkOption.NOFOLLOW_LINKS)) {
            return null;
        }
        return has(name, LOGS) || has(name, JOURNAL) ? null : new EmbeddedFile(name, url);
    }

    private static boolean has(Path database, List<String> suffixes) {
        return suffixes.stream()
                .anyMatch(suffix -> Path.of(database + suffix).toFile().length() > 0);
    }

    /** The URL of the hidden place, with the options of the one that was given. */
    public String url() {
        return url;
    }

    /** Whether the URL has options, which a driver's properties would override. */
    public boolean hasOptions() {
        return hasOptions;
    }

    /** Called once the connection is closed. */
    public void publish() throws SQLException {
        if (has(file.path(), LOGS)) {
            throw new SQLException("the database could not move its log into its file; is the disk full?");
        }
        if (!file.publish()) {
            throw Diagnostic.of("another run made " + name + " while this one was loading")
                    .help("nothing was loaded; run again, with --append or --overwrite if it has the same tables")
                    .inputFault();
        }
    }

    @Override
    public void close() {
        file.close();
    }
}
