package dev.cobtab.run;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.manifest.TableEntry;
import dev.cobtab.manifest.TableTotals;
import dev.cobtab.option.RunOptions;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.pipeline.FailedRow;
import dev.cobtab.pipeline.Pipeline;
import dev.cobtab.pipeline.Source;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.spec.TargetSpec;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Totals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** One run, from its first row to publishing: the output, the keys, the logs, the checks and the manifest. */
final class Run implements AutoCloseable {
    /** A table of a pipeline that is written, or that a check may name. */
    record Tapped(int index, boolean written, boolean checked, String step) {}

    private record Written(Totals totals, String source, String step) {}

    final Output output;
    final Observer observer;
    private final Job job;
    private final List<OpenSource> sources;
    private final RejectLog rejects;
    private final Keys keys;
    private final Loads loads;
    private final Passwords passwords;
    private final Map<String, UnmappedLog> unmapped = new HashMap<>();
    private final List<Written> written = new ArrayList<>();
    private final List<Totals> checked = new ArrayList<>();

    /** @param tables the names of those that it writes */
    Run(Job job, List<OpenSource> sources, List<String> tables, Console console) {
        this.job = job;
        this.sources = sources;
        observer = console.observer();
        loads = new Loads(job);
        output = new Output(job, tables, console.standardOutput());
        passwords = new Passwords(output.passwords);
        try {
            for (JobSource source : job.sources()) {
                if (source instanceof JobSource.OfRecords records
                        && job.settings().has(RunOptions.REPORT)) {
                    passwords.requireStorable(records.plan().spec());
                }
            }
            rejects = new RejectLog(output.logFolder(), job.settings(), observer);
            keys = new Keys(job.settings());
        } catch (RuntimeException failed) {
            output.close();
            throw failed;
        }
    }

    long firstKey(List<Schema> tables, List<Schema> leftOut) {
        return keys.first(output.destination.highestKey(tables, leftOut));
    }

    /** Sends one pipeline's rows to the output and to the totals. */
    void stream(Pipeline pipeline, String source, List<Tapped> tables) {
        connect(pipeline, source, tables);
        long earlier = unmapped.values().stream().filter(log -> log.rows() > 0).count();
        UnmappedLog log = unmapped.computeIfAbsent(
                source,
                name -> new UnmappedLog(output.logFolder(), LogFolder.numbered("_unmapped", earlier, ".csv"), name));
        rejects.begin(pipeline.source(), source);
        pipeline.run(
                RunOptions.threads(job.settings()),
                new Pipeline.Monitor() {
                    @Override
                    public void progress(long bytes, long total) {
                        observer.progress(bytes, total);
                    }

                    @Override
                    public void account(Source.Intake intake, List<FailedRow> failedRows, boolean last) {
                        rejects.add(intake, failedRows, last);
                        tellOfRejects(pipeline.tables(), intake, failedRows);
                    }

                    @Override
                    public void skipped(long records, Supplier<List<BadRecord.Key>> keys) {
                        if (output.destination.wantsSkippedKeys()) {
                            output.destination.skipped(pipeline.tables(), records, keys.get());
                        }
                    }

                    @Override
                    public void written(Schema table, Batch rows) {
                        loads.written(table, rows);
                        observer.rows(table, rows);
                    }

                    @Override
                    public boolean readsValues() {
                        return observer.readsRows();
                    }
                },
                log);
        log.finish();
    }

    private void tellOfRejects(List<Schema> tables, Source.Intake intake, List<FailedRow> failedRows) {
        for (BadRecord record : intake.bad()) {
            if (record.rejected()) {
                output.destination.rejected(tables, record);
            }
        }
        for (FailedRow row : failedRows) {
            if (row.fate() != FailedRow.Fate.NULLED) {
                output.destination.rejected(tables, BadRecord.ofRow(0, true, List.of(row.fault())));
            }
        }
    }

