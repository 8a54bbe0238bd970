package dev.cobtab.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One set of repeating input columns, matched to a table. */
final class RepeatingColumns {
    final String name;
    final int occurrences;

    /** What one occurrence becomes: its label if it has one, then its values. */
    final List<Column> columns = new ArrayList<>();

    /** The input columns, occurrence by occurrence. */
    final int[] sources;

    private final int width;
    private final List<byte[]> labels = new ArrayList<>();

    RepeatingColumns(NormalizeSpec.Occurs spec, Schema input) {
        name = spec.name();
        width = spec.fields().size();
        sources = spec.sources().stream()
                .flatMapToInt(source -> expand(source, input))
                .toArray();
        occurrences = sources.length / width;
        if (sources.length % width != 0) {
            throw Diagnostic.of(name + " has " + Words.count(width, "field") + ", so its " + sources.length
                            + " columns make no whole number of occurrences")
                    .at(spec.sources().get(0).place())
                    .help("list every field of the first occurrence, then of the second, and so on")
                    .inputFault();
        }
        if (!spec.labels().isEmpty() && spec.labels().size() != occurrences) {
            throw Diagnostic.of(name + " has " + Words.count(occurrences, "occurrence") + " but "
                            + Words.count(spec.labels().size(), "label"))
                    .at(spec.labels().get(0).place())
                    .help("give one label for each")
                    .inputFault();
        }
        if (!spec.labelColumn().isEmpty()) {
            columns.add(new Column(spec.labelColumn(), ColumnType.TEXT));
            for (int i = 0; i < occurrences; i++) {
                labels.add((spec.labels().isEmpty()
                                ? input.columns().get(sources[i * width]).name()
                                : spec.labels().get(i).text())
                        .getBytes(UTF_8));
            }
        }
        for (int field = 0; field < width; field++) {
            ColumnType type = input.columns().get(sources[field]).type();
            for (int at = field; at < sources.length; at += width) {
                ColumnType other = input.columns().get(sources[at]).type();
                // A double cannot hold every decimal.
                type = type.kind() != other.kind()
                                && type.kind().isNumeric()
                                && other.kind().isNumeric()
                        ? ColumnType.NUMBER
                        : ColumnType.common(type, other);
            }
            columns.add(new Column(spec.fields().get(field), type));
        }
    }

    private static IntStream expand(PlacedText source, Schema input) {
        int dots = input.indexOf(source.text()) < 0 ? source.text().indexOf("..") : -1;
        int first = input.require(dots < 0 ? source.text() : source.text().substring(0, dots), source.place());
        int last = dots < 0 ? first : input.require(source.text().substring(dots + 2), source.place());
        if (last < first) {
            throw Diagnostic.of("this run of columns goes backwards")
                    .at(source.place())
                    .help("name its first column first")
                    .inputFault();
        }
        return IntStream.rangeClosed(first, last);
    }

    boolean isEmpty(Batch input, int row, int occurrence) {
        for (int field = 0; field < width; field++) {
            Vector column = input.column(sources[occurrence * width + field]);
            if (!column.isNull(row) && !(column instanceof TextVector text && isBlank(text, row))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBlank(TextVector text, int row) {
        return text.lengths()[row] == 0
                || (text.bytes()[text.starts()[row]] <= ' ' && text.text(row).isBlank());
    }

    /** Fills {@link #columns} from {@code first} on. An occurrence that the set does not have gives nulls. */
    void fill(Batch input, int[] rows, int[] occurrenceOf, Batch out, int first) {
        for (int column = 0; column < columns.size(); column++) {
            Vector values = out.column(first + column);
            int field = column - (labels.isEmpty() ? 0 : 1);
            values.reset(out.rows());
            for (int row = 0; row < out.rows(); row++) {
                int occurrence = occurrenceOf[row];
                if (occurrence >= occurrences) {
                    values.setNull(row);
                } else if (field < 0) {
                    ((TextVector) values).set(row, labels.get(occurrence), 0, labels.get(occurrence).length);
                } else {
                    Vector source = input.column(sources[occurrence * width + field]);
                    if (source.type().kind() == values.type().kind()) {
                        values.copy(row, source, rows[row]);
                    } else {
                        Conversions.convert(source, rows[row], values, row, NumberStyle.PLAIN);
                    }
                }
            }
        }
    }
}
