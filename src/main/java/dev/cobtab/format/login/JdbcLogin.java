package dev.cobtab.format.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.io.Claims;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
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
import java.util.concurrent.ConcurrentHashMap;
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

    /** SQLite's settings begin at a question mark, and DuckDB's at a semicolon. Only a file: URI has escapes. */
    private static final String EMBEDDED =
            "(?is)jdbc:(?:sqlite:file:(?://[^/]*)?([^?#]*)|sqlite:([^?]*)|duckdb:(?:duckdb:)?([^;]*))(.*)";

    /** A migration logs in hundreds of times, and each new loader would unpack and keep a native library of its own. */
    private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private final String url;
    private final @Nullable String user;
    private final @Nullable String password;
    private final List<Path> driverJars;

    /** Starting it again can mean unpacking a native library again. */
    private @Nullable Driver driver;

    public JdbcLogin(String url, @Nullable String user, @Nullable String password, List<Path> driverJars) {
        this.url = url;
        this.user = user;
        this.password = password;
        this.driverJars = driverJars;
        driverJars.forEach(Claims::read);
    }

    /** The file that a URL names, if it is that of an embedded database. */
    public static @Nullable Path fileOf(String url) {
        String name = fileName(url);
        return name == null || isInMemory(name) ? null : Path.of(name);
    }

    private static @Nullable String fileName(String url) {
        Matcher parts = Pattern.compile(EMBEDDED).matcher(url);
        if (!parts.matches()) {
            return null;
        }
        if (parts.group(1) != null) {
            return URLDecoder.decode(
                    parts.group(1).replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
        }
        return requireNonNullElse(parts.group(2), parts.group(3)).strip();
    }

    private static boolean isInMemory(String name) {
        return name.isEmpty() || name.startsWith(":memory:");
    }

    /** The URL of an embedded database, with another file and the same settings. */
    public static String withFile(String url, Path file) {
        Matcher parts = Pattern.compile(EMBEDDED).matcher(url);
        if (!parts.matches()) {
            return url;
        }
        String product = url.substring(0, url.indexOf(':', "jdbc:".length()) + 1);
        return product + (parts.group(1) == null ? file : file.toUri()) + parts.group(4);
    }

    /** The same login to an embedded database in another file. */
    public JdbcLogin at(Path file) {
        JdbcLogin other = new JdbcLogin(withFile(url, file), user, password, driverJars);
        other.driver = driver;
        return other;
    }

    /** Every password that it knows of. */
    public List<String> passwords() {
        return Stream.concat(Stream.ofNullable(fileName(url) == null ? password : null), Secrets.in(url).stream())
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    /** The file of an embedded database, if that is what the URL names. */
    @Nullable
    public Path localFile() {
        String name = fileName(url);
        if (name != null && isInMemory(name)) {
            throw Diagnostic.of("this database would be only in memory, and lost at once")
                    .help("name a file, as in jdbc:sqlite:out.db")
                    .usageFault();
        }
        return fileOf(url);
    }

    public String url() {
        return url;
    }

    /** @param place this login's URL, or that of a file that stands in for its own */
    public Connection connect(String place, Map<String, String> driverProperties) {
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
            driver = driver == null ? findDriver() : driver;
            return requireNonNull(driver.connect(place, properties));
        } catch (CobtabException worded) {
            throw worded;
        } catch (SQLException | RuntimeException e) {
            throw fault(
                    "cannot connect to",
                    e,
                    "check the URL and the server; give the user with --user, and the password in COBTAB_DB_PASSWORD or with --password-file");
        }
    }

    private Driver findDriver() throws SQLException {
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
        List<ServiceLoader.Provider<Driver>> providers = ServiceLoader.load(
                        Driver.class,
                        LOADERS.computeIfAbsent(
                                jars.toString(),
                                names -> new URLClassLoader(
                                        jars.toArray(new URL[0]), getClass().getClassLoader())))
                .stream()
                .sorted(Comparator.comparing(
                        provider -> !provider.type().getName().contains(product)))
                .toList();
        for (ServiceLoader.Provider<Driver> provider : providers) {
            Driver candidate = provider.get();
            if (candidate.acceptsURL(url)) {
                return candidate;
            }
        }
        throw Diagnostic.of("no JDBC driver takes " + Secrets.mask(url))
                .help(
                        "check the URL; for a database other than PostgreSQL and SQLite, pass its driver with --driver FILE.jar")
                .usageFault();
    }

    public CobtabException fault(String action, Exception cause, String help) {
        String reason = Secrets.mask(String.valueOf(cause.getMessage()).replace(url, Secrets.mask(url)), passwords());
        SQLException masked = new SQLException(reason);
        masked.setStackTrace(cause.getStackTrace());
        return Diagnostic.of(action + " " + Secrets.mask(url))
                .note(reason.length() > 600 ? reason.substring(0, 600) + "..." : reason.strip())
                .help(help)
                .systemFault(masked);
    }
}
