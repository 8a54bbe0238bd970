package dev.cobtab.run;

import static java.util.Objects.requireNonNull;

import dev.cobtab.expr.Binder;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.option.RunOptions;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.pipeline.Pipeline;
import dev.cobtab.pipeline.SerialSource;
import dev.cobtab.pipeline.Stage;
import dev.cobtab.reshape.Denormalizer;
import dev.cobtab.reshape.Normalizer;
import dev.cobtab.reshape.Transformer;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;

/**
 * A job with its sources opened and its steps bound to their tables. A step that reads discovered columns is bound
 * later, once they are known.
 */
final class JobPlan implements AutoCloseable {
    private record Link(Job.Action action, JobTable input, List<JobTable> outputs) {}

    private record Gathering(Denormalizer step, Pipeline fedBy, JobTable result) {}

    /** A pipeline, and the source that its rows go back to. */
    private record Pass(Pipeline pipeline, OpenSource origin) {}

    private final Job job;
    private final JobTables tables;
    private final List<OpenSource> sources = new ArrayList<>();
    private final List<Link> waiting = new ArrayList<>();
    private final List<Pass> passes = new ArrayList<>();
    private final List<Gathering> gatherings = new ArrayList<>();
    private final List<LongSupplier> nextKeys = new ArrayList<>();
    private long firstKey = 1;

    JobPlan(Job job) {
        this.job = job;
        tables = new JobTables(job);
        job.environment().routines().forEach(routine -> Binder.check(routine, job.environment()));
        job.sources().forEach(this::open);
        for (Job.Step step : job.steps()) {
            JobTable input = tables.find(step.input());
            input.consumed = true;
            List<JobTable> outputs = step.action().outputNames().stream()
                    .map(name -> new JobTable(input.origin, name, step.action().label()))
                    .toList();
            outputs.forEach(tables::add);
            waiting.add(new Link(step.action(), input, outputs));
        }
        tables.chooseOutputs();
        bindWhatIsKnown();
        for (Link link : waiting) {
            if (link.action instanceof Job.Transform transform) {
                Transformer.checkSyntax(transform.spec(), job.environment());
            }
        }
    }

    private void open(JobSource given) {
        OpenSource source = OpenSource.of(given);
        sources.add(source);
        passes.add(new Pass(source.pipeline, source));
        nextKeys.add(source::nextKey);
        List<Schema> own = source.pipeline.source().tables();
        for (int index = 0; index < own.size(); index++) {
            JobTable table = new JobTable(source, own.get(index).name(), "");
            table.bind(source.pipeline, index);
            tables.add(table);
        }
    }

    private void bindWhatIsKnown() {
        for (Iterator<Link> links = waiting.iterator(); links.hasNext(); ) {
            Link link = links.next();
            Schema input = link.input.schema();
            if (input != null) {
                links.remove();
                Pipeline pipeline = requireNonNull(link.input.pipeline());
                Stage stage = stage(link, input, pipeline);
                int first = pipeline.add(stage, link.input.index());
                for (int i = 0; i < stage.outputs().size(); i++) {
                    link.outputs.get(i).bind(pipeline, first + i);
                }
            }
        }
    }

    private Stage stage(Link link, Schema input, Pipeline pipeline) {
        OnError onError = RunOptions.onError(job.settings());
        NumberStyle numbers = link.input.origin.numbers();
        if (link.action instanceof Job.Transform transform) {
            return new Transformer(input, transform.spec(), job.environment().reading(numbers), onError);
        }
        if (link.action instanceof Job.Normalize normalize) {
            Normalizer normalizer =
                    new Normalizer(input, normalize.spec(), () -> Math.max(firstKey, normalize.firstKey()));
            nextKeys.add(normalizer::nextKey);
            return normalizer;
        }
        Denormalizer pivot = new Denormalizer(input, ((Job.Denormalize) link.action).spec(), numbers, onError);
        gatherings.add(new Gathering(pivot, pipeline, link.outputs.get(0)));
        if (pivot.isSettled() && !pivot.streams()) {
            startResult(pivot, link.outputs.get(0));
        }
        return pivot;
    }

    private void startResult(Denormalizer pivot, JobTable result) {
        Pipeline pipeline = new Pipeline(SerialSource.of(pivot.schema(), pivot::fill, () -> {}));
        passes.add(new Pass(pipeline, result.origin));
        result.bind(pipeline, 0);
    }

    private static List<Schema> schemasOf(List<JobTable> some) {
        return some.stream().map(JobTable::schema).filter(Objects::nonNull).toList();
    }

    /** Finds mistakes in the checks, if every table's columns are known. */
    private void validateChecks() {
        if (job.settings().has(RunOptions.CHECK) && tables.all().stream().allMatch(table -> table.pipeline() != null)) {
            Checks.validate(
                    job.settings(),
                    schemasOf(tables.all().stream().filter(tables::isChecked).toList()),
                    job.environment());
        }
    }

    List<Schema> dryRun() {
        validateChecks();
        return tables.written().stream()
                .map(table -> Objects.requireNonNullElse(table.schema(), Schema.keyless(table.name, List.of())))
                .toList();
    }

    RunManifest run(Console console) {
        List<JobTable> written = tables.written();
        try (Run run =
                new Run(job, sources, written.stream().map(JobTable::storedName).toList(), console)) {
            List<Schema> known = schemasOf(written);
            run.output.requireRoomFor(
                    known.size() == written.size()
                            ? run.output.placesOf(known)
                            : written.stream().map(table -> table.name).toList());
            validateChecks();
            firstKey = run.firstKey(known, schemasOf(tables.leftOut()));
            sources.forEach(source -> source.start(firstKey, run.output.logFolder() != null, run.observer));
            RunManifest manifest = run.complete(() -> {
                // A pass comes after the one that feeds it, and the list grows as discovered columns become known.
                for (int i = 0; i < passes.size(); i++) {
                    stream(passes.get(i), run);
                }
                return Math.max(
                        firstKey,
                        nextKeys.stream()
                                .mapToLong(LongSupplier::getAsLong)
                                .max()
                                .orElse(0));
            });
            sources.forEach(source -> source.finish(run.observer));
            return manifest;
        }
    }

    private void stream(Pass pass, Run run) {
        run.stream(
                pass.pipeline,
                pass.origin.name(),
                tables.all().stream()
                        .filter(table -> table.pipeline() == pass.pipeline)
                        .sorted(Comparator.comparingInt(JobTable::index))
                        .map(table -> new Run.Tapped(table.index(), table.written, tables.isChecked(table), table.step))
                        .toList());
        for (Gathering gathering : List.copyOf(gatherings)) {
            if (gathering.fedBy == pass.pipeline) {
                gathering.step.notes().forEach(run.observer::note);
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
        passes.forEach(pass -> pass.pipeline.source().close());
    }
}
