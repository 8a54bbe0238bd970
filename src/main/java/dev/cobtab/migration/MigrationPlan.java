package dev.cobtab.migration;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** The tables of all files, and the links between them. A fault in one file's layout or references is that file's alone. */
public final class MigrationPlan {
    /** A link, and the files that its tables belong to. */
    public record FileLink(String child, String parent, Link link) {}

    private final Map<String, PlannedFile> planned = new LinkedHashMap<>();
    private final Map<String, CobtabException> faults = new HashMap<>();
    private final List<FileLink> links = new ArrayList<>();
    private final Map<String, String> ownerOfTable = new HashMap<>();

    /** @param loaded gives the tables that a file was last loaded into */
    public MigrationPlan(MigrationFile migration, Function<String, List<String>> loaded) {
        TableNames names = new TableNames(migration.files(), loaded);
        migration
                .files()
                .forEach(file ->
                        loaded.apply(file.name()).forEach(table -> ownerOfTable.put(Schema.fold(table), file.name())));
        each(migration, names::add);
        each(migration, file -> planned.put(file.name(), plan(file, names)));
        Map<String, PlannedFile> readable = Map.copyOf(planned);
        each(migration, file -> links.addAll(linksOf(requireNonNull(readable.get(file.name())), readable)));
        planned.keySet().removeAll(faults.keySet());
    }

    private void each(MigrationFile migration, Consumer<MigratedFile> step) {
        for (MigratedFile file : migration.files()) {
            try {
                if (!file.isDoubted() && !faults.containsKey(file.name())) {
                    step.accept(file);
                }
            } catch (CobtabException fault) {
                faults.put(file.name(), fault);
            }
        }
    }

    private PlannedFile plan(MigratedFile file, TableNames names) {
        Settings settings = names.named(file);
        SourcePlan plan = SourcePlan.of(SourceOptions.parse(settings));
        List<String> chosen =
                settings.texts(RunOptions.TABLE).stream().map(Schema::fold).toList();
        List<Schema> tables = plan.tables().stream()
                .filter(table -> chosen.isEmpty() || chosen.contains(Schema.fold(table.name())))
                .toList();
        settings.texts(RunOptions.TABLE).forEach(plan::tableIndex);
        for (Schema table : tables) {
            String owner = ownerOfTable.computeIfAbsent(Schema.fold(table.name()), name -> file.name());
            if (!owner.equals(file.name())) {
                throw Diagnostic.of(owner + " has a table " + table.name() + " too")
                        .help("give one of them another name, with name: {OLD: NEW}")
                        .inputFault();
            }
        }
        List<PlannedFile.Columns> referring = file.references().stream()
                .map(reference -> References.columns(file, reference.fields(), plan, tables))
                .toList();
        return new PlannedFile(
                file,
                settings,
                tables,
                names.master(file),
                DigestUtils.sha256Hex(plan.model().layout().source()),
                referring);
    }

    private static List<FileLink> linksOf(PlannedFile child, Map<String, PlannedFile> files) {
        Set<FileLink> links = new LinkedHashSet<>();
        for (int i = 0; i < child.referring().size(); i++) {
            MigratedFile.Referral reference = child.file().references().get(i);
            PlannedFile parent = files.get(reference.parentFile());
            if (parent != null) {
                links.add(new FileLink(
                        child.name(),
                        parent.name(),
                        References.link(reference, child.referring().get(i), parent)));
            }
        }
        return List.copyOf(links);
    }

    /** Null for a file with a doubt or a fault. */
    public @Nullable PlannedFile file(String name) {
        return planned.get(name);
    }

    public @Nullable CobtabException faultOf(String name) {
        return faults.get(name);
    }

    /** Those of the references whose two files could be read. */
    public List<FileLink> links() {
        return links;
    }
}
