package dev.cobtab.job;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.CsvOptions;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.LineWriter;
import dev.cobtab.format.TableWriter;
import dev.cobtab.normalize.BadRecord;
import dev.cobtab.normalize.OnError;
import dev.cobtab.record.RecordWriter;
import dev.cobtab.reshape.FailedRow;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts records, logs the bad ones, and stops the run when there are too many. It takes the chunks in order. */
final class RejectLog implements AutoCloseable {
    static final String FAULTS = "_rejects.csv";
    static final String RECORDS = "_rejects.dat";
    static final String REJECTED = "rejected";

    private static final int FIRST_RECORDS = 1000;
    private static final Schema SCHEMA = Schema.keyless(
            "_rejects",
            Stream.of("record", "offset", "field", "hex", "reason", "action", "file", "line", "parent", "row")
                    .map(name -> new Column(name, ColumnType.TEXT))
                    .toList());

    private final @Nullable StagedFolder folder;
    private final OnError onError;
    private final long maxErrors;
    private final Listener listener;
    private final Batch rows = new Batch(SCHEMA);
    private @Nullable TableWriter log;
    private TableWriter.@Nullable Lane lane;
    private @Nullable Source source;
    private @Nullable OutputStream recordFile;
    private @Nullable RecordWriter records;
    private @Nullable Diagnostic firstFault;
    private final boolean judgesFirstRecords;
    private int recordFiles;
    private long read;
    private long skipped;
    private long rejected;
    private long nulled;
    private long failedInSteps;
    private long sourceRead;
    private long sourceBadEarly;

    /** @param folder where the log goes; with none, the first bad record stops the run */
    RejectLog(@Nullable StagedFolder folder, Settings settings, Listener listener) {
        this.folder = folder;
        this.listener = listener;
        onError = settings.get(RunOptions.ON_ERROR, OnError.REJECT);
        maxErrors = settings.get(RunOptions.MAX_ERRORS, 1000L);
        // All that a retry reads was bad once, so its share says nothing about the copybook.
        judgesFirstRecords = !settings.has(RunOptions.RETRY);
    }

    void begin(Source next) {
        finishRecords();
        source = next;
        sourceRead = 0;
        sourceBadEarly = 0;
    }

    Manifest.Records counts() {
        return new Manifest.Records(read, read - rejected - skipped, rejected, skipped, nulled, failedInSteps);
    }

    void add(Source.Intake intake, List<FailedRow> failedRows, boolean last) {
        long before = sourceRead;
        sourceRead += intake.records();
        read += intake.records();
        skipped += intake.skipped();
        List<BadRecord> bad = new ArrayList<>(intake.bad());
        Set<Long> handled = new HashSet<>();
        for (FailedRow row : failedRows) {
            int index = row.isRecord() ? (int) (row.fault().key() - 1 - before) : Integer.MAX_VALUE;
            bad.add(new BadRecord(index, row.fate() != FailedRow.Fate.NULLED, List.of(row.fault()), new byte[0], 0));
            if (row.isRecord() && row.fate() == FailedRow.Fate.SENT_TO_REJECT_OUTPUT) {
                handled.add(row.fault().key());
            }
        }
        bad.sort(Comparator.comparingInt(BadRecord::index).thenComparing(record -> !record.rejected()));
        try {
            for (int i = 0; i < bad.size(); i++) {
                BadRecord record = bad.get(i);
                long number = before + record.index() + 1;
                if (record.index() == Integer.MAX_VALUE) {
                    failedInSteps++;
                } else if (i == 0 || bad.get(i - 1).index() != record.index()) {
                    count(record, number, !handled.contains(number));
                }
                log(record);
            }
            if (last || sourceRead >= FIRST_RECORDS) {
                judgeFirstRecords();
            }
        } finally {
            flush();
        }
    }

    /** @param unforeseen false for a row that went to a reject output, which the job's author planned for */
    private void count(BadRecord record, long number, boolean unforeseen) {
        if (number > FIRST_RECORDS) {
            judgeFirstRecords();
        }
        sourceBadEarly += number <= FIRST_RECORDS && unforeseen ? 1 : 0;
        rejected += record.rejected() ? 1 : 0;
        nulled += record.rejected() ? 0 : 1;
    }

