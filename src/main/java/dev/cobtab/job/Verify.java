package dev.cobtab.job;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.DataFile;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.mapping.decode.UnmappedBytes;
import dev.cobtab.mapping.encode.RecordEncoder;
import dev.cobtab.mapping.encode.TableWindow;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.record.Chunk;
import dev.cobtab.table.Batch;
import dev.cobtab.table.GeneratedKeys;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Totals;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proves an output against its source. The source is decoded again and compared with the stored rows, field by field;
 * then the stored rows are encoded, and compared with the source's bytes.
 */
public final class Verify {
    public static final Option<String> TABLES = StoredOutput.TABLES;
    public static final Option<Boolean> JSON = Option.flag("json", "Print the reconciliation as JSON.");

    private static final Option<String> AGAINST = Option.text(
                    "against", "DATA", "Where the source is now, if it has moved. Repeat it for each input, in order.")
            .many();

    private final StoredOutput output;
    private final Manifest manifest;
    private final SourcePlan reading;
    private final TableModel model;
    private final Fillers fillers;
    private final Listener listener;

    /** The indexes of the model's tables that were written. */
    private final List<Integer> written;

    private Verify(Settings given, Listener listener) {
        this.listener = listener;
        output = new StoredOutput(given);
        reading = output.reading();
        fillers = Fillers.stored(reading.model(), output.copybook().fillers(), UnaryOperator.identity());
        manifest = requireNonNull(output.manifest);
        model = reading.model();
        written = Run.chosen(manifest.settings(List.of(RunOptions.TABLE)), model.schemas(), model.tablesOfShape());
    }

    public static List<Command.Group> groups() {
        return List.of(
                new Command.Group("Main options", List.of(AGAINST, JSON, RunOptions.THREADS)),
                new Command.Group("Database", Command.join(List.of(RunOptions.REPORT), DatabaseOptions.OF_LOGIN)));
    }

    public static Reconciliation run(Settings given, Listener listener) {
        Verify verify = new Verify(given, listener);
        List<DataFile> files = verify.sources();
        try (StoredTables tables = new StoredTables(
                verify.output,
                verify.written.stream().map(verify.model.schemas()::get).toList())) {
            return tables.withRows(
                    rows -> verify.new Pass(files, rows).run(), files.stream().allMatch(DataFile::reopens));
        }
    }

    private List<DataFile> sources() {
        List<String> moved = output.settings.texts(AGAINST);
        if (!moved.isEmpty() && moved.size() != manifest.inputs().size()) {
            throw output.settings.refuse(
                    AGAINST,
                    "the run read " + Words.count(manifest.inputs().size(), "file") + "; give --against once for each");
        }
        List<DataFile> files = new ArrayList<>();
        for (Manifest.Input input : manifest.inputs()) {
            String name = !moved.isEmpty()
                    ? moved.get(files.size())
                    : Stream.of(input.path(), input.name())
                            .filter(path -> !input.path().isEmpty() && Files.exists(Path.of(path)))
                            .findFirst()
                            .orElseThrow(() -> Diagnostic.of("cannot find the source " + input.name())
                                    .help("say where it is with --against DATA")
                                    .inputFault());
            DataFile file = DataFile.of(name);
            if (file.size() >= 0 && file.size() != input.size()) {
                throw changed(
                        name, "it has " + Words.count(file.size(), "byte") + ", and had " + Words.number(input.size()));
            }
            files.add(file);
        }
        return files;
    }

    private static CobtabException changed(String file, String how) {
        return Diagnostic.of(file + " is not the file that was converted: " + how)
                .help("name the right one with --against DATA")
                .inputFault();
    }

    private final class Pass {
        private final RecordSource source;
        private final List<KeyedRows> rows;
        private final List<String> differences = new ArrayList<>();
        private final RejectCheck rejects = new RejectCheck();
        private final List<Totals> fromSource = newTotals();
        private final List<Totals> fromTarget = newTotals();

        /** Records and their bytes: converted, rejected and skipped. */
        private final long[] records = new long[3];

        private final long[] bytes = new long[3];
        private long identical;
        private long different;
        private long differenceCount;

        Pass(List<DataFile> files, List<KeyedRows> rows) {
            this.rows = rows;
            source = new RecordSource(reading, files, RunOptions.onError(output.settings));
            source.useFillers(fillers);
            source.startAt(output.copybook().firstKey());
            String retried = manifest.settings(List.of(RunOptions.RETRY)).get(RunOptions.RETRY);
            if (retried != null) {
                source.retry(new RetryKeys(
                        Files.exists(Path.of(retried))
                                ? Path.of(retried)
                                : Path.of(files.get(0).name()).resolveSibling("")));
            }
        }

        private List<Totals> newTotals() {
            return written.stream()
                    .map(table -> new Totals(model.schemas().get(table)))
                    .toList();
        }

