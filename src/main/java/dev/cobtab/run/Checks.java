package dev.cobtab.run;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.Binder;
import dev.cobtab.expr.Environment;
import dev.cobtab.expr.Scope;
import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.node.Rows;
import dev.cobtab.expr.syntax.Syntax;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Totals;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The --check conditions, which tie the tables to control totals once all rows are in. */
final class Checks implements Scope {
    private final List<Totals> tables;
    private final List<String> seen = new ArrayList<>();
    private final boolean counted;

    private Checks(List<Totals> tables, boolean counted) {
        this.tables = tables;
        this.counted = counted;
    }

    /** Finds mistakes in the conditions before any row is read. */
    static void validate(Settings settings, List<Schema> tables, Environment environment) {
        for (PlacedText condition : settings.expressions(RunOptions.CHECK)) {
            Binder binder =
                    new Binder(new Checks(tables.stream().map(Totals::new).toList(), false), environment);
            binder.condition(binder.parse(condition, null));
        }
    }

    static void requireRecords(Settings settings, long read) {
        long wanted = settings.get(RunOptions.RECORDS, read);
        if (wanted != read) {
            throw Diagnostic.of("a check failed: the input has " + Words.count(read, "record") + ", and should have "
                            + Words.number(wanted))
                    .at(settings.expressions(RunOptions.RECORDS).get(0).place())
                    .help("check that the file is whole; if it is a newer extract, correct or remove this count")
                    .inputFault();
        }
    }

    static void require(List<PlacedText> conditions, List<Totals> tables, Environment environment) {
        for (PlacedText condition : conditions) {
            Checks scope = new Checks(tables, true);
            Binder binder = new Binder(scope, environment);
            Rows one = new Rows((row, reason) -> scope.seen.add(reason));
            one.setRange(0, 1);
            if (binder.condition(binder.parse(condition, null)).test(one).values()[0] != 1) {
                throw Diagnostic.of("a check failed: " + condition.text().strip())
                        .at(condition.place())
                        .note(String.join("; ", scope.seen))
                        .help(
                                "check that the file is whole, and whether records were rejected; --report DIR keeps the rejects of a failed run")
                        .inputFault();
            }
        }
    }

    @Override
    public Collection<String> names() {
        List<String> names = new ArrayList<>();
        for (Totals table : tables) {
            names.add(table.schema().name());
            names.addAll(table.schema().columnNames());
        }
        return names;
    }

    private record Found(Totals table, int column) {
        ColumnType type() {
            return table.schema().columns().get(column).type();
        }
    }

    private @Nullable Found column(Syntax.Reference reference) {
        int dot = reference.name().indexOf('.');
        String name = reference.name().substring(dot + 1);
        List<String> groups = dot > 0
                ? List.of(reference.name().substring(0, dot))
                : reference.parts().subList(1, reference.parts().size());
        List<Found> found = new ArrayList<>();
        for (Totals table : tables) {
            int qualified = groups.isEmpty() ? -1 : table.schema().indexOf(groups.get(0) + "_" + name);
            boolean inTable = groups.isEmpty()
                    || groups.stream()
                            .anyMatch(group -> Schema.fold(group)
                                    .equals(Schema.fold(table.schema().name())));
            int index = qualified < 0 && inTable ? table.schema().indexOf(name) : qualified;
            if (index >= 0) {
                found.add(new Found(table, index));
            }
        }
        if (found.size() > 1) {
            throw Diagnostic.of(name + " is in " + found.size() + " tables")
                    .at(reference.place())
                    .help("say which: "
                            + Words.list(found.stream()
                                    .map(each ->
                                            name + " OF " + each.table.schema().name())
                                    .toList()))
                    .inputFault();
        }
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    public @Nullable Node name(Syntax.Reference reference, Binder binder) {
        Found found = column(reference);
        if (found == null || !counted) {
            return found == null ? null : Node.reading(found.type(), found.type()::newVector);
        }
        if (found.table.rows() != 1) {
            throw Diagnostic.of("a check failed: " + reference.name() + " needs exactly one row of "
                            + found.table.schema().name() + ", and there are " + Words.number(found.table.rows()))
                    .at(reference.place())
                    .help(
                            found.table.rows() == 0
                                    ? "check that the file is whole"
                                    : "to add them up, write sum(" + reference.name() + ")")
                    .inputFault();
        }
        return value(reference.name(), found.type(), found.table.only(found.column));
    }

    @Override
    public @Nullable Node call(Syntax.Call call, Binder binder) {
        boolean count = call.name().equalsIgnoreCase("count");
        if (call.arguments().size() != 1
                || !(count || call.name().equalsIgnoreCase("sum"))
                || !(call.arguments().get(0) instanceof Syntax.Reference reference)) {
            return null;
        }
        String label = call.name() + "(" + reference.name() + ")";
        for (Totals table : tables) {
            if (count && Schema.fold(table.schema().name()).equals(Schema.fold(reference.name()))) {
                return value(label, ColumnType.BIGINT, BigDecimal.valueOf(table.rows()));
            }
        }
        Found found = column(reference);
        if (found == null || (!count && found.type().kind() != ColumnType.Kind.DECIMAL)) {
            throw Diagnostic.of(
                            found == null
                                    ? "no table or column is named " + reference.name()
                                    : reference.name() + " is not an exact number")
                    .at(reference.place())
                    .help(
                            found == null
                                    ? Words.suggest(Schema.fold(reference.name()), names())
                                    : "give it a decimal type with --field or --type")
                    .inputFault();
        }
        return value(
                label,
                ColumnType.NUMBER,
                count
                        ? BigDecimal.valueOf(found.table.rows() - found.table.nulls(found.column))
                        : found.table.sum(found.column));
    }

    private Node value(String label, ColumnType type, @Nullable Object value) {
        seen.add(label + " is " + (value instanceof BigDecimal number ? number.toPlainString() : value));
        Vector vector = type.newVector();
        vector.reset(1);
        vector.set(0, value);
        return Node.reading(type, () -> vector);
    }
}
