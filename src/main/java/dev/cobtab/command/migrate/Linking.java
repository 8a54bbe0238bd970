package dev.cobtab.command.migrate;

import static java.util.Objects.requireNonNull;

import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.format.jdbc.link.LinkScript;
import dev.cobtab.format.jdbc.link.LinkedDatabase;
import dev.cobtab.io.StagedFile;
import dev.cobtab.manifest.ManifestFile;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.migration.MigratedFile;
import dev.cobtab.migration.MigrationFile;
import dev.cobtab.migration.MigrationPlan;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.signoff.FileOutcome;
import dev.cobtab.signoff.LinkOutcome;
import dev.cobtab.signoff.SignOff;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Once the files are in, checks each reference and makes it a foreign key. A file that was not loaded now keeps the links that it had. */
final class Linking {
    private final Target target;
    private final MigrationFile migration;
    private final MigrationPlan plan;
    private final Set<String> chosen;
    private final Map<String, FileOutcome> files;
    private final Map<String, Schema> tables = new LinkedHashMap<>();

    Linking(
            Target target,
            MigrationFile migration,
            MigrationPlan plan,
            Set<String> chosen,
            Map<String, FileOutcome> files) {
        this.target = target;
        this.migration = migration;
        this.plan = plan;
        this.chosen = chosen;
        this.files = files;
        for (String name : files.keySet()) {
            RunManifest loaded =
                    isDone(name) && !isAsPlanned(name) ? ManifestFile.readIfOurs(target.folder.folderOf(name)) : null;
            if (loaded != null) {
                StoredFiles.tablesOf(loaded).forEach(table -> tables.put(table.name(), table));
            } else if (isAsPlanned(name)) {
                requireNonNull(plan.file(name)).tables().forEach(table -> tables.put(table.name(), table));
            }
        }
    }

    private boolean isDone(String file) {
        FileOutcome outcome = files.get(file);
        return outcome != null && outcome.status().isDone();
    }

    /** Whether its tables are those that its entry gives now. */
    private boolean isAsPlanned(String file) {
        return chosen.contains(file) && isDone(file);
    }

    /** @param earlier what the last run left */
    List<LinkOutcome> run(SignOff earlier) {
        Map<MigrationPlan.FileLink, LinkOutcome> known = new LinkedHashMap<>();
        earlier.links().forEach(link -> known.put(link.between(), link));
        Set<MigrationPlan.FileLink> wanted = wanted(known.keySet());
        List<LinkOutcome> checked = new ArrayList<>();
        try (StagedFile orphans = target.folder.stage(MigrationFolder.ORPHANS)) {
            orphans.write(out -> {
                LinkCheck check = LinkCheck.into(target.stored(), out);
                wanted.forEach(
                        link -> checked.add(check(link, earlier.finished().isEmpty() ? null : known.get(link), check)));
                check.log().flush();
            });
            if (checked.stream().anyMatch(link -> link.orphans() > 0)) {
                orphans.publish();
            }
        }
        try (LinkedDatabase database = checked.isEmpty() && known.isEmpty() ? null : target.connect()) {
            if (database == null) {
                return checked;
            }
            known.keySet().stream()
                    .filter(link ->
                            !wanted.contains(link) && (isAsPlanned(link.child()) || !files.containsKey(link.child())))
                    .forEach(link -> database.drop(link.link()));
            return checked.stream().map(link -> constrain(link, database)).toList();
        }
    }

    private Set<MigrationPlan.FileLink> wanted(Set<MigrationPlan.FileLink> earlier) {
        Set<List<String>> declared = migration.files().stream()
                .flatMap(file -> file.parents().stream().map(parent -> List.of(file.name(), parent)))
                .collect(Collectors.toSet());
        Set<MigrationPlan.FileLink> kept = earlier.stream()
                .filter(link -> files.containsKey(link.child()) && files.containsKey(link.parent()))
                .filter(link -> !isAsPlanned(link.child())
                        || (declared.contains(ends(link))
                                && (plan.file(link.parent()) == null || !isDone(link.parent()))))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Set<List<String>> keptEnds = kept.stream().map(Linking::ends).collect(Collectors.toSet());
        Set<MigrationPlan.FileLink> wanted = new LinkedHashSet<>();
        plan.links().stream()
                .filter(link -> kept.contains(link) || (!keptEnds.contains(ends(link)) && isStored(link)))
                .forEach(wanted::add);
        wanted.addAll(kept);
        return wanted;
    }

