package dev.cobtab.command.flow;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.Environment;
import dev.cobtab.format.text.CsvSource;
import dev.cobtab.mapping.rules.Rules;
import dev.cobtab.option.CsvSourceOptions;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Document;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.ReshapeOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.option.StepSpecs;
import dev.cobtab.option.YamlFile;
import dev.cobtab.reshape.TransformSpec;
import dev.cobtab.run.Job;
import dev.cobtab.run.JobSource;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TypedAs;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a job file. Its keys are the commands' long option names. */
public final class JobFile {
    public static final Option<String> JOB =
            Option.text("job", "FILE", "The job, in YAML. Paths in it are relative to it.");
    public static final Option<Boolean> DRY_RUN =
            Option.flag("dry-run", "Check the job, and print the tables that it would write.");

    public static final List<OptionGroup> GROUPS = List.of(
            new OptionGroup("Job", List.of(ReadOptions.PARAM, DRY_RUN)),
            RunOptions.OUTPUT_GROUP,
            RunOptions.checksGroup(List.of(RunOptions.NO_FIT_CHECK)),
            RunOptions.KEYS_GROUP,
            RunOptions.CSV_GROUP,
            DatabaseOptions.GROUP);

    /** A source as the file gives it, before the settings of the whole run are known. */
    private record Declared(String name, Settings own) {}

    private static final Set<String> SECTIONS =
            Set.of("name", "project", "params", "routines", "sources", "steps", "output");
    private static final List<Option<?>> OF_RUN = OptionGroup.join(
            RunOptions.OF_RUN, RunOptions.OF_KEYS, List.of(RunOptions.KEEP_BYTES, RunOptions.NO_FIT_CHECK));
    /** Those that a source or step may also have for itself. */
    private static final Set<String> OF_ONE_PART = Set.of("first-key", "keep-bytes", "no-fit-check");

    private static final List<Option<?>> OF_LINK = List.of(
            ReshapeOptions.WHERE, ReshapeOptions.SET, ReshapeOptions.COLUMNS, ReshapeOptions.DROP, ReshapeOptions.TYPE);

    private final JobValues values;
    private final Settings run = new Settings();

    private JobFile(JobValues values) {
        this.values = values;
    }

    /** @param given options from the command line, which win over the file's */
    public static Job read(Settings given) {
        Path file = Path.of(given.require(JOB));
        Document yaml = YamlFile.read(file, YamlFile.Kind.JOB);
        Path folder = file.resolveSibling("");
        String name = yaml.string("name").isEmpty() ? CsvSource.tableName(file.toString()) : yaml.string("name");
        String project = yaml.string("project").isEmpty()
                ? String.valueOf(folder.toAbsolutePath().normalize().getFileName())
                : yaml.string("project");
        Environment environment = new Environment(
                parameters(yaml, given),
                routines(yaml.get("routines")),
                name,
                project,
                Instant.now(),
                NumberStyle.PLAIN);
        JobFile reader = new JobFile(new JobValues(folder, environment));
        reader.run.overlay(reader.values.read(yaml, OF_RUN, SECTIONS));
        if (yaml.get("sources").entries().isEmpty()) {
            throw Diagnostic.of("the job has no sources")
                    .at(yaml.place())
                    .help("add one, such as: sources: {marks: {csv: marks.csv}}")
                    .inputFault();
        }
        List<Declared> sources =
                yaml.get("sources").entries().stream().map(reader::source).toList();
        List<Job.Step> steps =
                yaml.get("steps").list().stream().map(reader::step).toList();
        Document output = JobValues.asOutput(yaml.get("output"));
        Settings settings = reader.run
                .overlay(reader.values.read(
                        output,
                        OptionGroup.join(
                                RunOptions.OF_OUTPUT,
                                RunOptions.OF_CSV,
                                DatabaseOptions.ALL,
                                OF_RUN,
                                List.of(ReadOptions.SHAPE)),
                        Set.of()))
                .overlay(given);

        if (!settings.has(RunOptions.OUTPUT) && !settings.is(DRY_RUN)) {
            throw Diagnostic.of("the job has no output")
                    .at(yaml.place())
                    .help("add one, such as: output: {to: out}; or pass -o")
                    .inputFault();
        }
        List<JobSource> opened = sources.stream()
                .map(source -> source(source, settings, environment))
                .toList();
        return new Job("run", Job.Purpose.RESHAPING, opened, steps, settings, environment);
    }

    private static JobSource source(Declared source, Settings run, Environment environment) {
        Settings settings = run.copy().overlay(source.own);
        if (settings.has(ReshapeOptions.CSV)) {
            return JobSource.OfCsv.of(
                    source.name, settings.require(ReshapeOptions.CSV), CsvSourceOptions.parse(settings));
        }
        SourceSpec spec = SourceOptions.parse(settings);
        Rules rules = spec.rules();
        Environment needed = environment.neededBy(rules.conditions());
        return new JobSource.OfRecords(
                source.name,
                SourcePlan.of(spec.withRules(rules.withEnvironment(needed))),
                ReadOptions.dataFiles(settings),
                RunOptions.firstKey(source.own),
                null);
    }

