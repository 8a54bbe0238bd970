package dev.cobtab.migration;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.mapping.rules.Naming;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
import dev.cobtab.table.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Gives a file's master table the file's name, and puts that before the name of any other table that a second file has too. A
 * table that has been loaded keeps the name that it got, whatever files come later.
 */
final class TableNames {
    /** @param others its other tables that no option renames */
    private record Own(String master, List<String> others) {}

    private final Function<String, List<String>> loaded;
    private final Map<String, Own> tables = new HashMap<>();
    private final Map<String, Set<String>> users = new HashMap<>();

    /** @param loaded gives the tables that a file was last loaded into */
    TableNames(List<MigratedFile> files, Function<String, List<String>> loaded) {
        this.loaded = loaded;
        for (MigratedFile file : files) {
            use(file.name(), file);
            loaded.apply(file.name()).forEach(table -> use(table, file));
        }
    }

    private void use(String table, MigratedFile file) {
        users.computeIfAbsent(Schema.fold(table), name -> new HashSet<>()).add(file.name());
    }

    /** Every file comes here before any is {@linkplain #named named}. */
    void add(MigratedFile file) {
        SourceSpec spec = SourceOptions.parse(file.settings());
        // Its own options may use the name that it is about to get.
        SourcePlan plan = SourcePlan.of(spec.withRules(spec.rules().withNaming(Naming.KEYLESS)));
        plan.requireSettled();
        List<Schema> roots = roots(plan);
        if (roots.size() > 1) {
            Naming keys = new Naming(spec.rules().naming().primaryKeys(), false, renames(file));
            List<Schema> named = plan.withRules(spec.rules().withNaming(keys)).tables();
            roots = IntStream.range(0, named.size())
                    .filter(i -> named.get(i).foreignKeys().isEmpty() && PlannedFile.hasBusinessKey(named.get(i)))
                    .mapToObj(plan.tables()::get)
                    .toList();
        }
        String master = roots.size() == 1 ? roots.get(0).name() : "";
        List<String> others = plan.tables().stream()
                .map(Schema::name)
                .filter(name -> !name.equals(master) && givenName(file, name).isEmpty())
                .toList();
        tables.put(file.name(), new Own(master, others));
        others.forEach(table -> use(table, file));
    }

    private static List<Schema> roots(SourcePlan plan) {
        return plan.tables().stream()
                .filter(table -> table.foreignKeys().isEmpty())
                .toList();
    }

    /** The options that may rename a table. */
    private static List<PlacedText> renames(MigratedFile file) {
        return file.settings().expressions(ReadOptions.NAME).stream()
                .filter(rule -> !rule.text().contains("."))
                .toList();
    }

    private static String givenName(MigratedFile file, String table) {
        return renames(file).stream()
                .map(rule -> rule.text().split("=", 2))
                .filter(sides -> sides.length == 2 && Schema.fold(sides[0]).equals(Schema.fold(table)))
                .map(sides -> sides[1].strip())
                .reduce("", (earlier, later) -> later);
    }

    /** The name that its master table gets, or empty. */
    String master(MigratedFile file) {
        String master = requireNonNull(tables.get(file.name())).master;
        if (master.isEmpty()) {
            return "";
        }
        return givenName(file, master).isEmpty() ? file.name() : givenName(file, master);
    }

    /** Its settings, with the options that rename its tables. */
    Settings named(MigratedFile file) {
        Own own = requireNonNull(tables.get(file.name()));
        Settings settings = file.settings().copy();
        boolean renamesMaster =
                !own.master.isEmpty() && givenName(file, own.master).isEmpty();
        if (renamesMaster) {
            settings.add(ReadOptions.NAME, own.master + "=" + file.name());
        }
        List<String> before = loaded.apply(file.name());
        for (String table : own.others) {
            String prefixed = file.name() + "_" + table;
            boolean shared = users.getOrDefault(Schema.fold(table), Set.of()).size() > 1
                    || (renamesMaster && Schema.fold(table).equals(Schema.fold(file.name())));
            if (before.contains(prefixed) || (shared && !before.contains(table))) {
                settings.add(ReadOptions.NAME, table + "=" + prefixed);
            }
        }
        return settings;
    }
}
