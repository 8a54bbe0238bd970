package dev.cobtab.command.migrate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.store.SortEntries;
import dev.cobtab.store.StoredOutput;
import dev.cobtab.store.StoredTables;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Schema;
import dev.cobtab.table.sort.ByteKeys;
import dev.cobtab.table.sort.Collation;
import dev.cobtab.table.sort.EntrySorter;
import dev.cobtab.table.sort.KeyList;
import dev.cobtab.table.sort.RowBytes;
import dev.cobtab.table.sort.RowKey;
import dev.cobtab.table.sort.ValueBytes;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the stored rows whose reference has no parent, in flat memory. The parent's keys are held as far as they fit. The rest
 * are sorted, as are the references that miss the held ones, and those two are merged.
 */
final class OrphanSearch implements AutoCloseable {
    /** A row with no parent. Both texts are pairs of NAME=VALUE. */
    record Orphan(String row, String reference) {}

    /** One table of a file's output. */
    record Stored(StoredOutput output, Schema table, List<Schema> all) {
        static Stored of(StoredFiles files, String file, String table) {
            StoredOutput output = files.output(file);
            List<Schema> all = StoredFiles.tablesOf(requireNonNull(output.manifest));
            return new Stored(
                    output,
                    all.stream()
                            .filter(schema -> schema.name().equals(table))
                            .findFirst()
                            .orElseThrow(() -> Diagnostic.of(file + " was not loaded into " + table)
                                    .help("migrate it again")
                                    .inputFault()),
                    all);
        }

        /** What has to be read for these columns. */
        Schema readFor(List<String> columns) {
            return output.database == null
                    ? table
                    : table.only(Arrays.stream(indexes(table, columns))
                            .distinct()
                            .boxed()
                            .toList());
        }

        void sortInto(EntrySorter sorter, Schema read, Supplier<BiConsumer<Batch, SortEntries>> lanes) {
            try (StoredTables tables =
                    new StoredTables(output, null, "", List.of(read), output.isNested() ? all : List.of())) {
                tables.sortInto(sorter, read, output.threads, lanes);
            }
        }
    }

    private final long budget = EntrySorter.defaultBudget();
    private final ByteKeys held = new ByteKeys();
    private final EntrySorter otherKeys = new EntrySorter(budget);
    private final EntrySorter misses = new EntrySorter(budget);
    private final AtomicLong referring = new AtomicLong();

    private static int[] indexes(Schema table, List<String> columns) {
        return columns.stream()
                .mapToInt(column -> table.require(column, Place.NOWHERE))
                .toArray();
    }

    /** Returns how many rows refer to any, which one with a null does not. */
    long run(Link link, Stored child, Stored parent, Consumer<Orphan> orphans) {
        readKeys(parent, link.referenced());
        otherKeys.shrinkTo(0);
        List<String> key = child.table.primaryKey();
        List<String> shown =
                Stream.concat(key.stream(), link.columns().stream()).toList();
        Schema read = child.readFor(shown);
        child.sortInto(misses, read, () -> missesOf(indexes(read, link.columns()), indexes(read, shown)));
        Batch row =
                new Batch(read.only(Arrays.stream(indexes(read, shown)).boxed().toList()));
        boolean hasKey = otherKeys.next();
        while (misses.next()) {
            while (hasKey && otherKeys.compareKeys(misses) < 0) {
                hasKey = otherKeys.next();
            }
            if (!hasKey || otherKeys.compareKeys(misses) > 0) {
                row.reset(0);
                RowBytes.read(misses.bytes(), misses.from(), row);
                orphans.accept(
                        new Orphan(spelled(row, shown, 0, key.size()), spelled(row, shown, key.size(), shown.size())));
            }
        }
        return referring.get();
    }

    private void readKeys(Stored parent, List<String> columns) {
        Schema read = parent.readFor(columns);
        parent.sortInto(otherKeys, read, () -> {
            RowKey key = new RowKey(indexes(read, columns), Collation.UTF8);
            KeyList keys = new KeyList();
            return (rows, entries) -> {
                key.encode(rows, keys);
                for (int row = hold(keys); row < keys.count(); row++) {
                    entries.key.write(keys.bytes(), keys.start(row), keys.length(row));
                    entries.end();
                }
            };
        });
    }

    /** Returns how many of them there was room for. */
    private synchronized int hold(KeyList keys) {
        if (held.bytesUsed() > budget) {
            return 0;
        }
        for (int row = 0; row < keys.count(); row++) {
            held.add(keys.bytes(), keys.start(row), keys.length(row));
        }
        return keys.count();
    }

    private BiConsumer<Batch, SortEntries> missesOf(int[] columns, int[] shown) {
        RowKey key = new RowKey(columns, Collation.UTF8);
        KeyList keys = new KeyList();
        return (rows, entries) -> {
            key.encode(rows, keys);
            int count = 0;
            for (int row = 0; row < rows.rows(); row++) {
                if (hasNull(rows, columns, row)) {
                    continue;
                }
                count++;
                if (held.find(keys.bytes(), keys.start(row), keys.length(row)) < 0) {
                    entries.key.write(keys.bytes(), keys.start(row), keys.length(row));
                    for (int column : shown) {
                        ValueBytes.write(rows.column(column), row, entries.payload);
                    }
                    entries.end();
                }
            }
            referring.addAndGet(count);
        };
    }

    private static boolean hasNull(Batch rows, int[] columns, int row) {
        for (int column : columns) {
            if (rows.column(column).isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private static String spelled(Batch row, List<String> names, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(column -> names.get(column) + "="
                        + (row.column(column).isNull(0)
                                ? ""
                                : row.column(column).text(0)))
                .collect(joining(" "));
    }

    @Override
    public void close() {
        otherKeys.close();
        misses.close();
    }
}
