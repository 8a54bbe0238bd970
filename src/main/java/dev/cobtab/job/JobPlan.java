package dev.cobtab.job;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.Binder;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.pipeline.Stage;
import dev.cobtab.reshape.Denormalizer;
import dev.cobtab.reshape.Normalizer;
import dev.cobtab.reshape.Transformer;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job with its sources opened and its steps bound to their tables. A step that reads discovered columns is bound
 * later, once they are known.
 */
final class JobPlan implements AutoCloseable {
    /** A table of the job, and once it is bound, where it flows. */
    static final class Table {
        final String source;
        final NumberStyle numbers;
        final String name;
        boolean consumed;
        boolean written;

        @Nullable
        Pipeline strand;

        int index;

        Table(String source, String name, NumberStyle numbers) {
            this.source = source;
            this.name = name;
            this.numbers = numbers;
        }

        @Nullable
        Schema schema() {
            return strand == null ? null : strand.tables().get(index);
        }
    }

    private record Link(Job.Step step, Table input, List<Table> outputs) {}

    private record Gathering(Denormalizer step, Pipeline fedBy, Table result) {}

    private final Job job;
    private final List<Table> tables = new ArrayList<>();
    private final List<Link> waiting = new ArrayList<>();
    private final List<Pipeline> strands = new ArrayList<>();
    private final List<Gathering> gatherings = new ArrayList<>();
    private final List<LongSupplier> nextKeys = new ArrayList<>();
    private final Map<RecordSource, Settings> recordSources = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private long firstKey = 1;

    JobPlan(Job job) {
        this.job = job;
        job.environment().routines().forEach(routine -> Binder.check(routine, job.environment()));
        job.sources().forEach(this::open);
        for (Job.Step step : job.steps()) {
            Table input = find(step.input());
            input.consumed = true;
            List<Table> outputs = step.action().outputNames().stream()
                    .map(name -> new Table("", name, input.numbers))
                    .toList();
            tables.addAll(outputs);
            waiting.add(new Link(step, input, outputs));
        }
        chooseOutputs();
        bindWhatIsKnown();
        for (Link link : waiting) {
            if (link.step.action() instanceof Job.Transform transform) {
                Transformer.checkSyntax(transform.spec(), job.environment());
            }
        }
    }

    private void open(Job.Input input) {
        Settings settings = job.settings().copy().overlay(input.settings());
        Source source;
        int first = 0;
        if (settings.has(ReshapeOptions.CSV)) {
            CsvSource csv = CsvSource.of(input.name(), settings);
            notes.addAll(csv.notes());
            source = csv;
        } else {
            SourcePlan reading = SourcePlan.of(settings, job.environment());
            settings.require(ReadOptions.DATA);
            RecordSource records = new RecordSource(reading, Convert.dataFiles(settings), RunOptions.onError(settings));
            recordSources.put(records, input.settings());
            nextKeys.add(records::nextKey);
            first = reading.model().firstOfShape();
            source = records;
        }
        Pipeline strand = new Pipeline(source);
        strands.add(strand);
        for (int index = first; index < source.tables().size(); index++) {
            Table table = new Table(
                    input.name(),
                    source.tables().get(index).name(),
                    source instanceof CsvSource ? ReshapeOptions.numberStyle(settings) : NumberStyle.PLAIN);
            bind(table, strand, index);
            tables.add(table);
        }
    }

    private static void bind(Table table, Pipeline strand, int index) {
        table.strand = strand;
        table.index = index;
    }

    /** A step's output hides an earlier table of its name. SOURCE.TABLE tells those of two sources apart. */
    private Table find(PlacedText name) {
        String wanted = Schema.fold(name.text());
        List<Table> found = tables.stream()
                .filter(table -> Schema.fold(table.name).equals(wanted)
                        || Schema.fold(table.source + "." + table.name).equals(wanted))
                .toList();
        if (found.isEmpty()) {
            found = tables.stream()
                    .filter(table -> Schema.fold(table.source).equals(wanted))
                    .toList();
        }
        if (found.isEmpty()) {
            throw Diagnostic.of("there is no table " + name.text() + " here")
                    .at(name.place())
                    .help(Words.suggest(
                            name.text(),
                            tables.stream().map(table -> table.name).distinct().toList()))
                    .inputFault();
        }
        Table last = found.get(found.size() - 1);
        if (found.size() > 1 && !last.source.isEmpty()) {
            throw Diagnostic.of(name.text() + " could mean several tables")
                    .at(name.place())
                    .help("write one of: "
                            + Words.list(found.stream()
                                    .map(table -> table.source + "." + table.name)
                                    .toList()))
                    .inputFault();
        }
        return last;
    }

    private void chooseOutputs() {
        List<PlacedText> named = job.settings().expressions(RunOptions.TABLE);
        List<Table> chosen = named.isEmpty()
                ? tables.stream().filter(table -> !table.consumed).toList()
                : named.stream().map(this::find).distinct().toList();
        Map<String, List<Table>> byName =
                chosen.stream().collect(Collectors.groupingBy(table -> Schema.fold(table.name)));
        for (Table table : chosen) {
            table.written = true;
            List<Table> namesakes = requireNonNull(byName.get(Schema.fold(table.name)));
            if (namesakes.stream().filter(other -> other.source.isEmpty()).count() > 1) {
                throw Diagnostic.of("two steps would each write a table named " + table.name)
                        .help("give one another name with `as`")
                        .inputFault();
            }
            if (namesakes.size() > 1 && !table.source.isEmpty()) {
                requireNonNull(table.strand).prefix(table.source + "_");
            }
        }
    }

