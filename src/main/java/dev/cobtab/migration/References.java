package dev.cobtab.migration;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Name;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.Column;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the columns that a reference means, and holds them against the parent's key. */
final class References {
    private References() {}

    /** The fields may be a group, and may start with the name of their table. Otherwise the first table that has them all holds them. */
    static PlannedFile.Columns columns(MigratedFile file, PlacedText fields, SourcePlan plan, List<Schema> written) {
        List<String> names = new ArrayList<>();
        String qualifier = "";
        for (String part : fields.text().split(",", -1)) {
            int dot = part.indexOf('.');
            qualifier = dot < 0 ? qualifier : part.substring(0, dot);
            names.add(part.substring(dot + 1).strip());
        }
        List<Schema> tables = qualifier.isEmpty() ? written : List.of(table(file.name(), qualifier, written, fields));
        List<PlannedFile.Columns> found = new ArrayList<>();
        for (Schema table : tables) {
            List<List<String>> columns =
                    names.stream().map(name -> columnsOf(name, table, plan)).toList();
            // A detail repeats its master's key, which the master answers for.
            boolean onlyRepeats = qualifier.isEmpty()
                    && columns.stream()
                            .flatMap(List::stream)
                            .allMatch(name -> isCopy(table.columns().get(table.indexOf(name))));
            if (columns.stream().noneMatch(List::isEmpty) && !onlyRepeats) {
                found.add(new PlannedFile.Columns(
                        table, columns.stream().flatMap(List::stream).toList()));
            }
        }
        if (found.size() > 1) {
            throw Diagnostic.of(fields.text() + " is in several tables of " + file.name())
                    .at(fields.place())
                    .help("write one of: "
                            + Words.list(found.stream()
                                    .map(each -> each.table().name() + "." + fields.text())
                                    .toList()))
                    .inputFault();
        }
        if (found.isEmpty()) {
            throw Diagnostic.of("no table of " + file.name() + " has " + fields.text())
                    .at(fields.place())
                    .help(Words.suggest(
                            Schema.fold(names.get(0)),
                            tables.stream()
                                    .flatMap(table -> table.columnNames().stream())
                                    .toList()))
                    .inputFault();
        }
        return found.get(0);
    }

    private static boolean isCopy(Column column) {
        return column.role() == Column.Role.MASTER_KEY || column.role() == Column.Role.PARENT_BUSINESS_KEY;
    }

    private static List<String> columnsOf(String name, Schema table, SourcePlan plan) {
        if (table.indexOf(name) >= 0) {
            return List.of(table.columns().get(table.indexOf(name)).name());
        }
        TableModel model = plan.model();
        List<Item> items = model.layout().findAll(Name.parse(name));
        return model.placements().stream()
                .filter(placed -> items.size() == 1
                        && placed.item().isWithin(items.get(0))
                        && model.schemas().get(placed.table()).name().equals(table.name()))
                .sorted(Comparator.comparingInt(placed -> placed.item().offset()))
                .map(placed -> table.columns().get(placed.column()).name())
                .toList();
    }

    private static Schema table(String file, String name, List<Schema> tables, PlacedText where) {
        return tables.stream()
                .filter(table -> Schema.fold(table.name()).equals(Schema.fold(name))
                        || Schema.fold(table.name()).equals(Schema.fold(file + "_" + name.strip())))
                .findFirst()
                .orElseThrow(() -> Diagnostic.of(file + " has no table " + name)
                        .at(where.place())
                        .help(Words.suggest(
                                name, tables.stream().map(Schema::name).toList()))
                        .inputFault());
    }

    static Link link(MigratedFile.Referral reference, PlannedFile.Columns own, PlannedFile parentFile) {
        PlacedText where = reference.fields();
        String name = reference.parentTable().isEmpty() ? parentFile.master() : reference.parentTable();
        if (name.isEmpty()) {
            throw Diagnostic.of(parentFile.name() + " has no one table with a key")
                    .at(where.place())
                    .help("give it a primary-key, or name one of its tables, as in " + parentFile.name() + "."
                            + parentFile.tableNames().get(0))
                    .inputFault();
        }
        Schema parent = table(parentFile.name(), name, parentFile.tables(), where);
        if (!PlannedFile.hasBusinessKey(parent)) {
            throw Diagnostic.of(parent.name() + " has no business key to refer to")
                    .at(where.place())
                    .help("give " + parentFile.name() + " a primary-key")
                    .inputFault();
        }
        if (parent.primaryKey().size() != own.names().size()) {
            throw Diagnostic.of("the key of " + parent.name() + " is " + Words.list(parent.primaryKey())
                            + ", and this is " + Words.list(own.names()))
                    .at(where.place())
                    .help("name one field for each of its columns, in their order and with commas between them")
                    .inputFault();
        }
        for (int i = 0; i < own.names().size(); i++) {
            Column column =
                    own.table().columns().get(own.table().indexOf(own.names().get(i)));
            Column key = parent.columns().get(i);
            if (column.type().kind() != key.type().kind()
                    || column.type().scale() != key.type().scale()) {
                throw Diagnostic.of(column.name() + " is " + column.type() + ", and " + key.name() + " of "
                                + parent.name() + " is " + key.type())
                        .at(where.place())
                        .help("read both alike, as with field: {" + column.name() + ": number}, or with text")
                        .inputFault();
            }
        }
        return new Link(own.table().name(), own.names(), parent.name(), parent.primaryKey());
    }
}