    /** False if the entry of a file that was not run has moved on from its tables. */
    private boolean isStored(MigrationPlan.FileLink link) {
        Schema table = tables.get(link.link().table());
        return !isDone(link.child())
                || (table != null && table.columnNames().containsAll(link.link().columns()));
    }

    private static List<String> ends(MigrationPlan.FileLink link) {
        return List.of(link.child(), link.parent());
    }

    private LinkOutcome check(MigrationPlan.FileLink link, @Nullable LinkOutcome earlier, LinkCheck check) {
        LinkOutcome blocked = LinkOutcome.ifUnverified(link, files);
        if (blocked != null) {
            return blocked;
        }
        boolean unchanged = ends(link).stream()
                .allMatch(file -> requireNonNull(files.get(file)).status() == FileOutcome.Status.UNCHANGED);
        return unchanged && earlier != null && earlier.status().holds()
                ? earlier.as(LinkOutcome.Status.SOUND, "")
                : check.run(link);
    }

    private LinkOutcome constrain(LinkOutcome outcome, LinkedDatabase database) {
        Link link = outcome.link();
        if (outcome.status().holds()) {
            return add(outcome, database);
        }
        if (outcome.orphans() > 0
                || !wasLoaded(outcome.between().child(), link.table())
                || !wasLoaded(outcome.between().parent(), link.parent())
                || !database.hasTablesOf(link)) {
            return outcome;
        }
        // A load that failed left its rows as they were, so they get back the constraint that was dropped for it.
        boolean isOn = add(outcome, database).status() == LinkOutcome.Status.ENFORCED;
        return outcome.as(
                outcome.status(), outcome.note() + (isOn ? "; its foreign key is on" : "; it has no foreign key"));
    }

    private boolean wasLoaded(String file, String table) {
        return target.folder.note(file).allTables().contains(table);
    }

    private LinkOutcome add(LinkOutcome outcome, LinkedDatabase database) {
        Link link = outcome.link();
        String file = outcome.between().child();
        if (database.has(link)) {
            return outcome.as(LinkOutcome.Status.ENFORCED, "");
        }
        if (migration.files().stream()
                .anyMatch(entry -> entry.name().equals(file) && entry.settings().is(DatabaseOptions.NO_CREATE))) {
            return outcome.as(LinkOutcome.Status.SOUND, "under --no-create no foreign key is added");
        }
        if (target.dialect == SqlDialect.DUCKDB) {
            return outcome.as(LinkOutcome.Status.SOUND, "DuckDB cannot add a foreign key to a table that exists");
        }
        Schema child = tables.get(link.table());
        Schema parent = tables.get(link.parent());
        if (child != null
                && parent != null
                && outcome.status().holds()
                && target.folder.note(file).tables().contains(link.table())) {
            database.retype(link, child, parent);
        }
        String refusal = database.add(link);
        return outcome.as(refusal.isEmpty() ? LinkOutcome.Status.ENFORCED : LinkOutcome.Status.REFUSED, refusal);
    }

    /** The references of verified files that are among none of the links. */
    List<String> unchecked(List<LinkOutcome> links) {
        Map<List<String>, Long> counts =
                links.stream().collect(Collectors.groupingBy(link -> ends(link.between()), Collectors.counting()));
        List<String> remarks = new ArrayList<>();
        for (MigratedFile file : migration.files()) {
            for (String parent : file.parents()) {
                long declared = file.references().stream()
                        .filter(reference -> reference.parentFile().equals(parent))
                        .count();
                if (isDone(file.name()) && counts.getOrDefault(List.of(file.name(), parent), 0L) < declared) {
                    remarks.add(file.name() + ": a reference to " + parent + " is not checked");
                }
            }
        }
        return remarks;
    }

    /** The whole of {@code schema.sql}. */
    String script(List<LinkOutcome> links) {
        Map<Boolean, List<Link>> byFate = links.stream()
                .collect(Collectors.partitioningBy(
                        link -> link.status().holds()
                                && tables.keySet()
                                        .containsAll(List.of(
                                                link.link().table(), link.link().parent())),
                        Collectors.mapping(LinkOutcome::link, Collectors.toList())));
        return LinkScript.of(
                List.copyOf(tables.values()),
                requireNonNull(byFate.get(true)),
                requireNonNull(byFate.get(false)),
                target.dialect);
    }
}
