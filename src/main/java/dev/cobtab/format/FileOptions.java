package dev.cobtab.format;

import dev.cobtab.table.Schema;

/** How table files are written. */
public record FileOptions(FileFormat format, FileFormat.Compression compression, CsvOptions csv) {
    public String fileName(String table) {
        return format.fileName(table, compression);
    }

    public TableWriter writer(Schema schema, ByteTarget target) {
        return switch (format) {
            case CSV -> LineWriter.csv(schema, target, csv, compression);
            case JSONL, PARQUET -> LineWriter.json(schema, target, compression);
        };
    }
}
