package dev.cobtab.command.migrate;

import static java.util.Objects.requireNonNull;

import dev.cobtab.command.verify.Verify;
import dev.cobtab.format.jdbc.link.LinkedDatabase;
import dev.cobtab.io.Claims;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.manifest.StoredReading;
import dev.cobtab.manifest.TableEntry;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.run.Observer;
import dev.cobtab.signoff.Digest;
import dev.cobtab.signoff.Evidence;
import dev.cobtab.signoff.Gathering;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.TargetSpec;
import dev.cobtab.store.StoredOutput;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads back what a migration wrote.
 *
 * @param url that of its database; or empty, for a folder and for the URL that each manifest has
 * @param given the login and the threads
 */
record StoredFiles(MigrationFolder folder, String url, Settings given) {
    private static final List<Option<?>> PASSED_ON =
            OptionGroup.join(DatabaseOptions.OF_LOGIN, List.of(RunOptions.THREADS));

    private Settings settingsOf(String file) {
        Settings settings = given.only(PASSED_ON);
        String own = folder.folderOf(file).toString();
        return url.isEmpty()
                ? settings.add(Verify.TABLES, own)
                : settings.add(Verify.TABLES, url).add(RunOptions.REPORT, own);
    }

    StoredOutput output(String file) {
        return new StoredOutput(settingsOf(file), false);
    }

    /** Those that a file was loaded into, whatever its entry says by now. */
    static List<Schema> tablesOf(RunManifest manifest) {
        List<String> written = manifest.tables().stream().map(TableEntry::name).toList();
        List<Schema> tables = new ArrayList<>();
        for (SourceEntry source : manifest.sources()) {
            if (source.reading() instanceof StoredReading.OfRecords records) {
                SourcePlan.of(records.spec()).tables().stream()
                        .filter(table -> written.contains(table.name()))
                        .forEach(tables::add);
            }
        }
        return tables;
    }

    /** Holds a file's tables against its data. */
    Evidence prove(String file, List<Digest> inputs, List<Digest> books, int threads, Observer observer) {
        Settings settings = settingsOf(file).put(RunOptions.THREADS, (long) threads);
        inputs.forEach(input -> settings.add(Verify.AGAINST, input.path()));
        return Claims.during(() -> Gathering.of(folder.folderOf(file), Verify.run(settings, observer), inputs, books)
                .withUnverified(missingKeys(file)));
    }

    private List<String> missingKeys(String file) {
        StoredOutput output = output(file);
        try (LinkedDatabase database = connect(output)) {
            return database == null
                    ? List.of()
                    : database.missingKeys(tablesOf(requireNonNull(output.manifest))).stream()
                            .map(key -> "the database lacks " + key)
                            .toList();
        }
    }

    /** Null for a folder. */
    static @Nullable LinkedDatabase connect(StoredOutput output) {
        TargetSpec.InDatabase spec = output.database;
        return spec == null ? null : new LinkedDatabase(DatabaseOptions.login(spec), spec.dialect(), spec.schema());
    }
}
