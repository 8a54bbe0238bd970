package dev.cobtab.command.stored;

import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.manifest.StoredReading;
import dev.cobtab.pipeline.Load;
import dev.cobtab.read.RetryKeys;
import dev.cobtab.table.Column;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells one load's rows from those of the other loads of a database. A load has the keys of its records, less the
 * rejected ones that a later retry took over. Rows that no load claims count as those of the first load.
 */
final class OwnRows {
    private final boolean appended;
    private final boolean ownsUnclaimed;
    private final long retries;
    private final long first;
    private final long last;
    /** For a retry among other loads, its keys in order; otherwise null. */
    private final long @Nullable [] retried;

    private final long[] rejected;
    private final Map<String, List<Load>> others = new HashMap<>();

    /**
     * @param input where the source's first file is
     * @param loads all that the database remembers for the source's tables
     */
    OwnRows(StoredOutput output, SourceEntry source, String input, List<Load> loads) {
        appended = output.isAppended();
        retries = source.retries();
        StoredReading.OfRecords records = source.reading() instanceof StoredReading.OfRecords read ? read : null;
        if (records != null && retries > 0 && (appended || !loads.isEmpty())) {
            retried = StoredOutput.retryKeys(source, records, input).sorted();
        } else {
            retried = null;
        }
        if (retried != null && retried.length > 0) {
            first = retried[0];
            last = retried[retried.length - 1];
        } else if (records != null && retries == 0) {
            first = records.firstKey();
            last = first + source.counts().read() - 1;
        } else {
            first = 0;
            last = -1;
        }
        boolean listed = false;
        for (Load load : loads) {
            if (records == null || load.retries() != retries || load.firstKey() != first) {
                others.computeIfAbsent(load.table(), table -> new ArrayList<>()).add(load);
            } else {
                listed = true;
            }
        }
        // An append that got the very first key found the tables empty.
        ownsUnclaimed = !appended || (listed && retries == 0 && first == 1);
        rejected = source.counts().rejected() > 0 && laterRetries().findAny().isPresent()
                ? new RetryKeys(output.folder, source.name()).sorted()
                : new long[0];
    }

    private Stream<Load> laterRetries() {
        return others.values().stream().flatMap(List::stream).filter(this::isLaterRetry);
    }

    private boolean isLaterRetry(Load load) {
        return load.retries() > retries && load.firstKey() <= last && load.lastKey() >= first;
    }

    /** Whether a table may also hold the rows of other loads. */
    boolean isShared(Schema table) {
        return appended || others.containsKey(table.name());
    }

    /** Whether a retry loaded this load's reject file when it had this checksum, so that it was mended and not damaged. */
    boolean wasRetriedAs(long crc32c) {
        return laterRetries().anyMatch(load -> load.crc32c() == crc32c);
    }

    /** A condition on keys that spares the database from sending rows that {@link #of} would refuse; or empty. */
    String condition() {
        return !ownsUnclaimed && first > 0 ? "BETWEEN " + first + " AND " + last : "";
    }

    /** Which keys of a table are this load's. */
    LongPredicate of(Schema table) {
        if (!isShared(table) || table.columns().get(0).role() != Column.Role.GENERATED_KEY) {
            return key -> true;
        }
        List<Load> loads = others.getOrDefault(table.name(), List.of());
        LongPredicate takenOver =
                covered(loads.stream().filter(this::isLaterRetry).toList());
        LongPredicate claimed = covered(loads);
        return key -> {
            boolean ofRecord = retried == null ? key >= first && key <= last : Arrays.binarySearch(retried, key) >= 0;
            if (!ofRecord) {
                return ownsUnclaimed && !claimed.test(key);
            }
            return Arrays.binarySearch(rejected, key) < 0 || !takenOver.test(key);
        };
    }

    private static LongPredicate covered(List<Load> loads) {
        // From each first key, the farthest that any load which starts there or before reaches.
        NavigableMap<Long, Long> reach = new TreeMap<>();
        long farthest = Long.MIN_VALUE;
        for (Load load :
                loads.stream().sorted(Comparator.comparingLong(Load::firstKey)).toList()) {
            farthest = Math.max(farthest, load.lastKey());
            reach.put(load.firstKey(), farthest);
        }
        return key -> {
            Map.Entry<Long, Long> before = reach.floorEntry(key);
            return before != null && key <= before.getValue();
        };
    }
}
