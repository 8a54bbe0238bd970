package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.format.ReadRules;
import dev.cobtab.pipeline.Source;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What Parquet files say of themselves that their values belie. Other programs skip rows by a file's statistics and
 * indexes, and answer COUNT, MIN and MAX from them, so a file with the right values can still give wrong answers. A reader
 * checks them as it goes, and reports here once it has been through its file.
 */
public final class ParquetAudit {
    private final Map<Path, List<String>> found = new ConcurrentHashMap<>();

    void report(Path file, List<String> faults) {
        found.put(file, faults);
    }

    /** What is wrong with a table's file. It is read now, if no reader has been through it. */
    public List<String> differences(Path file, Schema table, ReadRules rules) {
        if (!found.containsKey(file)) {
            try (ParquetReader reader = new ParquetReader(file, table, rules, this)) {
                Source.Lane lane = reader.newLane();
                while (lane.take()) {
                    lane.decode(InOrder.ALONE);
                }
            } catch (IOException e) {
                throw CobtabException.reading(file, e);
            }
        }
        return found.getOrDefault(file, List.of()).stream()
                .map(fault -> file.getFileName() + ": " + fault)
                .toList();
    }
}
