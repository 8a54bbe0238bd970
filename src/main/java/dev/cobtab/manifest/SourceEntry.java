package dev.cobtab.manifest;

import dev.cobtab.pipeline.InputSummary;
import java.util.List;

/**
 * One source of a run, and what became of its records.
 *
 * @param tablePrefix what was put before the names of its tables, to tell them from another source's
 * @param leftOut its own tables that were not written
 */
public record SourceEntry(
        String name,
        StoredReading reading,
        String tablePrefix,
        List<String> leftOut,
        List<InputSummary> inputs,
        RecordCounts counts,
        Logs logs) {
    /**
     * @param rejects the file of its rejected records, or empty
     * @param unmapped the file of its bytes that no column holds, or empty
     * @param unmappedNamesSource whether that file has the column {@code source}, which format version 1 lacks
     */
    public record Logs(String rejects, String unmapped, long unmappedRows, boolean unmappedNamesSource) {}
}
