package dev.cobtab.run;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.text.CsvSource;
import dev.cobtab.manifest.RecordCounts;
import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.manifest.StoredReading;
import dev.cobtab.pipeline.Pipeline;
import dev.cobtab.pipeline.Source;
import dev.cobtab.read.DetectedFraming;
import dev.cobtab.read.RecordSource;
import dev.cobtab.read.RetryKeys;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.NumberStyle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One source of a job once it is open: its pipeline, and all that the manifest will say of it. */
abstract sealed class OpenSource {
    final Pipeline pipeline;
    private final String name;
    private final List<String> leftOut = new ArrayList<>();
    private String prefix = "";

    private OpenSource(String name, Source source) {
        this.name = name;
        pipeline = new Pipeline(source);
    }

    static OpenSource of(JobSource source) {
        if (source instanceof JobSource.OfCsv csv) {
            return new OfCsv(new CsvSource(csv.name(), csv.file(), csv.spec(), csv.known()), csv.name());
        }
        JobSource.OfRecords records = (JobSource.OfRecords) source;
        DetectedFraming framing = records.retry() == null
                ? DetectedFraming.of(records.plan(), records.files())
                : DetectedFraming.unchecked(records.plan(), records.files());
        return new OfRecords(new RecordSource(records.plan(), records.files(), framing), records, framing.doubts());
    }

    String name() {
        return name;
    }

    /** The index of the first table that it offers. Those before it are the master and detail tables behind a flat shape. */
    int firstOffered() {
        return 0;
    }

    /** Whether a table is written when no step takes it and no option names it. */
    boolean writesUnasked(String table) {
        return true;
    }

    /** How the numbers in its text columns are spelled. */
    NumberStyle numbers() {
        return NumberStyle.PLAIN;
    }

    /** Gets ready to be read, and says what the user should know about that. */
    abstract void start(long firstKey, boolean hasLogs, Observer observer);

    /** Says what the user should know once it has been read. */
    void finish(Observer observer) {}

    /** The key after the last that it used, or 0. */
    long nextKey() {
        return 0;
    }

    abstract StoredReading reading();

    /** Puts a prefix on the names of its tables, to tell them from another source's. */
    final void prefix(String text) {
        prefix = text;
        pipeline.prefix(text);
    }

    final String prefix() {
        return prefix;
    }

    final void leaveOut(String table) {
        leftOut.add(table);
    }

    final SourceEntry describe(RecordCounts counts, SourceEntry.Logs logs) {
        return new SourceEntry(
                name, reading(), prefix, leftOut, pipeline.source().inputs(), counts, logs);
    }

    private static final class OfCsv extends OpenSource {
        private final CsvSource source;

        OfCsv(CsvSource source, String name) {
            super(name, source);
            this.source = source;
        }

        @Override
        NumberStyle numbers() {
            return source.settledSpec().numbers();
        }

        @Override
        void start(long firstKey, boolean hasLogs, Observer observer) {
            source.notes().forEach(observer::note);
        }

        @Override
        StoredReading reading() {
            return new StoredReading.OfCsv(source.settledSpec());
        }
    }

    private static final class OfRecords extends OpenSource {
        private final RecordSource source;
        private final SourcePlan plan;
        private final List<String> doubts;
        private final JobSource.@Nullable Retried retry;
        private long firstKey;

        OfRecords(RecordSource source, JobSource.OfRecords given, List<String> doubts) {
            super(given.name(), source);
            this.doubts = doubts;
            this.source = source;
            plan = given.plan();
            retry = given.retry();
            firstKey = given.firstKey();
            if (retry != null) {
                prefix(retry.tablePrefix());
            }
        }

        @Override
        int firstOffered() {
            return plan.model().firstOfShape();
        }

        @Override
        boolean writesUnasked(String table) {
            return retry == null || !retry.leftOut().contains(table);
        }

        @Override
        void start(long leastKey, boolean hasLogs, Observer observer) {
            observer.planned(plan.model());
            if (plan.spec().framing().format() == RecordFormat.AUTO) {
                observer.judgedFormat(source.framing().describe());
            }
            if (hasLogs) {
                source.learnFillers();
            }
            if (retry == null) {
                firstKey = Math.max(firstKey, leastKey);
                source.checkTotals();
            } else {
                source.retry(new RetryKeys(retry.folder(), name()));
            }
            source.startAt(firstKey);
            source.checkKeys();
        }

        @Override
        void finish(Observer observer) {
            doubts.forEach(doubt -> observer.note("doubt: " + doubt));
            if (source.valuesOfOtherReadings() > 0) {
                observer.note(Words.count(source.valuesOfOtherReadings(), "value")
                        + " left null, where the bytes belong to another item of a REDEFINES set");
            }
        }

        @Override
        long nextKey() {
            return source.nextKey();
        }

        @Override
        StoredReading reading() {
            return new StoredReading.OfRecords(
                    plan.settledSpec(source.framing()),
                    firstKey,
                    source.usualFillers(),
                    retry == null ? "" : retry.folder().toString(),
                    retry == null ? 0 : retry.retries(),
                    doubts);
        }
    }
}
