package dev.cobtab.format;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Matches the columns that a stored table has to those that are wanted. */
public final class ColumnMatch {
    private ColumnMatch() {}

    /** Does what {@link Schema#indexOf} does, in a time that does not grow with the table. */
    public static ToIntFunction<String> finder(Schema table) {
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> folded = new HashMap<>();
        for (int i = 0; i < table.columns().size(); i++) {
            exact.put(table.columns().get(i).name(), i);
            folded.putIfAbsent(Schema.fold(table.columns().get(i).name()), i);
        }
        return name -> {
            Integer index = exact.get(name);
            return index != null ? index : folded.getOrDefault(Schema.fold(name), -1);
        };
    }

    /** For each stored column, its position in the wanted schema. A missing, extra or repeated column is a fault. */
    public static int[] positions(String file, List<String> stored, Schema wanted) {
        ToIntFunction<String> finder = finder(wanted);
        int[] positions = new int[stored.size()];
        int[] uses = new int[wanted.columns().size()];
        for (int i = 0; i < positions.length; i++) {
            int found = finder.applyAsInt(stored.get(i));
            positions[i] = found >= 0 ? found : wanted.require(stored.get(i), new Place.Named(file));
            uses[positions[i]]++;
        }
        for (int column = 0; column < uses.length; column++) {
            if (uses[column] != 1) {
                throw Diagnostic.of(file + " needs one column "
                                + wanted.columns().get(column).name())
                        .help("`cobtab layout` lists each table's columns")
                        .inputFault();
            }
        }
        return positions;
    }

    /** Other programs go by a column's exact name or by its place, so both have to be as they were written. */
    public static void requireAsWritten(String file, List<String> stored, Schema wanted) {
        List<String> names = wanted.columnNames();
        for (int i = 0; i < Math.max(stored.size(), names.size()); i++) {
            String found = i < stored.size() ? Words.quote(stored.get(i)) : "nothing";
            String written = i < names.size() ? Words.quote(names.get(i)) : "nothing";
            if (i >= stored.size() || i >= names.size() || !stored.get(i).equals(names.get(i))) {
                throw altered(
                        file,
                        "it has " + found + " as the name of column " + (i + 1) + ", where " + written
                                + " was written");
            }
        }
    }

    public static CobtabException altered(String where, String how) {
        return Diagnostic.of("the table is not as it was written: " + how)
                .at(where)
                .help("restore it, or convert the source again")
                .inputFault();
    }

    public static CobtabException unfit(Schema table, String where, String column, String reason) {
        return Diagnostic.of(table.name() + (column.isEmpty() ? "" : "." + column) + ": " + reason)
                .at(where)
                .help("correct the value")
                .inputFault();
    }
}
