package dev.cobtab.job;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.format.jdbc.JdbcDatabase;
import dev.cobtab.format.jdbc.JdbcLogin;
import dev.cobtab.format.jdbc.JdbcTables;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.pipeline.Destination;
import java.nio.file.Path;
import java.util.List;

/** The options for a jdbc: URL. */
final class DatabaseOptions {
    static final Option<Boolean> APPEND =
            Option.flag("append", "Add to tables that exist. Keys go on from the highest that they hold.");
    static final Option<String> SCHEMA = Option.text("schema", "NAME", "The schema that holds the tables.");
    static final Option<String> DRIVER = Option.text(
                    "driver", "JAR", "The JDBC driver, for a database other than PostgreSQL and SQLite.")
            .many();
    static final Option<String> USER = Option.text("user", "NAME", "The database user.");
    static final Option<String> PASSWORD_FILE = Option.text(
            "password-file",
            "FILE",
            "A file whose first line is the password. Default: the variable COBTAB_DB_PASSWORD.");

    static final List<Option<?>> OF_LOGIN = List.of(SCHEMA, DRIVER, USER, PASSWORD_FILE);
    static final List<Option<?>> ALL = Command.join(List.of(APPEND), OF_LOGIN);

    private DatabaseOptions() {}

    static boolean isUrl(String target) {
        return target.regionMatches(true, 0, "jdbc:", 0, 5);
    }

    static Destination destination(String url, Settings settings) {
        if (settings.is(APPEND) && settings.is(RunOptions.OVERWRITE)) {
            throw settings.refuse(APPEND, "pass --append or --overwrite, not both");
        }
        for (Option<?> option : Command.join(RunOptions.OF_CSV, List.of(RunOptions.COMPRESSION))) {
            if (settings.has(option)) {
                throw settings.refuse(option, "it is for files, and the output is a database");
            }
        }
        JdbcDatabase.Existing existing = settings.is(APPEND)
                ? JdbcDatabase.Existing.APPEND
                : settings.is(RunOptions.OVERWRITE) ? JdbcDatabase.Existing.OVERWRITE : JdbcDatabase.Existing.REFUSE;
        return new JdbcDatabase(login(url, settings), dialect(url, settings), settings.get(SCHEMA), existing);
    }

    static JdbcTables tables(String url, Settings settings) {
        return new JdbcTables(login(url, settings), dialect(url, settings), settings.get(SCHEMA));
    }

    private static SqlDialect dialect(String url, Settings settings) {
        SqlDialect own = SqlDialect.ofUrl(url);
        SqlDialect dialect = own != null ? own : settings.get(RunOptions.SQL_DIALECT);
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

    private static JdbcLogin login(String url, Settings settings) {
        String file = settings.get(PASSWORD_FILE);
        String password = file != null
                ? YamlFile.text(Path.of(file)).lines().findFirst().orElse("")
                : System.getenv("COBTAB_DB_PASSWORD");
        password = password == null && SqlDialect.ofUrl(url) == SqlDialect.POSTGRESQL
                ? System.getenv("PGPASSWORD")
                : password;
        return new JdbcLogin(
                url,
                settings.get(USER),
                password,
                settings.texts(DRIVER).stream().map(Path::of).toList());
    }
}
