package dev.cobtab.format.jdbc;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Secrets;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to reach a database, and the one place where its faults are worded, so that no password gets into one. */
public final class JdbcLogin {
    /** PostgreSQL's driver logs a URL that it cannot parse, password and all. The reference keeps the setting alive. */
    private static final Logger POSTGRESQL_LOG = Logger.getLogger("org.postgresql");

    private final String url;
    private final @Nullable String user;
    private final @Nullable String password;
    private final List<Path> driverJars;

    public JdbcLogin(String url, @Nullable String user, @Nullable String password, List<Path> driverJars) {
        this.url = url;
        this.user = user;
        this.password = password;
        this.driverJars = driverJars;
    }

    /** The file of an embedded database, if that is what the URL names. */
    @Nullable
    Path localFile() {
        Matcher file = Pattern.compile("(?i)jdbc:(?:sqlite|duckdb):(?:file:)?([^?;]*).*")
                .matcher(url);
        if (file.matches() && (file.group(1).isEmpty() || file.group(1).startsWith(":memory:"))) {
            throw Diagnostic.of("this database would be only in memory, and lost at once")
                    .help("name a file, as in jdbc:sqlite:out.db")
                    .usageFault();
        }
        return file.matches() ? Path.of(file.group(1)) : null;
    }

    String url() {
        return url;
    }

    /** @param place this login's URL, or that of a file that stands in for its own */
    Connection connect(String place, Map<String, String> driverProperties) {
        POSTGRESQL_LOG.setLevel(Level.OFF);
        Properties properties = new Properties();
        if (user != null) {
            properties.setProperty("user", user);
        }
        if (password != null && localFile() == null) {
            properties.setProperty("password", password);
        }
        properties.putAll(driverProperties);
        try {
            return requireNonNull(driver().connect(place, properties));
        } catch (SQLException | IllegalArgumentException e) {
            throw fault(
                    "cannot connect to",
                    e,
                    "check the URL and the server; give the user with --user, and the password in COBTAB_DB_PASSWORD or with --password-file");
        }
    }

    private Driver driver() throws SQLException {
        List<URL> jars = new ArrayList<>();
        for (Path jar : driverJars) {
            try {
                jars.add(jar.toRealPath().toUri().toURL());
            } catch (IOException e) {
                throw CobtabException.reading(jar, e);
            }
        }
        // Only the driver that the URL names is started, since starting one can mean unpacking a native library.
        String product = url.split(":", 3)[1].toLowerCase(Locale.ROOT);
        List<ServiceLoader.Provider<Driver>> providers =
                ServiceLoader.load(
                                Driver.class,
                                new URLClassLoader(
                                        jars.toArray(new URL[0]), getClass().getClassLoader()))
                        .stream()
                        .sorted(Comparator.comparing(
                                provider -> !provider.type().getName().contains(product)))
                        .toList();
        for (ServiceLoader.Provider<Driver> provider : providers) {
            Driver driver = provider.get();
            if (driver.acceptsURL(url)) {
                return driver;
            }
        }
        throw Diagnostic.of("no JDBC driver takes " + Secrets.mask(url))
                .help(
                        "check the URL; for a database other than PostgreSQL and SQLite, pass its driver with --driver FILE.jar")
                .usageFault();
    }

    CobtabException fault(String action, Exception cause, String help) {
        String reason = String.valueOf(cause.getMessage()).replace(url, Secrets.mask(url));
        for (String secret : Stream.concat(Stream.ofNullable(password), Secrets.in(url).stream())
                .filter(secret -> !secret.isEmpty())
                .toList()) {
            reason = reason.replace(secret, "***");
        }
        SQLException masked = new SQLException(reason);
        masked.setStackTrace(cause.getStackTrace());
        return Diagnostic.of(action + " " + Secrets.mask(url))
                .note(reason.length() > 600 ? reason.substring(0, 600) + "..." : reason.strip())
                .help(help)
                .systemFault(masked);
    }
}
