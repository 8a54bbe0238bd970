package dev.cobtab.job;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.Environment;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Totals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run, from its first row to publishing: the output, the keys, the logs, the checks and the manifest. */
final class Run implements AutoCloseable {
    /** What a thread may need for its vectors and buffers on a wide layout. */
    private static final long MEMORY_PER_THREAD = 48L << 20;

    final Output output;
    final Settings settings;
    final Listener listener;

    private final String command;
    private final Environment environment;
    private final RejectLog rejects;
    private final List<UnmappedLog> unmapped = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<Totals> written = new ArrayList<>();
    private final List<Totals> checked = new ArrayList<>();
    private Supplier<Manifest.@Nullable Copybook> copybook = () -> null;
    private final Keys keys;

    Run(String command, Settings settings, Environment environment, List<Path> inputs, Console console) {
        this.command = command;
        this.settings = settings;
        this.environment = environment;
        listener = console.listener();
        output = new Output(settings, inputs, console.standardOutput(), !command.equals("convert"));
        try {
            rejects = new RejectLog(output.logFolder(), settings, listener);
            keys = new Keys(settings);
        } catch (RuntimeException failed) {
            output.close();
            throw failed;
        }
    }

    static int threads(Settings settings) {
        Runtime runtime = Runtime.getRuntime();
        long affordable = Math.max(1, runtime.maxMemory() / MEMORY_PER_THREAD);
        return settings.get(RunOptions.THREADS, Math.min(runtime.availableProcessors(), affordable))
                .intValue();
    }

    long firstKey(List<Schema> tables) {
        return keys.first(output.highestKey(tables));
    }

    void describeCopybook(Supplier<Manifest.@Nullable Copybook> description) {
        copybook = description;
    }

    /** The indexes of the tables that --table names, among those offered. */
    static List<Integer> chosen(Settings settings, List<Schema> tables, List<Integer> offered) {
        List<String> names =
                offered.stream().map(index -> tables.get(index).name()).toList();
        List<String> folded = names.stream().map(Schema::fold).toList();
        for (PlacedText wanted : settings.expressions(RunOptions.TABLE)) {
            if (!folded.contains(Schema.fold(wanted.text()))) {
                throw Settings.refuse(RunOptions.TABLE, wanted, Words.suggest(wanted.text(), names));
            }
        }
        List<String> wanted =
                settings.texts(RunOptions.TABLE).stream().map(Schema::fold).toList();
        return offered.stream()
                .filter(index -> wanted.isEmpty()
                        || wanted.contains(Schema.fold(tables.get(index).name())))
                .toList();
    }

    /** Has a strand write some of its tables, and total others for the checks. */
    void connect(Pipeline strand, List<Integer> toWrite, List<Integer> toCheck) {
        toWrite = toWrite.stream().sorted().toList();
        List<TableWriter> writers =
                output.open(toWrite.stream().map(strand.tables()::get).toList());
        boolean hasChecks = settings.has(RunOptions.CHECK);
        for (int table = 0; table < strand.tables().size(); table++) {
            int position = toWrite.indexOf(table);
            boolean checks = hasChecks && toCheck.contains(table);
            if (position >= 0 || checks) {
                Totals totals = new Totals(strand.tables().get(table));
                strand.tap(table, position < 0 ? null : writers.get(position), totals);
                written.addAll(position < 0 ? List.of() : List.of(totals));
                checked.addAll(checks ? List.of(totals) : List.of());
            }
        }
    }

    void stream(Pipeline strand) {
        sources.add(strand.source);
        long used = unmapped.stream().filter(log -> log.rows() > 0).count();
        UnmappedLog log =
                new UnmappedLog(output.logFolder(), used == 0 ? UnmappedLog.FILE : "_unmapped_" + (used + 1) + ".csv");
        unmapped.add(log);
        strand.run(threads(settings), rejects, log, listener);
        log.finish();
    }

    /**
     * Does the work, then checks and publishes. If anything fails, only the report is kept.
     *
     * @param work returns the key after the last that it used
     */
    Manifest complete(LongSupplier work) {
        try {
            long nextKey = work.getAsLong();
            rejects.finish();
            Checks.require(settings.expressions(RunOptions.CHECK), checked, environment);
            Manifest manifest = output.prepare(manifest(""));
            keys.advance(nextKey);
            output.publish();
            return manifest;
        } catch (CobtabException failure) {
            Quietly.close(() -> {
                rejects.finish();
                output.keepReport(manifest(Secrets.mask(failure.diagnostic().message())));
            });
            throw failure;
        }
    }

    private Manifest manifest(String error) {
        List<Manifest.Table> tables = error.isEmpty()
                ? written.stream()
                        .map(totals -> Manifest.Table.of(totals, output.fileOf(totals.schema())))
                        .toList()
                : List.of();
        return new Manifest(
                command,
                error,
                settings.asText(),
                copybook.get(),
                sources.stream().flatMap(source -> source.inputs().stream()).toList(),
                rejects.counts(),
                unmapped.stream().mapToLong(UnmappedLog::rows).sum(),
                tables,
                List.of());
    }

    @Override
    public void close() {
        sources.forEach(Source::close);
        unmapped.forEach(UnmappedLog::close);
        rejects.close();
        output.close();
        keys.close();
    }
}
