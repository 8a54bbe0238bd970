package dev.cobtab.reshape;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.pipeline.FailedRow;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TypedAs;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.ByteKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns that a pivot makes, declared or discovered, and which of them each input row feeds. */
final class PivotColumns {
    private static final int MOST_EXAMPLES = 5;
    private static final int[] NO_COLUMNS = {};

    /** One key column: the lists of pivoted columns by its values, and the measures that a new value gets columns for. */
    private record Series(int key, ByteKeys values, List<int[]> lists, List<Measure> discovers) {}

    final int[] group;
    final List<Measure> measures = new ArrayList<>();
    final Slots.Meter meter = new Slots.Meter();

    private final Schema input;
    private final DenormalizeSpec spec;
    private final NumberStyle style;
    private final List<Measure> templates = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final Map<Integer, Series> byKey = new LinkedHashMap<>();
    private final Set<Integer> used = new HashSet<>();
    private final Set<String> untakenExamples = new LinkedHashSet<>();
    private final TextVector keyText = (TextVector) ColumnType.TEXT.newVector();
    private final Series[] series;
    private Cells[] cells = new Cells[1];
    private long untaken;

    PivotColumns(Schema input, DenormalizeSpec spec, NumberStyle style) {
        this.input = input;
        this.spec = spec;
        this.style = style;
        if (spec.keys().size() > 1 && spec.keys().size() != spec.values().size()) {
            throw Diagnostic.of("there are " + spec.keys().size() + " key columns but "
                            + Words.count(spec.values().size(), "value column"))
                    .at(spec.keys().get(0).place())
                    .help("give one key, or one for each value")
                    .inputFault();
        }
        for (int i = 0; i < spec.values().size() && spec.targets().isEmpty(); i++) {
            PlacedText value = spec.values().get(i);
            Measure measure = measure(value, null, spec.aggregate());
            if (spec.keys().isEmpty()) {
                addColumn(seriesOf(i), "", input.columns().get(measure.column).name(), measure);
            } else {
                seriesOf(i).discovers.add(measure);
            }
        }
        spec.targets().forEach(this::declare);
        series = byKey.values().toArray(new Series[0]);
        group = spec.group().isEmpty()
                ? IntStream.range(0, input.columns().size())
                        .filter(column -> !used.contains(column))
                        .toArray()
                : spec.group().stream().mapToInt(this::column).toArray();
    }

    private int column(PlacedText name) {
        int column = input.require(name.text(), name.place());
        used.add(column);
        return column;
    }

    private Measure measure(PlacedText field, @Nullable TypedAs type, Aggregate aggregate) {
        int column = column(field);
        templates.add(new Measure(
                templates.size(), column, input.columns().get(column).type(), type, aggregate, field.place()));
        return templates.get(templates.size() - 1);
    }

    private Series seriesOf(int value) {
        int key = spec.keys().isEmpty()
                ? -1
                : column(spec.keys().get(Math.min(value, spec.keys().size() - 1)));
        return byKey.computeIfAbsent(
                key, column -> new Series(column, new ByteKeys(), new ArrayList<>(), new ArrayList<>()));
    }

    private void declare(DenormalizeSpec.Target target) {
        PlacedText field = target.field() != null || spec.values().isEmpty()
                ? target.field()
                : spec.values().get(0);
        if (field == null) {
            throw Diagnostic.of(target.name().text() + " has no value column")
                    .at(target.name().place())
                    .help("pass --value, or write NAME=KEY:FIELD")
                    .inputFault();
        }
        int value = spec.values().stream()
                .map(name -> Schema.fold(name.text()))
                .toList()
                .indexOf(Schema.fold(field.text()));
        addColumn(
                seriesOf(Math.max(0, value)),
                spec.keys().isEmpty() ? "" : target.key(),
                target.name().text(),
                measure(field, target.type(), target.aggregate() == null ? spec.aggregate() : target.aggregate()));
    }

    private void addColumn(Series owner, String key, String name, Measure measure) {
        keyText.reset(1);
        keyText.set(0, key);
        int list = owner.values.find(keyText.bytes(), 0, keyText.lengths()[0]);
        if (list < 0) {
            list = owner.values.add(keyText.bytes(), 0, keyText.lengths()[0]);
            owner.lists.add(NO_COLUMNS);
        }
        int[] longer = Arrays.copyOf(owner.lists.get(list), owner.lists.get(list).length + 1);
        longer[longer.length - 1] = names.size();
        owner.lists.set(list, longer);
        cells = names.size() < cells.length ? cells : Arrays.copyOf(cells, 2 * names.size());
        cells[names.size()] = Cells.of(measure, spec.separator(), style, meter);
        names.add(name);
        measures.add(measure);
        if (names.size() > Limit.PIVOT_COLUMNS.most()) {
            throw Limit.PIVOT_COLUMNS
                    .exceeded()
                    .help("check that --key names the right column, or declare the wanted ones with --target")
                    .inputFault();
        }
    }

