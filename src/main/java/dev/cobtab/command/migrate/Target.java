package dev.cobtab.command.migrate;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.jdbc.link.LinkedDatabase;
import dev.cobtab.format.login.JdbcLogin;
import dev.cobtab.io.RealPaths;
import dev.cobtab.manifest.ManifestFile;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.manifest.TableEntry;
import dev.cobtab.migration.MigratedFile;
import dev.cobtab.migration.PlannedFile;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.TargetOptions;
import dev.cobtab.spec.TargetSpec;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where a migration's tables are: in the folders of its files, or in a database. */
final class Target {
    final MigrationFolder folder;

    /** Null for a folder. */
    final TargetSpec.@Nullable InDatabase database;

    /** The database that {@code schema.sql} is for. */
    final SqlDialect dialect;

    private final Settings output;
    private final @Nullable JdbcLogin login;

    private Target(MigrationFolder folder, TargetSpec spec, Settings output) {
        this.folder = folder;
        this.output = output;
        database = spec instanceof TargetSpec.InDatabase server ? server : null;
        dialect = database == null ? ((TargetSpec.InFiles) spec).sql() : database.dialect();
        login = database == null ? null : DatabaseOptions.login(database);
    }

    static Target of(Settings output) {
        TargetSpec spec = TargetOptions.parse(output);
        String place = output.require(RunOptions.OUTPUT);
        if (spec instanceof TargetSpec.InDatabase) {
            if (!output.has(RunOptions.REPORT)) {
                throw Diagnostic.of("a migration into a database needs a folder for its report, and to restart from")
                        .help("pass --report DIR")
                        .usageFault();
            }
            return new Target(new MigrationFolder(Path.of(output.require(RunOptions.REPORT))), spec, output);
        }
        if (place.equals("-") || place.contains("://")) {
            throw output.refuse(RunOptions.OUTPUT, "name a folder on this machine, or a jdbc: URL");
        }
        if (output.has(RunOptions.REPORT)) {
            throw output.refuse(RunOptions.REPORT, "it is for a database; an output folder holds the report itself");
        }
        return new Target(new MigrationFolder(Path.of(place)), spec, output);
    }

    /** What tells its database from any other, wherever it and the folder are moved together; or empty. */
    String identity() {
        if (database == null) {
            return "";
        }
        String schema = database.schema() == null ? "" : " " + Schema.fold(database.schema());
        Path file = JdbcLogin.fileOf(database.url());
        if (file == null) {
            return Secrets.withoutMasked(Secrets.mask(database.url())) + schema;
        }
        try {
            return RealPaths.of(folder.path()).relativize(RealPaths.of(file)) + schema;
        } catch (IOException | IllegalArgumentException onAnotherDrive) {
            return file.toAbsolutePath().normalize() + schema;
        }
    }

    /** Whether it is a file, which takes one connection at a time. */
    boolean isEmbedded() {
        return login != null && login.localFile() != null;
    }

    /** Null for a folder, and for a database file that is yet to be made. */
    @Nullable
    LinkedDatabase connect() {
        Path file = login == null ? null : login.localFile();
        if (database == null || login == null || (file != null && !Files.exists(file))) {
            return null;
        }
        return new LinkedDatabase(login, dialect, database.schema());
    }

    /** Whether the run as a whole was told to replace what it finds. */
    boolean overwritesAll() {
        return output.is(RunOptions.OVERWRITE);
    }

    /** For each of a file's tables that exists, how many rows it has; or in a folder, how many bytes. */
    Map<String, Long> measure(MigratedFile file, List<String> tables) {
        if (database != null) {
            try (LinkedDatabase server = connect()) {
                boolean searches = file.settings().is(DatabaseOptions.NO_CREATE)
                        || file.settings().is(DatabaseOptions.MERGE);
                return server == null ? Map.of() : server.rows(tables, searches);
            }
        }
        RunManifest manifest = ManifestFile.readIfOurs(folder.folderOf(file.name()));
        if (manifest == null) {
            return Map.of();
        }
        Map<String, Long> sizes = new TreeMap<>();
        for (TableEntry table : manifest.tables()) {
            Path stored = folder.folderOf(file.name()).resolve(table.file());
            if (Files.isRegularFile(stored)) {
                sizes.put(table.name(), stored.toFile().length());
            }
        }
        return sizes;
    }

    /** The options of a conversion that writes a file's tables here. */
    Settings writing(PlannedFile file) {
        String own = folder.folderOf(file.name()).toString();
        return file.settings().copy().add(database == null ? RunOptions.OUTPUT : RunOptions.REPORT, own);
    }

    StoredFiles stored() {
        return new StoredFiles(folder, database == null ? "" : database.url(), output);
    }
}
