package dev.cobtab.mapping.encode;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.UnmappedBytes;
import dev.cobtab.table.Batch;
import dev.cobtab.table.GeneratedKeys;
import dev.cobtab.table.Schema;
import java.util.List;

/** The rows of all of a model's tables, and the kept bytes, for one run of keys. Each is in key order. */
public final class TableWindow {
    private final List<Schema> schemas;
    private final Batch[] tables;
    private Batch kept = new Batch(UnmappedBytes.SCHEMA);

    public TableWindow(List<Schema> schemas) {
        this.schemas = schemas;
        tables = schemas.stream().map(Batch::new).toArray(Batch[]::new);
    }

    public Batch table(int index) {
        return tables[index];
    }

    public void setTable(int index, Batch rows) {
        tables[index] = rows;
    }

    /** The rows of {@code _unmapped.csv}. */
    public Batch kept() {
        return kept;
    }

    public void setKept(Batch rows) {
        kept = rows;
    }

    /** Names a row by its key, and by its place in its file if it came from one. */
    String describe(int table, int row) {
        Batch rows = tables[table];
        String key = GeneratedKeys.describe(schemas.get(table), rows, row);
        if (!rows.hasOrigins()) {
            return key;
        }
        String place =
                rows.line(row) > 0 ? "line " + Words.number(rows.line(row)) : "row " + Words.number(rows.number(row));
        return rows.file() + ", " + place + " (" + key + ")";
    }
}
