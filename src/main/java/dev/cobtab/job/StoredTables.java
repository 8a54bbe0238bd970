package dev.cobtab.job;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.format.TableTree;
import dev.cobtab.format.jdbc.JdbcTables;
import dev.cobtab.format.parquet.ParquetReader;
import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.format.text.CsvShape;
import dev.cobtab.format.text.JsonReader;
import dev.cobtab.io.DataFile;
import dev.cobtab.mapping.decode.UnmappedBytes;
import dev.cobtab.mapping.plan.Shape;
import dev.cobtab.pipeline.TableReader;
import dev.cobtab.table.Batch;
import dev.cobtab.table.DecimalVector;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables of an earlier run, or of someone else's making, in a folder or a database. */
final class StoredTables implements AutoCloseable {
    private final StoredOutput output;
    private final List<Schema> schemas;
    private final @Nullable JdbcTables database;
    private final int threads;
    private final ExecutorService parsers;
    private final Set<String> unsorted = new HashSet<>();
    private final List<KeyedRows> open = new ArrayList<>();

    StoredTables(StoredOutput output, List<Schema> schemas) {
        this.output = output;
        this.schemas = schemas;
        database = output.url.isEmpty() ? null : DatabaseOptions.tables(output.url, output.settings);
        threads = Run.threads(output.settings);
        parsers = Executors.newFixedThreadPool(threads, work -> {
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

    private boolean findUnsorted() {
        for (Schema table : database == null ? schemas : List.<Schema>of()) {
            try (TableReader reader = reader(table)) {
                long last = Long.MIN_VALUE;
                for (Batch rows = reader.next();
                        rows != null && !unsorted.contains(table.name());
                        rows = reader.next()) {
                    long[] keys = ((DecimalVector) rows.column(0)).values();
                    for (int row = 0; row < rows.rows(); last = keys[row++]) {
                        if (keys[row] < last) {
                            unsorted.add(table.name());
                        }
                    }
                }
            }
        }
        return !unsorted.isEmpty();
    }

    private TableReader sorted(Schema table) {
        SortedRows sorted = new SortedRows(table, unsorted.size());
        try (TableReader reader = reader(table)) {
            for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
                sorted.add(rows);
            }
        }
        return readerOf(sorted::next, sorted::close);
    }

    private static TableReader readerOf(Supplier<@Nullable Batch> next, Runnable close) {
        return new TableReader() {
            @Override
            public @Nullable Batch next() {
                return next.get();
            }

            @Override
            public void close() {
                close.run();
            }
        };
    }

    private TableReader keptBytes() {
        return output.manifest == null || output.manifest.unmappedRows() == 0
                ? readerOf(() -> null, () -> {})
                : csv(output.folder.resolve(UnmappedLog.FILE), UnmappedBytes.SCHEMA, CsvOptions.PLAIN);
    }

    private TableReader reader(Schema table) {
        if (database != null) {
            return database.reader(table, output.ownKeys());
        }
        Path file = output.fileOf(table);
        String name = file.toString().toLowerCase(Locale.ROOT);
        try {
            if (name.endsWith(".parquet")) {
                return new ParquetReader(file, table);
            } else if (name.matches(".*\\.jsonl(\\.gz)?")) {
                boolean nested = output.settings.get(ReadOptions.SHAPE) == Shape.NESTED;
                TableTree root = TableTree.roots(nested ? schemas : List.of(table)).stream()
                        .filter(tree -> tree.all().stream()
                                .anyMatch(part -> part.schema().name().equals(table.name())))
                        .findFirst()
                        .orElseThrow();
                return new JsonReader(
                        file.toString(), DataFile.of(file.toString()).open(), root, table);
            }
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
        return csv(
                file,
                table,
                output.manifest == null
                        ? CsvOptions.PLAIN
                        : RunOptions.files(output.manifest.settings(RunOptions.OF_CSV))
                                .csv());
    }

    private TableReader csv(Path file, Schema table, CsvOptions options) {
        CsvSource source = new CsvSource(
                table.name(),
                DataFile.of(file.toString()),
                new Settings(),
                CsvShape.written(options, table.columnNames()),
                table.columns());
        return new CsvReadAhead(source, file.toString(), table, parsers, Math.max(1, 2 * threads / schemas.size()) + 1);
    }

    @Override
    public void close() {
        parsers.shutdownNow();
        open.forEach(KeyedRows::close);
        Quietly.close(database);
    }
}
