package dev.cobtab.spec;

import dev.cobtab.format.FileFormat;
import dev.cobtab.format.TableTree;
import dev.cobtab.format.parquet.ParquetWriter;
import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.format.text.LineWriter;
import dev.cobtab.format.text.NestedJson;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Schema;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** How table files are written. Nested tables go into their root's file. */
public record FileOptions(FileFormat format, FileFormat.Compression compression, CsvOptions csv, boolean nested) {
    /** For each table, the name of the file that holds it. */
    public List<String> fileNames(List<Schema> tables) {
        String[] names = tables.stream()
                .map(table -> format.fileName(table.name(), compression))
                .toArray(String[]::new);
        if (nested) {
            for (TableTree root : TableTree.roots(tables)) {
                root.all().forEach(table -> names[table.index()] = names[root.index()]);
            }
        }
        return List.of(names);
    }

    /** @param targets opens a file by its name */
    public List<TableWriter> writers(List<Schema> tables, Function<String, ByteTarget> targets) {
        List<String> names = fileNames(tables);
        if (!nested) {
            return IntStream.range(0, tables.size())
                    .mapToObj(i -> writer(tables.get(i), targets.apply(names.get(i)), tables.size()))
                    .toList();
        }
        TableWriter[] writers = new TableWriter[tables.size()];
        for (TableTree root : TableTree.roots(tables)) {
            NestedJson file = new NestedJson(root, targets.apply(names.get(root.index())), compression);
            root.all().forEach(table -> writers[table.index()] = file.writer(table.index()));
        }
        return List.of(writers);
    }

    private TableWriter writer(Schema schema, ByteTarget target, int tables) {
        return switch (format) {
            case CSV -> LineWriter.csv(schema, target, csv, compression);
            case JSONL -> LineWriter.json(schema, target, compression);
            case PARQUET -> new ParquetWriter(schema, target, compression, tables);
        };
    }
}
