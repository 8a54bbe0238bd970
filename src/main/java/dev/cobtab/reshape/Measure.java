package dev.cobtab.reshape;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TypedAs;
import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** How the values of one input column reach a pivoted column: what they are read as, and how they are combined. */
final class Measure {
    /** Numbers the measures that a step was given. Those of discovered columns have the number of their pattern. */
    final int template;

    final int column;
    final Aggregate aggregate;

    /** What each value is converted to on its way in. */
    final TypedAs stored;

    /**
     * Min and max compare plain text as numbers, if that is what all of it turns out to be. A lane may see this change
     * during its turn, which is safe because it only ever becomes false.
     */
    boolean mayBeNumbers;

    private final @Nullable TypedAs declared;
    private final boolean untyped;
    private final boolean converts;
    private boolean sawNumber;
    private final DecimalVector probe = (DecimalVector) ColumnType.NUMBER.newVector();

    Measure(int template, int column, ColumnType source, @Nullable TypedAs declared, Aggregate aggregate, Place place) {
        this.template = template;
        this.column = column;
        this.aggregate = aggregate;
        this.declared = declared;
        ColumnType type = declared == null || aggregate == Aggregate.COUNT ? source : declared.type();
        boolean adds = aggregate == Aggregate.SUM || aggregate == Aggregate.AVG;
        if ((adds && type.kind() != ColumnType.Kind.TEXT && !type.kind().isNumeric())
                || (declared != null
                        && declared.pattern() == null
                        && !Conversions.isPossible(source.kind(), type.kind()))) {
            throw Diagnostic.of("a " + source.kind().label() + " cannot be "
                            + (adds ? "added up" : "read as a " + type.kind().label()))
                    .at(place)
                    .help("choose another type or aggregate")
                    .inputFault();
        }
        if (aggregate == Aggregate.CONCAT) {
            stored = new TypedAs(ColumnType.TEXT, null);
        } else if (adds && type.kind() == ColumnType.Kind.TEXT) {
            stored = new TypedAs(ColumnType.NUMBER, null);
        } else {
            stored = declared != null && aggregate != Aggregate.COUNT ? declared : new TypedAs(type, null);
        }
        untyped = (aggregate == Aggregate.MIN || aggregate == Aggregate.MAX)
                && declared == null
                && stored.type().kind() == ColumnType.Kind.TEXT
                && stored.type().size() == 0;
        mayBeNumbers = untyped;
        converts = declared != null || source.kind() != stored.type().kind();
    }

    private Measure(Measure template) {
        column = template.column;
        aggregate = template.aggregate;
        stored = template.stored;
        declared = template.declared;
        mayBeNumbers = template.mayBeNumbers;
        untyped = template.untyped;
        converts = template.converts;
        this.template = template.template;
    }

    /** The same for one more pivoted column, which its own values alone make text or numbers. */
    Measure forNewColumn() {
        return new Measure(this);
    }

    /** Whether numbers were compared as text, because of a value that is none. */
    boolean isMixed() {
        return sawNumber && !mayBeNumbers;
    }

    /** The type of the pivoted column, once all rows are in. */
    ColumnType resultType() {
        ColumnType type = stored.type();
        boolean exact = type.kind() == ColumnType.Kind.DECIMAL;
        return switch (aggregate) {
            case COUNT -> ColumnType.BIGINT;
            case SUM -> exact && declared == null ? ColumnType.holding(type, type, 12) : type;
            case AVG -> exact && (declared == null || !type.hasFixedScale()) ? Decimals.QUOTIENT : type;
            default -> mayBeNumbers ? ColumnType.NUMBER : type;
        };
    }

    /**
     * Adds a row's value, as it is stored, for a pivoted column.
     *
     * @throws BadValue if the value is not of the column's type; something has been added all the same
     */
    void read(Batch input, int row, NumberStyle style, int pivoted, RowValues out) {
        Vector source = input.column(column);
        if (converts) {
            Vector converted = out.addUnset(pivoted, this);
            stored.convert(source, row, converted, out.lastIndex(), style);
            return;
        }
        out.add(pivoted, source, row);
        if ((mayBeNumbers || (untyped && !sawNumber))
                && !source.isNull(row)
                && ((TextVector) source).lengths()[row] > 0) {
            probe.reset(1);
            boolean number = Decimals.tryParse((TextVector) source, row, probe, 0, style);
            sawNumber |= number;
            mayBeNumbers &= number;
        }
    }
}
