package dev.cobtab.command.stored;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.format.ColumnMatch;
import dev.cobtab.format.TableTree;
import dev.cobtab.format.jdbc.JdbcTables;
import dev.cobtab.format.parquet.ParquetReader;
import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.format.text.CsvSource;
import dev.cobtab.format.text.CsvSpec;
import dev.cobtab.format.text.JsonReader;
import dev.cobtab.io.DataFile;
import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.mapping.decode.UnmappedBytes;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.pipeline.SerialSource;
import dev.cobtab.run.UnmappedLog;
import dev.cobtab.spec.TargetSpec;
import dev.cobtab.table.Batch;
import dev.cobtab.table.GeneratedKeys;
import dev.cobtab.table.Schema;
import dev.cobtab.table.sort.SortedRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of an earlier run, or of someone else's making, in a folder or a database. */
final class StoredTables implements AutoCloseable {
    private final StoredOutput output;
    private final List<Schema> schemas;
    private final @Nullable JdbcTables database;
    private final @Nullable SourceEntry source;
    private final @Nullable OwnRows own;
    private final List<Schema> nested;
    private final ExecutorService parsers;
    private final Set<String> unsorted = new HashSet<>();
    private final List<KeyedRows> open = new ArrayList<>();

    /**
     * @param source the one whose tables these are; null if they have no manifest
     * @param input where that source's first file is
     * @param schemas under the names that they are stored with
     * @param nested all of the source's tables, if details are inside their masters' files; or none
     */
    StoredTables(StoredOutput output, @Nullable SourceEntry source, String input, List<Schema> schemas, List<Schema> nested) {
        this.output = output;
        this.source = source;
        this.schemas = schemas;
        this.nested = nested;
        TargetSpec.InDatabase spec = output.database;
        database = spec == null ? null : new JdbcTables(DatabaseOptions.login(spec), spec.dialect(), spec.schema());
        try {
            own = database == null || source == null ? null : new OwnRows(output, source, input, database.loads(schemas));
        } catch (RuntimeException failed) {
            Quietly.close(database);
            throw failed;
        }
        parsers = Executors.newFixedThreadPool(output.threads, work -> {
            Thread thread = new Thread(work, "cobtab-csv");
            thread.setDaemon(true);
            return thread;
        });
    }

    /**
     * Does some work over the tables. They stream if they are in key order, as they nearly always are; if the work
     * fails and it turns out that some are not, it is done again with those sorted.
     *
     * @param work takes the rows of each table, then those of {@code _unmapped.csv}
     * @param repeatable false if the work cannot be undone, so that the order has to be looked at first
     */
    <T> T withRows(Function<List<KeyedRows>, T> work, boolean repeatable) {
        if (!repeatable) {
            findUnsorted();
        }
        try {
            return work.apply(openAll());
        } catch (CobtabException fault) {
            if (!repeatable || fault.blame() != CobtabException.Blame.INPUT || !findUnsorted()) {
                throw fault;
            }
            return work.apply(openAll());
        }
    }

    /** The tables that may also hold the rows of other loads. */
    List<String> shared() {
        return schemas.stream().filter(table -> own != null && own.isShared(table)).map(Schema::name).toList();
    }

    /** Whether a reject file with this checksum is one that was mended, and loaded by a retry. */
    boolean wasRetriedAs(long crc32c) {
        return own != null && own.wasRetriedAs(crc32c);
    }

    private List<KeyedRows> openAll() {
        open.forEach(KeyedRows::close);
        open.clear();
        for (Schema table : schemas) {
            open.add(new KeyedRows(
                    table,
                    unsorted.contains(table.name()) ? sorted(table) : reader(table),
                    GeneratedKeys.width(table)));
        }
        open.add(new KeyedRows(UnmappedBytes.SCHEMA, keptBytes(), 1));
        return open;
    }

    /** A database sorts for itself. */
    private boolean findUnsorted() {
        if (database == null) {
            schemas.stream().filter(table -> !isSorted(table)).forEach(table -> unsorted.add(table.name()));
        }
        return !unsorted.isEmpty();
    }

    private boolean isSorted(Schema table) {
        try (ReadAhead reader = reader(table)) {
            long last = Long.MIN_VALUE;
            for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
                for (int row = 0; row < rows.rows(); row++) {
                    if (GeneratedKeys.get(rows, 0, row) < last) {
                        return false;
                    }
                    last = GeneratedKeys.get(rows, 0, row);
                }
            }
            return true;
        }
    }

    private ReadAhead sorted(Schema table) {
        SortedRows sorted = new SortedRows(unsorted.size());
        try (ReadAhead reader = reader(table)) {
            for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
                sorted.add(rows);
            }
        }
        return ReadAhead.serial(SerialSource.of(table, sorted::fill, sorted::close));
    }

    private ReadAhead keptBytes() {
        if (source == null || source.logs().unmappedRows() == 0) {
            return ReadAhead.serial(SerialSource.of(UnmappedBytes.SCHEMA, rows -> false, () -> {}));
        }
        return csv(
                output.fileNamed(source.logs().unmapped()),
                source.logs().unmappedNamesSource() ? UnmappedLog.SCHEMA : UnmappedBytes.SCHEMA,
                CsvOptions.PLAIN);
    }

    /** A table's rows in the order in which they are stored. */
    ReadAhead reader(Schema table) {
        if (database != null) {
            return ReadAhead.serial(own == null
                    ? database.reader(table, "", key -> true)
                    : database.reader(table, own.condition(), own.of(table)));
        }
        Path file = output.fileOf(table);
        String name = file.toString().toLowerCase(Locale.ROOT);
        try {
            if (name.endsWith(".parquet")) {
                return ReadAhead.serial(new ParquetReader(file, table));
            } else if (name.matches(".*\\.jsonl(\\.gz)?")) {

                TableTree root = TableTree.roots(sharingFileWith(table)).stream()
                        .filter(tree -> tree.all().stream()
                                .anyMatch(part -> part.schema().name().equals(table.name())))
                        .findFirst()
                        .orElseThrow();
                return ReadAhead.serial(new JsonReader(
                        file.toString(), DataFile.of(file.toString()).open(), root, table));
            }
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
        return csv(file, table, output.csv());
    }

    /** A master that a step has changed is not read, but its details are still inside it. */
    private List<Schema> sharingFileWith(Schema table) {
        if (nested.isEmpty()) {
            return List.of(table);
        }
        return nested.stream()
                .filter(other -> output.storedFile(other).equals(output.storedFile(table)))
                .toList();
    }

    private ReadAhead csv(Path file, Schema table, CsvOptions options) {
        CsvSource rows =
                new CsvSource(table.name(), DataFile.of(file.toString()), CsvSpec.ofStored(options), table.columns());
        int[] positions =
                ColumnMatch.positions(file.toString(), rows.tables().get(0).columnNames(), table);
        return new ReadAhead(rows, table, positions, parsers, Math.max(1, 2 * output.threads / schemas.size()) + 1);
    }

    @Override
    public void close() {
        parsers.shutdownNow();
        open.forEach(KeyedRows::close);
        Quietly.close(database);
    }
}
