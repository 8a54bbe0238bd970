package dev.cobtab.command.migrate;

import dev.cobtab.command.convert.Convert;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.format.jdbc.link.LinkedDatabase;
import dev.cobtab.io.Claims;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.migration.PlannedFile;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.run.Console;
import dev.cobtab.run.Observer;
import dev.cobtab.table.Schema;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How one file goes into the tables as they are now. It is merged, or it replaces what the migration itself loaded; either can
 * be done twice with the same result, which is all that a restart needs.
 */
final class Loading {
    private final PlannedFile file;
    private final Target target;
    private final FileNote note;
    private final Map<String, Long> sizes;
    private final boolean overwrites;
    private final boolean wantsMerge;
    private final boolean deletes;

    Loading(PlannedFile file, Target target, FileNote note, Map<String, Long> sizes) {
        this.file = file;
        this.target = target;
        this.note = note;
        this.sizes = sizes;
        overwrites = file.settings().is(RunOptions.OVERWRITE);
        wantsMerge = !overwrites && file.settings().is(DatabaseOptions.MERGE);
        deletes = wantsMerge && file.settings().is(DatabaseOptions.DELETE_MISSING);
    }

    private boolean merges() {
        return wantsMerge && file.isKeyed();
    }

    /** Whether the options ask for a load even of an input that has been loaded. */
    boolean repeats() {
        return overwrites || (merges() && (!sizes.equals(note.sizes()) || (deletes && !note.isWhole())));
    }

    private boolean isEmpty() {
        return sizes.values().stream().allMatch(size -> size == 0);
    }

    boolean endsWhole() {
        return !merges() || deletes || isEmpty();
    }

    /** The note that holds from before the load until it is known to have ended. Refuses a load that would lose rows. */
    FileNote noteDuring() {
        requireNoLeftovers();
        if (merges()) {
            requireSameKeys();
        }
        if (!merges() && !overwrites) {
            sizes.forEach(this::requireOwn);
            requireReplacement();
        }
        List<String> own = file.tableNames().stream()
                .filter(table ->
                        !merges() || !sizes.containsKey(table) || note.tables().contains(table))
                .toList();
        // Nothing says beforehand how large a folder's files will be.
        return new FileNote(
                "",
                own,
                !merges() || isEmpty(),
                target.database == null ? Map.of() : note.sizes(),
                note.pending(),
                null);
    }

    /** A table that the layout no longer gives would keep its old rows, and its foreign key to the others. */
    private void requireNoLeftovers() {
        List<String> former = note.tables().stream()
                .filter(table -> file.tableNames().stream().map(Schema::fold).noneMatch(Schema.fold(table)::equals))
                .toList();
        try (LinkedDatabase database = former.isEmpty() ? null : target.connect()) {
            Set<String> left =
                    database == null ? Set.of() : database.rows(former, false).keySet();
            if (!left.isEmpty()) {
                throw Diagnostic.of("an earlier load made " + Words.list(left) + ", which " + file.name()
                                + " no longer has")
                        .help("drop that in the database, or keep its name with name: {NEW: OLD}")
                        .inputFault();
            }
        }
    }

    /** A merge alters no table, so one that the migration made would keep the key that it had. */
    private void requireSameKeys() {
        List<Schema> own = file.tables().stream()
                .filter(table ->
                        sizes.containsKey(table.name()) && note.tables().contains(table.name()))
                .toList();
        try (LinkedDatabase database =
                own.isEmpty() || file.settings().is(DatabaseOptions.NO_CREATE) ? null : target.connect()) {
            for (Schema table : own) {
                if (database != null && !database.hasKeyOf(table)) {
                    throw Diagnostic.of("the table " + table.name() + " does not have the primary key "
                                    + Words.list(table.primaryKey()))
                            .help("alter it; or load a whole file without --merge, with --only " + file.name()
                                    + " --overwrite")
                            .inputFault();
                }
            }
        }
    }