    private void bindWhatIsKnown() {
        for (Iterator<Link> links = waiting.iterator(); links.hasNext(); ) {
            Link link = links.next();
            Schema input = link.input.schema();
            if (input != null) {
                links.remove();
                Pipeline strand = requireNonNull(link.input.strand);
                Stage stage = stage(link, input, strand);
                int first = strand.add(stage, link.input.index);
                for (int i = 0; i < stage.outputs().size(); i++) {
                    bind(link.outputs.get(i), strand, first + i);
                }
            }
        }
    }

    private Stage stage(Link link, Schema input, Pipeline strand) {
        OnError onError = RunOptions.onError(job.settings());
        if (link.step.action() instanceof Job.Transform transform) {
            return new Transformer(input, transform.spec(), job.environment().reading(link.input.numbers), onError);
        } else if (link.step.action() instanceof Job.Normalize normalize) {
            LongSupplier first = () -> firstKeyOf(link.step.settings());
            Normalizer normalizer = new Normalizer(input, normalize.spec(), first);
            nextKeys.add(normalizer::nextKey);
            return normalizer;
        }
        Denormalizer pivot =
                new Denormalizer(input, ((Job.Denormalize) link.step.action()).spec(), link.input.numbers, onError);
        gatherings.add(new Gathering(pivot, strand, link.outputs.get(0)));
        if (pivot.isSettled() && !pivot.streams()) {
            startResult(pivot, link.outputs.get(0));
        }
        return pivot;
    }

    private long firstKeyOf(Settings own) {
        return Math.max(firstKey, RunOptions.firstKey(own));
    }

    private void startResult(Denormalizer pivot, Table result) {
        Pipeline strand = new Pipeline(new GatheredSource(pivot.schema(), pivot::fill));
        strands.add(strand);
        bind(result, strand, 0);
    }

    /** The tables that the job writes. */
    List<Table> outputs() {
        return tables.stream().filter(table -> table.written).toList();
    }

    /** Finds mistakes in the checks, if every table's columns are known. */
    void validateChecks() {
        if (tables.stream().allMatch(table -> table.strand != null)) {
            Checks.validate(
                    job.settings(),
                    tables.stream()
                            .filter(this::isChecked)
                            .map(table -> requireNonNull(table.schema()))
                            .toList(),
                    job.environment());
        }
    }

    Manifest run(Console console) {
        List<Path> inputs = job.sources().stream()
                .flatMap(source -> Stream.of(ReshapeOptions.CSV, ReadOptions.DATA, ReadOptions.COPYBOOK)
                        .flatMap(option -> source.settings().texts(option).stream()))
                .map(Path::of)
                .toList();
        try (Run run = new Run(job.command(), job.settings(), job.environment(), inputs, console)) {
            notes.forEach(run.listener::note);
            run.output.requireRoomFor(
                    outputs().stream().map(table -> table.name).toList());
            validateChecks();
            firstKey = run.firstKey(outputs().stream()
                    .map(Table::schema)
                    .filter(Objects::nonNull)
                    .toList());
            recordSources.forEach((source, own) -> {
                source.startAt(firstKeyOf(own));
                if (run.output.logFolder() != null && recordSources.size() == 1) {
                    source.learnFillers();
                    run.describeCopybook(() -> source.describe(firstKeyOf(own)));
                }
            });
            return run.complete(() -> {
                // A strand comes after the one that feeds it, and the list grows as discovered columns become known.
                for (int i = 0; i < strands.size(); i++) {
                    stream(strands.get(i), run);
                }
                return nextKeys.stream()
                        .mapToLong(LongSupplier::getAsLong)
                        .max()
                        .orElse(firstKey);
            });
        }
    }

    /** A check may name a table that is not written, unless a later one has its name. */
    private boolean isChecked(Table table) {
        return table.written
                || tables.stream()
                        .noneMatch(other -> other != table
                                && other.written
                                && Schema.fold(other.name).equals(Schema.fold(table.name)));
    }

    private void stream(Pipeline strand, Run run) {
        List<Table> own =
                tables.stream().filter(table -> table.strand == strand).toList();
        run.connect(
                strand,
                own.stream()
                        .filter(table -> table.written)
                        .map(table -> table.index)
                        .toList(),
                own.stream().filter(this::isChecked).map(table -> table.index).toList());
        run.stream(strand);
        for (Gathering gathering : List.copyOf(gatherings)) {
            if (gathering.fedBy == strand) {
                gathering.step.notes().forEach(run.listener::note);
                if (!gathering.step.isSettled()) {
                    startResult(gathering.step, gathering.result);
                }
            }
        }
        bindWhatIsKnown();
    }

    @Override
    public void close() {
        gatherings.forEach(gathering -> gathering.step.close());
        strands.forEach(strand -> strand.source.close());
    }
}
