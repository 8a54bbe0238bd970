package dev.cobtab.command.migrate;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.format.jdbc.link.LinkedDatabase;
import dev.cobtab.io.StagedFile;
import dev.cobtab.migration.MigrationPlan;
import dev.cobtab.migration.PlannedFile;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.signoff.FileOutcome;
import dev.cobtab.signoff.LinkOutcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Once the files are in, checks each reference and makes it a foreign key. */
final class Linking {
    private final Target target;
    private final MigrationPlan plan;
    private final Map<String, FileOutcome> files;

    Linking(Target target, MigrationPlan plan, Map<String, FileOutcome> files) {
        this.target = target;
        this.plan = plan;
        this.files = files;
    }

    /** @param earlier what the last run found, if it ended */
    List<LinkOutcome> run(List<LinkOutcome> earlier) {
        Map<MigrationPlan.FileLink, LinkOutcome> known = new HashMap<>();
        earlier.forEach(link -> known.put(link.between(), link));
        List<LinkOutcome> checked = new ArrayList<>();
        try (StagedFile orphans = target.folder.stage(MigrationFolder.ORPHANS)) {
            orphans.write(out -> {
                LinkCheck check = LinkCheck.into(target.stored(), out);
                plan.links().forEach(link -> checked.add(check(link, known.get(link), check)));
                check.log().flush();
            });
            if (checked.stream().anyMatch(link -> link.orphans() > 0)) {
                orphans.publish();
            }
        }
        try (LinkedDatabase database = checked.isEmpty() ? null : target.connect()) {
            return database == null
                    ? checked
                    : checked.stream().map(link -> constrain(link, database)).toList();
        }
    }

    private FileOutcome.Status statusOf(String file) {
        return requireNonNull(files.get(file)).status();
    }

    private LinkOutcome check(MigrationPlan.FileLink link, @Nullable LinkOutcome earlier, LinkCheck check) {
        List<String> ends = List.of(link.child(), link.parent());
        for (String file : ends) {
            if (!statusOf(file).isDone()) {
                return LinkOutcome.unchecked(link, LinkOutcome.Status.UNCHECKED, file + " is not verified");
            }
        }
        boolean unchanged = ends.stream().allMatch(file -> statusOf(file) == FileOutcome.Status.UNCHANGED);
        return unchanged && earlier != null && earlier.status().holds()
                ? earlier.as(LinkOutcome.Status.SOUND, "")
                : check.run(link);
    }

    private LinkOutcome constrain(LinkOutcome outcome, LinkedDatabase database) {
        PlannedFile child = plan.file(outcome.between().child());
        PlannedFile parent = plan.file(outcome.between().parent());
        if (child == null || parent == null || outcome.orphans() > 0) {
            return outcome;
        }
        if (outcome.status().holds()) {
            return add(outcome, child, parent, database);
        }
        // A load that failed left its rows as they were, so they get back the constraint that was dropped for it.
        if (wasLoaded(child, outcome.link().table())
                && wasLoaded(parent, outcome.link().parent())) {
            try {
                add(outcome, child, parent, database);
            } catch (CobtabException otherColumns) {
                return outcome;
            }
        }
        return outcome;
    }

    private boolean wasLoaded(PlannedFile file, String table) {
        return target.folder.note(file.name()).allTables().contains(table);
    }

    private LinkOutcome add(LinkOutcome outcome, PlannedFile child, PlannedFile parent, LinkedDatabase database) {
        Link link = outcome.link();
        if (database.has(link)) {
            return outcome.as(LinkOutcome.Status.ENFORCED, "");
        }
        if (child.settings().is(DatabaseOptions.NO_CREATE)) {
            return outcome.as(LinkOutcome.Status.SOUND, "under --no-create no foreign key is added");
        }
        if (target.dialect == SqlDialect.DUCKDB) {
            return outcome.as(LinkOutcome.Status.SOUND, "DuckDB cannot add a foreign key to a table that exists");
        }
        boolean isOwn = target.folder.note(child.name()).tables().contains(link.table());
        String refusal = database.add(link, child.table(link.table()), parent.table(link.parent()), isOwn);
        return outcome.as(refusal.isEmpty() ? LinkOutcome.Status.ENFORCED : LinkOutcome.Status.REFUSED, refusal);
    }
}
