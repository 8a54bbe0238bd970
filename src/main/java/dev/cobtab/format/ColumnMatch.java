package dev.cobtab.format;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.table.Schema;
import java.util.Arrays;
import java.util.List;

/** Matches the columns that a stored table has to those that are wanted. */
public final class ColumnMatch {
    private ColumnMatch() {}

    /** For each stored column, its position in the wanted schema. A missing or extra column is a fault. */
    public static int[] positions(String file, List<String> stored, Schema wanted) {
        int[] positions = stored.stream()
                .mapToInt(name -> wanted.require(name, new Place.Named(file)))
                .toArray();
        for (int column = 0; column < wanted.columns().size(); column++) {
            int sought = column;
            if (Arrays.stream(positions).filter(position -> position == sought).count() != 1) {
                throw Diagnostic.of(file + " needs one column "
                                + wanted.columns().get(column).name())
                        .help("`cobtab layout` lists each table's columns")
                        .inputFault();
            }
        }
        return positions;
    }

    public static CobtabException unfit(Schema table, String where, String column, String reason) {
        return Diagnostic.of(table.name() + (column.isEmpty() ? "" : "." + column) + ": " + reason)
                .at(where)
                .help("correct the value")
                .inputFault();
    }
}
