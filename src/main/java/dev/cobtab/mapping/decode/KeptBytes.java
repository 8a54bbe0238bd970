package dev.cobtab.mapping.decode;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.record.Mark;
import dev.cobtab.table.Batch;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.GeneratedKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code _unmapped.csv} holds for one record. */
public final class KeptBytes {
    /** The kinds of row. Unless the bytes were kept exactly, only FILLER occurs, and LENGTH where a rule or a column uses it. */
    public enum Kind {
        FILLER,
        /** Bytes that differ from those that the tables' values give. */
        BYTES,
        /** The record's length, in the offset column. */
        LENGTH,
        FRAMING,
        /** The whole of a record that is in no table. */
        RECORD;

        final String label = name().toLowerCase(Locale.ROOT);
    }

    public record Patch(int offset, String hex, boolean isFiller) {}

    final List<Patch> patches = new ArrayList<>();
    List<Mark> marks = List.of();
    int length = -1;

    @Nullable
    String whole;

    public List<Mark> marks() {
        return marks;
    }

    public @Nullable String whole() {
        return whole;
    }

    public int length() {
        return length;
    }

    public List<Patch> patches() {
        return patches;
    }

    /** Reads the rows for one key from {@code row} on, and returns the row after them. */
    public int read(Batch rows, int row, long key) {
        patches.clear();
        marks = List.of();
        length = -1;
        whole = null;
        for (; row < rows.rows() && GeneratedKeys.get(rows, 0, row) == key; row++) {
            long offset = GeneratedKeys.get(rows, 1, row);
            String hex = rows.column(2).text(row);
            String label = rows.column(3).text(row);
            Kind kind = Arrays.stream(Kind.values())
                    .filter(candidate -> candidate.label.equals(label))
                    .findFirst()
                    .orElse(null);
            if (kind == null
                    || offset < (kind == Kind.FRAMING ? -1 : 0)
                    || offset > Limit.RECORD_BYTES.most()
                    || hex.length() % 2 != 0
                    || !hex.chars().allMatch(HexFormat::isHexDigit)) {
                throw Diagnostic.of("_unmapped.csv has a damaged row for record " + key)
                        .help("restore the file, or remove the row")
                        .inputFault();
            }
            switch (kind) {
                case FILLER, BYTES -> patches.add(new Patch((int) offset, hex, kind == Kind.FILLER));
                case LENGTH -> length = (int) offset;
                case RECORD -> whole = hex;
                case FRAMING ->
                    marks = Stream.concat(marks.stream(), Stream.of(new Mark((int) offset, hex)))
                            .toList();
            }
        }
        return row;
    }

    public static void add(Batch rows, long key, int offset, String hex, Kind kind) {
        int row = rows.addRow();
        ((DecimalVector) rows.column(0)).values()[row] = key;
        ((DecimalVector) rows.column(1)).values()[row] = offset;
        rows.column(2).set(row, hex);
        rows.column(3).set(row, kind.label);
    }
}