        Reconciliation run() {
            try (source) {
                Workers.run(Stream.generate(Comparer::new)
                        .limit(Run.threads(output.settings))
                        .toList());
            }
            List<Manifest.Input> inputs = source.inputs();
            for (int i = 0; i < inputs.size(); i++) {
                if (inputs.get(i).size() != manifest.inputs().get(i).size()
                        || !inputs.get(i)
                                .crc32c()
                                .equals(manifest.inputs().get(i).crc32c())) {
                    String first = differences.isEmpty() ? "" : "; " + differences.get(0);
                    throw changed(
                            inputs.get(i).name(),
                            "its checksum is " + inputs.get(i).crc32c() + ", and was "
                                    + manifest.inputs().get(i).crc32c() + first);
                }
            }
            Manifest.Records counts = new Manifest.Records(
                    Arrays.stream(records).sum(),
                    records[0],
                    records[1],
                    records[2],
                    manifest.records().nulled(),
                    0);
            List<Reconciliation.Table> tables = IntStream.range(0, written.size())
                    .mapToObj(i -> new Reconciliation.Table(
                            Manifest.Table.of(fromSource.get(i), ""), Manifest.Table.of(fromTarget.get(i), "")))
                    .toList();
            checkManifest(counts, tables);
            long framing = inputs.stream().mapToLong(Manifest.Input::size).sum()
                    - Arrays.stream(bytes).sum();
            return new Reconciliation(
                    inputs,
                    counts,
                    new Reconciliation.Sizes(bytes[0], bytes[1], bytes[2], framing),
                    tables,
                    reading.tables().stream()
                            .map(Schema::name)
                            .filter(name -> manifest.tables().stream()
                                    .noneMatch(table -> table.name().equals(name)))
                            .toList(),
                    identical,
                    records[0] - identical - different,
                    different,
                    differences.stream().limit(TableComparison.MOST_SHOWN).toList(),
                    differenceCount);
        }

        private void checkManifest(Manifest.Records counts, List<Reconciliation.Table> tables) {
            if (!counts.equals(manifest.records())) {
                differ("manifest.json: its record counts are not the source's");
            }
            for (Reconciliation.Table table : tables) {
                if (manifest.tables().stream()
                        .noneMatch(stored -> stored.name().equals(table.source().name())
                                && stored.rows() == table.source().rows()
                                && stored.columns().equals(table.source().columns()))) {
                    differ("manifest.json: its totals for " + table.source().name() + " are not the source's");
                }
            }
            rejects.differences(output.folder).forEach(this::differ);
        }

        private void differ(String what) {
            differences.add(what);
            differenceCount++;
        }

        private final class Comparer implements Workers.Worker {
            private final RecordSource.RecordLane lane = source.newLane();
            private final TableWindow stored =
                    new TableWindow(written.stream().map(model.schemas()::get).toList());
            private final TableWindow toEncode = new TableWindow(model.schemas());
            private final RecordEncoder encoder =
                    new RecordEncoder(model, fillers, source.framing(), UnaryOperator.identity());
            private final TableComparison comparison = new TableComparison();
            private final Batch noBytes = new Batch(UnmappedBytes.SCHEMA);

            @Override
            public boolean take() {
                boolean more = lane.take();
                listener.progress(source.bytesRead(), source.size());
                // Past the source's end, any rows that are left are taken a few at a time.
                long bound = more
                        ? lane.chunk.key(lane.chunk.count() - 1)
                        : KeyedRows.nearestHorizon(rows, model.recordsPerWindow());
                KeyedRows.fill(rows, bound, stored);
                return bound < Long.MAX_VALUE;
            }

            @Override
            public void process(InOrder order, boolean last) {
                List<BadRecord> bad = lane.decode(order).bad();
                comparison.clear();
                Batch kept = Objects.requireNonNullElse(lane.unmapped(), noBytes);
                List<Batch> decoded = IntStream.range(0, model.schemas().size())
                        .mapToObj(lane::table)
                        .toList();
                for (int i = 0; i < written.size(); i++) {
                    Schema schema = model.schemas().get(written.get(i));
                    comparison.compare(
                            schema, GeneratedKeys.width(schema), decoded.get(written.get(i)), stored.table(i));
                }
                comparison.compare(UnmappedBytes.SCHEMA, 1, kept, stored.kept());
                // Rows that differ may not encode at all. Without them, the stored rows are the source's.
                for (int table = 0; table < model.normalTables(); table++) {
                    toEncode.setTable(
                            table,
                            comparison.count == 0 && written.contains(table)
                                    ? stored.table(written.indexOf(table))
                                    : decoded.get(table));
                }
                toEncode.setKept(comparison.count == 0 ? stored.kept() : kept);
                encoder.beLenient();
                Chunk encoded = encoder.encode(toEncode, 0);
                order.run(() -> {
                    tally(decoded, encoded);
                    rejects.add(bad, source.rejectFraming());
                });
            }

            private void tally(List<Batch> decoded, Chunk encoded) {
                for (int i = 0; i < written.size(); i++) {
                    fromSource.get(i).add(decoded.get(written.get(i)));
                    fromTarget.get(i).add(stored.table(i));
                }
                Chunk chunk = lane.chunk;
                for (int record = 0, next = 0; record < chunk.count(); record++) {
                    int fate = lane.decoder.fate(record);
                    records[fate]++;
                    bytes[fate] += chunk.sourceLength(record);
                    while (next < encoded.count() && encoded.key(next) < chunk.key(record)) {
                        next++;
                    }
                    if (lane.decoder.isConverted(record)
                            && !comparison.keys.isEmpty()
                            && comparison.keys.contains(chunk.key(record))) {
                        different++;
                    } else if (lane.decoder.isConverted(record)
                            && next < encoded.count()
                            && Arrays.equals(
                                    chunk.data(),
                                    chunk.starts()[record],
                                    chunk.ends()[record],
                                    encoded.data(),
                                    encoded.starts()[next],
                                    encoded.ends()[next])) {
                        identical++;
                    }
                }
                differences.addAll(differences.size() < TableComparison.MOST_SHOWN ? comparison.shown : List.of());
                differenceCount += comparison.count;
            }
        }
    }
}
