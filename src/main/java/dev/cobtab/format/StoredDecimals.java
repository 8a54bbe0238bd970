package dev.cobtab.format;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Schema;

/** How targets that need a fixed scale store exact numbers. */
public final class StoredDecimals {
    /** What a decimal of no fixed scale becomes where a database needs one. A value that does not fit it is refused. */
    public static final ColumnType ANY_DECIMAL = ColumnType.decimal(38, 10);

    private StoredDecimals() {}

    /** The type that a column is stored as. */
    public static ColumnType of(ColumnType type) {
        return type.kind() == ColumnType.Kind.DECIMAL && !type.hasFixedScale() ? ANY_DECIMAL : type;
    }

    public static boolean isLong(ColumnType type) {
        return type.hasFixedScale() && type.scale() == 0 && type.size() <= DecimalVector.LONG_DIGITS;
    }

    public static CobtabException needsScale(Schema table, int column, BadValue unfit) {
        return Diagnostic.of(table.name() + "." + table.columns().get(column).name() + ": " + unfit.reason())
                .help("give the column a type that holds it, such as --type "
                        + table.columns().get(column).name() + "=decimal(38,18); or round it")
                .inputFault();
    }
}