    private static Map<String, String> parameters(Document yaml, Settings given) {
        Map<String, String> passed = given.parameters();
        Map<String, String> parameters = new LinkedHashMap<>();
        for (Document.Member member : yaml.get("params").entries()) {
            String value = passed.remove(Schema.fold(member.key()));
            if (value == null && member.value().isNull()) {
                throw Diagnostic.of("the parameter " + member.key() + " has no value")
                        .at(member.place())
                        .help("pass --param " + member.key() + "=VALUE")
                        .inputFault();
            }
            parameters.put(member.key(), value != null ? value : member.value().string());
        }
        // A mistyped name must not leave the default silently in force.
        for (String name : passed.keySet()) {
            if (!mentions(yaml, name)) {
                throw Diagnostic.of("the job has no parameter " + name)
                        .help(Words.suggest(name, parameters.keySet()))
                        .usageFault();
            }
        }
        parameters.putAll(passed);
        return parameters;
    }

    private static boolean mentions(Document part, String name) {
        if (part instanceof Document.Mapping mapping) {
            return mapping.members().stream().anyMatch(member -> mentions(member.value(), name));
        }
        if (part instanceof Document.Sequence list) {
            return list.items().stream().anyMatch(item -> mentions(item, name));
        }
        return !part.isNull() && Environment.mentions(part.string(), name);
    }

    /** Each is {@code Name(a, b): expression}, or {@code Name: {args: [a, b], value: expression}}. */
    private static List<Environment.Routine> routines(Document section) {
        List<Environment.Routine> routines = new ArrayList<>();
        for (Document.Member member : section.entries()) {
            Matcher head = Pattern.compile("(\\p{L}\\w*)\\s*(?:\\((.*)\\))?").matcher(member.key());
            if (!head.matches()) {
                throw Diagnostic.of("this is not a routine's name and arguments")
                        .at(member.place())
                        .help("write it like: Gross(net, rate): net * (1 + rate)")
                        .inputFault();
            }
            boolean spelledOut = member.value() instanceof Document.Mapping;
            if (spelledOut) {
                requireKeys(member.value(), "args", "value");
            }
            Stream<String> arguments = spelledOut
                    ? member.value().get("args").list().stream().map(Document::string)
                    : Arrays.stream(Objects.toString(head.group(2), "").split(",", -1));
            routines.add(new Environment.Routine(
                    head.group(1),
                    arguments.map(String::strip).filter(name -> !name.isEmpty()).toList(),
                    JobValues.expression(spelledOut ? member.value().get("value") : member.value())));
        }
        return routines;
    }

    private static void requireKeys(Document mapping, String... keys) {
        for (Document.Member member : mapping.entries()) {
            if (!List.of(keys).contains(member.key())) {
                throw JobValues.unknown(member, List.of(keys));
            }
        }
    }

    private Declared source(Document.Member member) {
        Document source = member.value();
        boolean csv = !source.get("csv").isNull();
        List<Option<?>> own = csv
                ? OptionGroup.join(List.of(ReshapeOptions.CSV), ReshapeOptions.OF_CSV)
                : OptionGroup.join(
                        List.of(ReadOptions.COPYBOOK, ReadOptions.DATA, ReshapeOptions.CSV), ReadOptions.ALL);
        Settings settings = hoist(values.read(source, OptionGroup.join(own, OF_RUN), Set.of()));
        if (!csv && (!settings.has(ReadOptions.COPYBOOK) || !settings.has(ReadOptions.DATA))) {
            throw Diagnostic.of(member.key() + " needs csv, or both copybook and data")
                    .at(member.place())
                    .help("write it like: {copybook: account.cpy, data: account.dat}")
                    .inputFault();
        }
        return new Declared(member.key(), settings);
    }

    /** Settings of the whole run may be written beside the source or step that they matter to, as on a command line. */
    private Settings hoist(Settings part) {
        for (Option<?> option : OF_RUN) {
            if (part.has(option) && !OF_ONE_PART.contains(option.name())) {
                if (option.arity() != Option.Arity.MANY
                        && run.has(option)
                        && !run.texts(option).equals(part.texts(option))) {
                    throw part.refuse(option, "it holds for the whole job, and has another value above");
                }
                part.expressions(option).forEach(value -> run.add(option, value));
                part.remove(option);
            }
        }
        return part;
    }

    private Job.Step step(Document step) {
        List<StepKind> kinds = List.of(StepKind.values());
        StepKind kind = kinds.stream()
                .filter(command -> !step.get(command.label()).isNull())
                .findFirst()
                .orElseThrow(() -> step.entries().isEmpty()
                        ? Diagnostic.of("this step is empty")
                                .at(step.place())
                                .help("start it with normalize, denormalize or transform, and its input table")
                                .inputFault()
                        : JobValues.unknown(
                                step.entries().get(0),
                                kinds.stream().map(StepKind::label).toList()));
        PlacedText input = values.filled(JobValues.expression(step.get(kind.label())));
        String name = input.text().substring(input.text().indexOf('.') + 1);
        boolean transform = kind == StepKind.TRANSFORM;
        Set<String> own = transform ? withColumns(step, "transform", "variables", "outputs") : Set.of(kind.label());
        Settings settings = hoist(values.read(
                step,
                OptionGroup.join(kind.options(), OF_RUN, transform ? List.of(ReshapeOptions.TYPE) : List.of()),
                own));
        try {
            return new Job.Step(input, transform ? transform(step, settings, name) : kind.action(settings, name));
        } catch (CobtabException missing) {
            throw missing.diagnostic().place() instanceof Place.Nowhere
                    ? Diagnostic.of(missing.diagnostic().message())
                            .at(input.place())
                            .help("add it to this step")
                            .inputFault()
                    : missing;
        }
    }