    RowValues newValues() {
        return new RowValues(templates);
    }

    /** The cells of each measure, with room to spare after the last. */
    Cells[] cells() {
        return cells;
    }

    /** Whether the result's columns and types are known before any row is read. */
    boolean isSettled() {
        return Arrays.stream(series).allMatch(each -> each.discovers.isEmpty())
                && measures.stream().noneMatch(measure -> measure.mayBeNumbers);
    }

    /** Adds a row's values. One that fails is added as null, and reported. */
    void read(Batch batch, int row, RowValues out, Consumer<FailedRow.Failure> failures) {
        for (Series each : series) {
            for (int cell : cellsFor(each, batch, row)) {
                try {
                    measures.get(cell).read(batch, row, style, cell, out);
                } catch (BadValue bad) {
                    out.removeLast();
                    out.addUnset(cell, measures.get(cell)).setNull(out.lastIndex());
                    failures.accept(new FailedRow.Failure(
                            names.get(cell),
                            input.columns().get(measures.get(cell).column).name() + ": " + bad.reason(),
                            "correct the row, or the column's type"));
                }
            }
        }
    }

    private int[] cellsFor(Series each, Batch batch, int row) {
        if (each.key < 0) {
            return each.lists.get(0);
        }
        Vector keys = batch.column(each.key);
        int at = keys instanceof TextVector ? row : 0;
        TextVector text = keys instanceof TextVector own ? own : keyText;
        if (text == keyText) {
            keyText.reset(1);
            Conversions.convert(keys, row, keyText, 0, style);
        }
        int list = each.values.find(text.bytes(), text.starts()[at], text.lengths()[at]);
        if (list >= 0) {
            return each.lists.get(list);
        }
        return discover(each, text.text(at));
    }

    private int[] discover(Series each, String key) {
        if (each.discovers.isEmpty() || key.isEmpty()) {
            untaken++;
            if (untakenExamples.size() < MOST_EXAMPLES) {
                untakenExamples.add(key.isEmpty() ? "(none)" : key);
            }
            return NO_COLUMNS;
        }
        each.discovers.forEach(measure -> addColumn(
                each,
                key,
                spec.values().size() == 1
                        ? key
                        : key + "_" + input.columns().get(measure.column).name(),
                measure.forNewColumn()));
        return each.lists.get(each.lists.size() - 1);
    }

    /** A name that differs from an earlier one only in case is numbered, since databases would take them as one. */
    Schema schema() {
        List<Column> columns = new ArrayList<>(
                Arrays.stream(group).mapToObj(input.columns()::get).toList());
        Set<String> taken = new HashSet<>(columns.stream()
                .map(column -> column.name().toUpperCase(Locale.ROOT))
                .toList());
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            for (int number = 2; !taken.add(name.toUpperCase(Locale.ROOT)); number++) {
                name = names.get(i) + "_" + number;
            }
            columns.add(new Column(name, measures.get(i).resultType()));
        }
        return Schema.keyless(spec.name(), columns);
    }

    /** What the user should know about values that reached no column. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (untaken > 0) {
            notes.add(spec.name() + ": " + Words.count(untaken, "row") + " had a key that no target takes: "
                    + Words.list(untakenExamples));
        }
        List<String> mixed = IntStream.range(0, names.size())
                .filter(column -> measures.get(column).isMixed())
                .mapToObj(names::get)
                .toList();
        if (!mixed.isEmpty()) {
            notes.add(spec.name() + ": compared as text, since not every value is a number: " + Words.list(mixed)
                    + "; --type NAME=decimal rejects the others instead");
        }
        List<String> left = IntStream.range(0, input.columns().size())
                .filter(column -> !used.contains(column) && !spec.group().isEmpty())
                .mapToObj(input.columnNames()::get)
                .toList();
        if (!left.isEmpty()) {
            notes.add(spec.name() + ": left out, as neither group, key nor value: " + Words.list(left));
        }
        return notes;
    }
}