    private void connect(Pipeline pipeline, String source, List<Tapped> tables) {
        List<Schema> schemas = tables.stream()
                .filter(Tapped::written)
                .map(table -> pipeline.tables().get(table.index))
                .toList();
        loads.admit(source, schemas, output.destination);
        tables.stream()
                .filter(table -> table.written && !table.step.isEmpty())
                .forEach(
                        table -> output.destination.madeByStep(pipeline.tables().get(table.index)));
        Iterator<TableWriter> writers = output.destination.open(schemas).iterator();
        for (Tapped table : tables) {
            boolean checks = table.checked && job.settings().has(RunOptions.CHECK);
            if (!table.written && !checks) {
                continue;
            }
            Totals totals = new Totals(pipeline.tables().get(table.index));
            if (output.spec instanceof TargetSpec.InDatabase) {
                totals.digestingKeys();
            }
            pipeline.tap(table.index, table.written ? writers.next() : null, totals);
            if (table.written) {
                written.add(new Written(totals, source, table.step));
            }
            if (checks) {
                checked.add(totals);
            }
        }
    }

    /**
     * Does the work, then checks and publishes. If anything fails, only the report is kept, unless it would replace a better one.
     *
     * @param work returns the key after the last that it used
     */
    RunManifest complete(LongSupplier work) {
        try {
            long nextKey = work.getAsLong();
            rejects.finish();
            Checks.requireRecords(
                    job.settings(), rejects.counts(sources.get(0).name()).read());
            Checks.require(job.settings().expressions(RunOptions.CHECK), checked, job.environment());
            List<TableEntry> tables = written.stream()
                    .map(table -> new TableEntry(
                            TableTotals.of(table.totals),
                            output.destination.fileOf(table.totals.schema()),
                            table.source,
                            table.step,
                            output.destination.changesOf(table.totals.schema())))
                    .toList();
            RunManifest draft = manifest("", tables);
            draft.sources().stream()
                    .flatMap(source -> source.inputs().stream())
                    .filter(input -> input.records() == 0)
                    .forEach(input -> output.destination.foundEmpty(input.name()));
            List<Schema> schemas =
                    written.stream().map(table -> table.totals.schema()).toList();
            output.destination.remember(loads.of(draft), loads.inputsOf(draft, schemas));
            RunManifest manifest = output.prepare(draft);
            observer.prepared(manifest);
            keys.advance(nextKey);
            output.publish();
            output.destination.notes().forEach(observer::note);
            return manifest;
        } catch (CobtabException failure) {
            if (output.hasEarlierReport()) {
                throw failure.with(
                        failure.diagnostic()
                                .note(
                                        "the earlier report is left as it was; to keep this run's logs, give --report another folder"));
            }
            Quietly.close(() -> {
                rejects.finish();
                output.keepReport(manifest(Secrets.mask(failure.diagnostic().message()), List.of()));
            });
            throw failure;
        }
    }

    private RunManifest manifest(String error, List<TableEntry> tables) {
        List<SourceEntry> entries = new ArrayList<>();
        for (OpenSource source : sources) {
            UnmappedLog log = unmapped.get(source.name());
            String rejected = rejects.recordFileOf(source.name());
            long ofSteps = rejects.faultsOfSteps(source.name());
            SourceEntry.Logs logs = log == null
                    ? new SourceEntry.Logs(rejected, ofSteps, "", 0)
                    : new SourceEntry.Logs(rejected, ofSteps, log.file(), log.rows());
            entries.add(source.describe(rejects.counts(source.name()), logs).withSpec(passwords::withoutIdleSecrets));
        }
        return new RunManifest(
                job.command(), error, passwords.masked(job.settings()), output.asWritten(), entries, tables, List.of());
    }

    @Override
    public void close() {
        unmapped.values().forEach(UnmappedLog::close);
        rejects.close();
        output.close();
        keys.close();
    }
}
