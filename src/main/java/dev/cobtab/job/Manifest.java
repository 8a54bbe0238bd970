package dev.cobtab.job;

import dev.cobtab.io.DataFile;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.record.RecordReader;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Totals;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run read and wrote, as {@code manifest.json} holds it.
 *
 * @param error why the run failed, or empty if it is complete
 * @param options the values given, by long option name, without passwords
 * @param copybook how the records were read; null unless the tables came straight from one copybook
 * @param unmappedRows the rows of {@code _unmapped.csv}
 * @param files the other files in its folder
 */
public record Manifest(
        String command,
        String error,
        Map<String, List<String>> options,
        @Nullable Copybook copybook,
        List<Input> inputs,
        Records records,
        long unmappedRows,
        List<Table> tables,
        List<String> files) {
    /**
     * @param text the expanded copybook
     * @param recfm the record format that was used
     */
    public record Copybook(String text, String recfm, int lrecl, long firstKey, List<Fillers.Usual> fillers) {}

    /**
     * One input. The size and checksum of a compressed file are those of its content.
     *
     * @param path its absolute path, or empty for a stream
     * @param head the bytes before its first record, in hex
     * @param tail the bytes after its last
     */
    public record Input(String name, String path, long size, String crc32c, long records, String head, String tail) {
        static Input of(DataFile file, RecordReader.Summary read, boolean withEnds) {
            return new Input(
                    file.name(),
                    file.reopens() ? Path.of(file.name()).toAbsolutePath().toString() : "",
                    read.size(),
                    HexFormat.of().toHexDigits((int) read.crc32c()),
                    read.records(),
                    withEnds ? read.head() : "",
                    withEnds ? read.tail() : "");
        }
    }

    /**
     * Records read = converted + rejected + skipped.
     *
     * @param nulled the converted records that have a bad value made null
     * @param failedInSteps the rows that a later step rejected or nulled
     */
    public record Records(long read, long converted, long rejected, long skipped, long nulled, long failedInSteps) {}

    /** @param file the table's file, or empty if it is not in the folder */
    public record Table(String name, String file, long rows, List<ColumnTotal> columns) {
        static Table of(Totals totals, String file) {
            List<ColumnTotal> columns = new ArrayList<>();
            for (Column column : totals.schema().columns()) {
                columns.add(new ColumnTotal(
                        column.name(), column.type(), totals.nulls(columns.size()), totals.sum(columns.size())));
            }
            return new Table(totals.schema().name(), file, totals.rows(), columns);
        }

        Schema schema() {
            return Schema.keyless(
                    name,
                    columns.stream()
                            .map(column -> new Column(column.name, column.type))
                            .toList());
        }
    }

    /** @param sum the exact total of a decimal column; null for other types */
    public record ColumnTotal(
            String name,
            ColumnType type,
            long nulls,
            @Nullable BigDecimal sum) {}

    public boolean isComplete() {
        return error.isEmpty();
    }

    /** Whether some records were rejected or some values nulled, which the command line reports as exit code 4. */
    public boolean hasFaults() {
        return records.rejected + records.nulled + records.failedInSteps > 0;
    }

    /** @throws NoSuchElementException if the run wrote no such table */
    public Table table(String name) {
        return tables.stream()
                .filter(table -> Schema.fold(table.name).equals(Schema.fold(name)))
                .findFirst()
                .orElseThrow();
    }

    Manifest withFiles(List<String> others) {
        return new Manifest(command, error, options, copybook, inputs, records, unmappedRows, tables, others);
    }

    /** The options as settings again, for those of the given options that the run had. */
    Settings settings(List<? extends Option<?>> wanted) {
        Settings settings = new Settings();
        wanted.forEach(
                option -> options.getOrDefault(option.name(), List.of()).forEach(value -> settings.add(option, value)));
        return settings;
    }
}
