package dev.cobtab.command.stored;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.read.RejectColumns;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Checks the column {@code source} of an output's logs, by which users join them to its tables. */
final class LogSources {
    private LogSources() {}

    /** The first wrong row of each log. */
    static List<String> differences(StoredOutput output) {
        List<SourceEntry> sources = requireNonNull(output.manifest).sources();
        List<String> differences = new ArrayList<>();
        check(
                output,
                RejectColumns.FILE,
                sources.stream().map(SourceEntry::name).toList(),
                differences);
        for (SourceEntry source : sources) {
            if (source.logs().unmappedRows() > 0) {
                check(output, source.logs().unmapped(), List.of(source.name()), differences);
            }
        }
        return differences;
    }

    private static void check(StoredOutput output, String file, List<String> names, List<String> differences) {
        // The proof of a source reports a log that it misses.
        if (!Files.exists(output.fileNamed(file))) {
            return;
        }
        try (InputStream in = Files.newInputStream(output.fileNamed(file));
                CSVParser log = RejectColumns.parse(in)) {
            for (CSVRecord row : log) {
                if (names.stream().noneMatch(name -> RejectColumns.isFrom(row, name))) {
                    differences.add(file + ", record " + row.get("record") + ": source is "
                            + Words.quote(row.get("source")) + ", but the file is the log of " + Words.list(names));
                    return;
                }
            }
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            differences.add(file + " cannot be read: " + e.getMessage());
        }
    }
}