    private void requireOwn(String table, long size) {
        if (!note.tables().contains(table) && !(size == 0 && file.settings().is(DatabaseOptions.NO_CREATE))) {
            throw refusal(
                    "there is a table " + table + " already, which this migration did not make",
                    "--merge to update it");
        }
        if (size > 0 && !note.isWhole()) {
            throw refusal(table + " holds the rows of more than one load", "--merge to add to them");
        }
        if (!note.explains(table, size)
                && (target.database != null || !note.sizes().isEmpty())) {
            throw refusal(table + " has been changed since the migration wrote it", "--merge to update it");
        }
    }

    /** Refuses an input that is not meant to take the place of the last. */
    private void requireReplacement() {
        if (isEmpty() || note.sizes().isEmpty()) {
            return;
        }
        if (wantsMerge) {
            throw Diagnostic.of("a merge needs a business key for each table of " + file.name())
                    .help("give it a primary-key, and leave out a header or a trailer with table")
                    .help("if each new file replaces the last, write overwrite: true in its entry")
                    .inputFault();
        }
        if (file.settings().has(DatabaseOptions.DELETE_MISSING)
                && !file.settings().is(DatabaseOptions.DELETE_MISSING)) {
            throw refusal(
                    file.name() + " holds only changes, as its delete-missing says, and would replace all rows",
                    "--merge to add them");
        }
    }

    /** Called just before the commit. A transfer that failed looks like a file with no records. */
    void requireRecords(RunManifest loaded) {
        if (!merges()
                && !isEmpty()
                && !target.overwritesAll()
                && loaded.counts().converted() == 0) {
            throw Diagnostic.of(file.name() + " has no record, and would replace the rows of an earlier load")
                    .help("check that its transfer ended; if it is right, pass --only " + file.name() + " --overwrite")
                    .inputFault();
        }
    }

    private CobtabException refusal(String why, String merge) {
        boolean mayMerge = target.database != null && file.isKeyed();
        return Diagnostic.of(why)
                .help("pass --only " + file.name() + " --overwrite to replace its rows"
                        + (mayMerge ? ", or " + merge : ""))
                .inputFault();
    }

    void run(List<Link> restorable, int threads, Observer observer) {
        Settings settings = target.writing(file)
                .put(RunOptions.THREADS, (long) threads)
                .remove(RunOptions.OVERWRITE)
                .remove(DatabaseOptions.MERGE)
                .remove(DatabaseOptions.DELETE_MISSING);
        if (target.database == null) {
            convert(settings.put(RunOptions.OVERWRITE, true), observer);
            return;
        }
        // Two loads could each set out to make the schema or the ledger, and links are locked from both ends.
        synchronized (target) {
            boolean isReferredTo = unlink(restorable);
            // Under someone else's foreign key a table cannot be emptied, but it can be brought to the same rows.
            if (merges() || (isReferredTo && file.isKeyed() && !isEmpty())) {
                settings.put(DatabaseOptions.MERGE, true).put(DatabaseOptions.DELETE_MISSING, deletes || !merges());
            } else if (!sizes.isEmpty()) {
                settings.put(RunOptions.OVERWRITE, true);
            }
            if (merges() && !deletes) {
                target.folder.setRejectsAside(file.name());
            }
            target.folder.clearReport(file.name());
            try {
                convert(settings, observer);
            } catch (CobtabException fault) {
                throw isReferredTo
                                && settings.is(DatabaseOptions.DELETE_MISSING)
                                && fault.blame() == CobtabException.Blame.INPUT
                        ? fault.with(fault.diagnostic()
                                .help("if rows that go are referred to by rows that go too, run with --merge alone,"
                                        + " then with --merge --delete-missing --only CHILD, and then as now"))
                        : fault;
            }
        }
    }

    /** Returns whether other foreign keys still lead to its tables. */
    private boolean unlink(List<Link> restorable) {
        try (LinkedDatabase database = sizes.isEmpty() ? null : target.connect()) {
            if (database == null) {
                return false;
            }
            database.unlink(sizes.keySet(), restorable);
            return database.areReferredTo(sizes.keySet());
        }
    }

    private static void convert(Settings settings, Observer observer) {
        Claims.during(() -> Convert.run(settings, List.of(), new Console(OutputStream.nullOutputStream(), observer)));
    }
}
