package dev.cobtab.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The keys that an earlier run gave to the records in its {@code _rejects.dat}, in their order there. */
final class RetryKeys {
    private final Path log;
    private final List<Long> keys = new ArrayList<>();
    private final Map<Long, Long> parents = new HashMap<>();
    private int used;

    RetryKeys(Path folder) {
        log = folder.resolve(RejectLog.FAULTS);
        CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
        try (CSVParser rows = CSVParser.parse(log, UTF_8, format)) {
            for (CSVRecord row : rows) {
                long key = Long.parseLong(row.get("record"));
                if (row.get("action").equals(RejectLog.REJECTED)
                        && !row.get("offset").isEmpty()
                        && parents.put(key, row.get("parent").isEmpty() ? 0 : Long.parseLong(row.get("parent")))
                                == null) {
                    keys.add(key);
                }
            }
        } catch (IOException e) {
            throw CobtabException.reading(log, e);
        } catch (IllegalArgumentException | UncheckedIOException damaged) {
            throw Diagnostic.of(log + " is not as cobtab wrote it")
                    .help("restore it, or convert the source again")
                    .inputFault();
        }
    }

    List<Long> all() {
        return keys;
    }

    Map<Long, Long> parents() {
        return parents;
    }

    long[] next(int count) {
        if (used + count > keys.size()) {
            throw mismatch();
        }
        used += count;
        return keys.subList(used - count, used).stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    void requireAllUsed() {
        if (used != keys.size()) {
            throw mismatch();
        }
    }

    private CobtabException mismatch() {
        return Diagnostic.of(
                        "the records to retry are not the " + Words.number(keys.size()) + " that " + log + " lists")
                .help("mend rejected records in place, without adding, removing or reframing any")
                .inputFault();
    }
}
