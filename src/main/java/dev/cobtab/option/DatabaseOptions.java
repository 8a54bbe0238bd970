package dev.cobtab.option;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.jdbc.load.Existing;
import dev.cobtab.format.login.JdbcLogin;
import dev.cobtab.spec.TargetSpec;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options for a jdbc: URL. */
public final class DatabaseOptions {
    static final Option<Boolean> APPEND =
            Option.flag("append", "Add to tables that exist. Keys go on from the highest that they hold.");
    public static final Option<Boolean> MERGE = Option.flag(
            "merge", "Insert new keys and update changed ones, with their details. It needs --primary-key.");
    public static final Option<Boolean> DELETE_MISSING =
            Option.flag("delete-missing", "With --merge, also delete the keys that the input lacks.");
    public static final Option<Boolean> NO_CREATE = Option.flag(
            "no-create", "A table that does not exist is an error. By itself, it fills tables that are empty.");
    /** Only a manifest has this. */
    static final Option<Boolean> REFILLED = Option.flag("refilled", "");

    public static final Option<String> SCHEMA = Option.text("schema", "NAME", "The schema that holds the tables.");
    static final Option<String> DRIVER = Option.text(
                    "driver", "JAR", "The JDBC driver, for a database other than PostgreSQL and SQLite.")
            .many();
    static final Option<String> USER = Option.text("user", "NAME", "The database user.");
    static final Option<String> PASSWORD_FILE = Option.text(
            "password-file",
            "FILE",
            "A file whose first line is the password. Default: the variable COBTAB_DB_PASSWORD.");

    public static final List<Option<?>> OF_LOGIN = List.of(SCHEMA, DRIVER, USER, PASSWORD_FILE);
    public static final List<Option<?>> ALL =
            OptionGroup.join(List.of(APPEND, MERGE, DELETE_MISSING, NO_CREATE), OF_LOGIN);

    public static final OptionGroup GROUP = new OptionGroup("Database", ALL);

    private DatabaseOptions() {}

    public static boolean isUrl(String target) {
        return target.regionMatches(true, 0, "jdbc:", 0, 5);
    }

    public static TargetSpec.InDatabase parse(String url, Settings settings) {
        return parse(url, settings, null);
    }

    private static TargetSpec.InDatabase parse(String url, Settings settings, @Nullable SqlDialect usual) {
        String passwordFile = settings.get(PASSWORD_FILE);
        return new TargetSpec.InDatabase(
                url,
                dialect(url, settings, usual),
                settings.get(SCHEMA),
                settings.texts(DRIVER).stream().map(Path::of).toList(),
                settings.get(USER),
                passwordFile == null ? null : Path.of(passwordFile),
                existing(settings),
                settings.is(NO_CREATE));
    }

    /** The database of an earlier load, perhaps at another URL or with another login. */
    public static TargetSpec.InDatabase amend(TargetSpec.InDatabase loaded, String url, Settings settings) {
        TargetSpec.InDatabase given = parse(url, settings, loaded.dialect());
        return new TargetSpec.InDatabase(
                url,
                given.dialect(),
                settings.has(SCHEMA) ? given.schema() : loaded.schema(),
                settings.has(DRIVER) ? given.drivers() : loaded.drivers(),
                settings.has(USER) ? given.user() : loaded.user(),
                settings.has(PASSWORD_FILE) ? given.passwordFile() : loaded.passwordFile(),
                loaded.existing(),
                loaded.noCreate());
    }

    /** Refuses the options of a load that do not go together. */
    static void requireCompatible(Settings settings) {
        if (settings.is(APPEND) && settings.is(RunOptions.OVERWRITE)) {
            throw settings.refuse(APPEND, "pass --append or --overwrite, not both");
        }
        if (settings.is(MERGE) && settings.is(APPEND)) {
            throw settings.refuse(MERGE, "pass --merge or --append, not both; a merge adds the new keys too");
        }
        if (settings.is(MERGE) && settings.is(RunOptions.OVERWRITE)) {
            throw settings.refuse(
                    MERGE,
                    "pass --merge or --overwrite, not both; --merge --delete-missing leaves only the input's keys");
        }
        if (settings.is(DELETE_MISSING) && !settings.is(MERGE)) {
            throw settings.refuse(DELETE_MISSING, "it needs --merge");
        }
        if (settings.is(DELETE_MISSING) && settings.has(RunOptions.RETRY)) {
            throw settings.refuse(
                    DELETE_MISSING, "a retry has only the rejected records, so every other key would be deleted");
        }
    }

    private static Existing existing(Settings settings) {
        if (settings.is(REFILLED)) {
            return Existing.REFILL;
        }
        if (settings.is(MERGE)) {
            return settings.is(DELETE_MISSING) ? Existing.MERGE_AND_DELETE : Existing.MERGE;
        }
        if (settings.is(APPEND)) {
            return Existing.APPEND;
        }
        return settings.is(RunOptions.OVERWRITE) ? Existing.OVERWRITE : Existing.REFUSE;
    }

    private static SqlDialect dialect(String url, Settings settings, @Nullable SqlDialect usual) {
        SqlDialect own = SqlDialect.ofUrl(url);
        SqlDialect named = settings.has(RunOptions.SQL_DIALECT) ? settings.get(RunOptions.SQL_DIALECT) : usual;
        SqlDialect dialect = own != null ? own : named;
        if (dialect == null) {
            throw Diagnostic.of("cannot tell which SQL this database speaks")
                    .help("check the URL, or pass the nearest --sql-dialect")
                    .usageFault();
        }
        if (dialect == SqlDialect.SQLITE && settings.has(SCHEMA)) {
            throw settings.refuse(SCHEMA, "SQLite has no schemas; use another file");
        }
        return dialect;
    }

    /** The password is looked up only now, so that no spec ever holds it. */
    public static JdbcLogin login(TargetSpec.InDatabase database) {
        return new JdbcLogin(database.url(), database.user(), password(database), database.drivers());
    }

    private static @Nullable String password(TargetSpec.InDatabase database) {
        Path file = database.passwordFile();
        if (file != null) {
            return YamlFile.text(file).lines().findFirst().orElse("");
        }
        String password = System.getenv("COBTAB_DB_PASSWORD");
        return password == null && SqlDialect.ofUrl(database.url()) == SqlDialect.POSTGRESQL
                ? System.getenv("PGPASSWORD")
                : password;
    }
}