    private void judgeFirstRecords() {
        long judged = Math.min(sourceRead, FIRST_RECORDS);
        if (judgesFirstRecords && 2 * sourceBadEarly > judged) {
            throw stop(
                    Words.number(sourceBadEarly) + " of the first " + Words.count(judged, "record")
                            + (sourceBadEarly == 1 ? " is" : " are") + " bad",
                    true);
        }
    }

    private CobtabException stop(String why, boolean explain) {
        Diagnostic first = requireNonNull(firstFault);
        Diagnostic stop = first.saying(why + "; the first fault: " + first.message());
        return (explain
                        ? requireNonNull(source).explain(stop)
                        : stop.help(
                                "raise the limit with --max-errors N; --report DIR keeps the rejects of a failed run"))
                .inputFault();
    }

    private void log(BadRecord bad) {
        Diagnostic fault = bad.faults().get(0).diagnostic();
        if (onError == OnError.FAIL) {
            writeFaults(bad);
            throw fault.inputFault();
        }
        if (folder == null) {
            throw fault.help("there is nowhere to log bad records: pass --report DIR to go on without them")
                    .inputFault();
        }
        if (firstFault == null) {
            firstFault = fault;
            listener.firstFault(fault);
        }
        writeFaults(bad);
        if (rejected + nulled + failedInSteps > maxErrors) {
            throw stop(
                    "more than " + Words.count(maxErrors, "record") + (maxErrors == 1 ? " is" : " are") + " bad",
                    false);
        }
    }

    private void writeFaults(BadRecord bad) {
        if (folder == null) {
            return;
        }
        for (Fault fault : bad.faults()) {
            boolean ofBytes = fault.offset() >= 0;
            int row = rows.addRow();
            int column = 0;
            for (String cell : List.of(
                    Long.toString(fault.key()),
                    ofBytes ? Long.toString(fault.offset()) : "",
                    fault.field(),
                    ofBytes ? fault.content() : "",
                    fault.reason(),
                    bad.rejected() ? REJECTED : "nulled",
                    fault.file(),
                    fault.line() > 0 ? Long.toString(fault.line()) : "",
                    bad.parent() != 0 ? Long.toString(bad.parent()) : "",
                    ofBytes ? "" : fault.content())) {
                rows.column(column++).set(row, cell.isEmpty() ? null : cell);
            }
        }
        if (bad.rejected() && bad.faults().get(0).offset() >= 0) {
            writeRecord(bad.source(), folder);
        }
    }

    private void writeRecord(byte[] record, StagedFolder into) {
        try {
            if (records == null) {
                recordFile = into.newStream(++recordFiles == 1 ? RECORDS : "_rejects_" + recordFiles + ".dat");
                records = requireNonNull(requireNonNull(source).rejectWriter(recordFile));
            }
            records.write(record, 0, record.length, List.of());
        } catch (IOException e) {
            throw CobtabException.writing(into.shownAs(RECORDS), e);
        }
    }

    private void flush() {
        if (rows.rows() > 0 && folder != null) {
            if (log == null || lane == null) {
                log = LineWriter.csv(SCHEMA, folder.newTarget(FAULTS), CsvOptions.PLAIN, FileFormat.Compression.NONE);
                lane = log.newLane();
            }
            lane.prepare(rows);
            lane.claim();
            lane.complete();
            rows.reset(0);
        }
    }

    private void finishRecords() {
        try (OutputStream file = recordFile) {
            if (records != null && file != null) {
                records.finish(new byte[0]);
            }
        } catch (IOException e) {
            throw CobtabException.writing(RECORDS, e);
        } finally {
            records = null;
            recordFile = null;
        }
    }

    void finish() {
        finishRecords();
        if (log != null) {
            log.finish();
            log = null;
        }
    }

    @Override
    public void close() {
        Quietly.close(recordFile);
        if (log != null) {
            log.close();
        }
    }
}
