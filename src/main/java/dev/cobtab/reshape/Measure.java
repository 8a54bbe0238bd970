package dev.cobtab.reshape;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TypedAs;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.ValueBytes;
import org.jspecify.annotations.Nullable;

/** How the values of one input column reach a pivoted column: what they are read as, and how they are combined. */
final class Measure {
    final int column;
    final Aggregate aggregate;

    /** What each value is converted to on its way in. */
    final TypedAs stored;

    /** Min and max compare plain text as numbers, if that is what all of it turns out to be. */
    boolean mayBeNumbers;

    private final @Nullable TypedAs declared;
    private final Vector converted;
    private boolean sawNumber;
    private final DecimalVector probe = (DecimalVector) ColumnType.NUMBER.newVector();

    Measure(int column, ColumnType source, @Nullable TypedAs declared, Aggregate aggregate, Place place) {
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
        mayBeNumbers = wasUntyped();
        converted = stored.type().newVector();
    }

    private boolean wasUntyped() {
        return (aggregate == Aggregate.MIN || aggregate == Aggregate.MAX)
                && declared == null
                && stored.type().equals(ColumnType.TEXT);
    }

    private Measure(Measure template) {
        column = template.column;
        aggregate = template.aggregate;
        stored = template.stored;
        declared = template.declared;
        mayBeNumbers = template.mayBeNumbers;
        converted = template.converted;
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

    /** @throws BadValue if the value is not of the column's type */
    void write(Batch input, int row, NumberStyle style, ByteRun out) {
        Vector source = input.column(column);
        if (source.type().kind() == converted.type().kind() && declared == null) {
            if ((mayBeNumbers || (wasUntyped() && !sawNumber))
                    && !source.isNull(row)
                    && ((TextVector) source).lengths()[row] > 0) {
                probe.reset(1);
                boolean number = Decimals.tryParse((TextVector) source, row, probe, 0, style);
                sawNumber |= number;
                mayBeNumbers &= number;
            }
            ValueBytes.write(source, row, out);
        } else {
            converted.reset(1);
            stored.convert(source, row, converted, 0, style);
            ValueBytes.write(converted, 0, out);
        }
    }
}