    /** Columns that come with their expressions are read apart from those that are only listed. */
    private static Set<String> withColumns(Document part, String... keys) {
        return Stream.concat(
                        Stream.of(keys),
                        part.get("columns") instanceof Document.Mapping ? Stream.of("columns") : Stream.empty())
                .collect(Collectors.toSet());
    }

    private Job.Action transform(Document step, Settings settings, String input) {
        List<TransformSpec.Variable> variables = new ArrayList<>(StepSpecs.variables(settings));
        for (Document variable : step.get("variables").list()) {
            requireKeys(variable, "name", "initial", "value", "type");
            Document initial = variable.get("initial");
            variables.add(new TransformSpec.Variable(
                    JobValues.expression(variable.get("name")),
                    initial.isNull() ? null : initialValue(initial),
                    variable.get("value").isNull() ? null : JobValues.expression(variable.get("value")),
                    type(variable)));
        }
        List<TransformSpec.Output> outputs = new ArrayList<>(
                step.get("outputs").entries().stream().map(this::output).toList());
        if (outputs.isEmpty()) {
            outputs.add(StepSpecs.output(
                    settings.get(ReshapeOptions.AS, input),
                    TransformSpec.Role.CONSTRAINED,
                    settings,
                    derivations(step)));
        } else if (Stream.of("where", "set", "columns", "drop", "as")
                .anyMatch(key -> !step.get(key).isNull())) {
            throw Diagnostic.of("this step has outputs, so where, set, columns and drop belong under each of them")
                    .at(step.place())
                    .help("move them there, and remove `as`")
                    .inputFault();
        }
        return new Job.Transform(new TransformSpec(variables, outputs));
    }

    /** Blank text is no expression, so it stands for itself. */
    private static PlacedText initialValue(Document initial) {
        return new PlacedText(
                initial.string().isBlank() ? "'" + initial.string() + "'" : initial.string(), initial.place());
    }

    private TransformSpec.Output output(Document.Member member) {
        Option<Boolean> otherwise = Option.flag("otherwise", "");
        Option<Boolean> reject = Option.flag("reject", "");
        Settings settings = values.read(
                member.value(), OptionGroup.join(OF_LINK, List.of(otherwise, reject)), withColumns(member.value()));
        if (settings.is(reject) && member.value().entries().size() > 1) {
            throw Diagnostic.of("a reject output takes no other setting")
                    .at(member.place())
                    .help("it has the input's columns and REJECT_REASON")
                    .inputFault();
        }
        TransformSpec.Role role = TransformSpec.Role.CONSTRAINED;
        if (settings.is(reject)) {
            role = TransformSpec.Role.REJECT;
        } else if (settings.is(otherwise)) {
            role = TransformSpec.Role.OTHERWISE;
        }
        return StepSpecs.output(
                values.filled(new PlacedText(member.key(), member.place())).text(),
                role,
                settings,
                derivations(member.value()));
    }

    private List<TransformSpec.Derivation> derivations(Document output) {
        List<TransformSpec.Derivation> columns = new ArrayList<>();
        if (!(output.get("columns") instanceof Document.Mapping mapping)) {
            return columns;
        }
        for (Document.Member column : mapping.members()) {
            boolean typed = column.value() instanceof Document.Mapping;
            if (typed) {
                requireKeys(column.value(), "value", "type");
            }
            Document value = typed ? column.value().get("value") : column.value();
            columns.add(new TransformSpec.Derivation(
                    new PlacedText(column.key(), column.place()),
                    value.isNull() ? null : JobValues.expression(value),
                    typed ? type(column.value()) : null));
        }
        return columns;
    }

    private @Nullable TypedAs type(Document owner) {
        return owner.get("type").isNull()
                ? null
                : StepSpecs.type(ReshapeOptions.TYPE, values.filled(JobValues.expression(owner.get("type"))));
    }

    /** Checks a job without reading its rows, and describes the tables that it would write. */
    public static String dryRun(Settings given) {
        StringBuilder text = new StringBuilder();
        for (Schema table : read(given).dryRun()) {
            text.append(table.name())
                    .append(table.columns().isEmpty() ? "\n  (its columns depend on the data)\n" : "\n");
            table.columns()
                    .forEach(column -> text.append("  ")
                            .append(column.name())
                            .append(' ')
                            .append(column.type())
                            .append('\n'));
        }
        return text.toString();
    }
}
