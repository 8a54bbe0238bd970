package dev.cobtab.command.flow;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.expr.Environment;
import dev.cobtab.format.text.CsvSource;
import dev.cobtab.option.CsvSourceOptions;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.ReshapeOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.StepSpecs;
import dev.cobtab.reshape.TransformSpec;
import dev.cobtab.run.Job;
import dev.cobtab.run.JobSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The steps that reshape a table. Each is a key of a job file, and a command of its own over one CSV file. */
public enum StepKind {
    NORMALIZE,
    DENORMALIZE,
    TRANSFORM;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<Option<?>> options() {
        return switch (this) {
            case NORMALIZE -> ReshapeOptions.OF_NORMALIZE;
            case DENORMALIZE -> ReshapeOptions.OF_DENORMALIZE;
            case TRANSFORM -> ReshapeOptions.OF_TRANSFORM;
        };
    }

    /** The options of its command. */
    public List<OptionGroup> groups() {
        List<OptionGroup> groups = new ArrayList<>(List.of(
                new OptionGroup("Main options", OptionGroup.join(options(), List.of(ReadOptions.PARAM))),
                new OptionGroup("CSV input", ReshapeOptions.OF_CSV),
                RunOptions.OUTPUT_GROUP,
                RunOptions.checksGroup(List.of())));
        if (this == NORMALIZE) {
            groups.add(RunOptions.KEYS_GROUP);
        }
        groups.addAll(List.of(RunOptions.CSV_GROUP, DatabaseOptions.GROUP));
        return groups;
    }

    /** The action that a command's options, or the same keys in a job file, describe. */
    Job.Action action(Settings settings, String input) {
        return switch (this) {
            case NORMALIZE -> new Job.Normalize(StepSpecs.normalize(settings, input), RunOptions.firstKey(settings));
            case DENORMALIZE -> new Job.Denormalize(StepSpecs.denormalize(settings, input));
            case TRANSFORM ->
                new Job.Transform(new TransformSpec(
                        StepSpecs.variables(settings),
                        List.of(StepSpecs.output(
                                settings.get(ReshapeOptions.AS, input),
                                TransformSpec.Role.CONSTRAINED,
                                settings,
                                List.of()))));
        };
    }

    /** Its command, as a job of one source and one step. */
    public Job job(Settings given) {
        Settings settings = new Settings().add(RunOptions.OUTPUT, "-").overlay(given);
        String file = settings.require(ReshapeOptions.CSV);
        String name = CsvSource.tableName(file);
        Job.Step step = new Job.Step(PlacedText.inOption("input", name), action(settings, name));
        return new Job(
                label(),
                Job.Purpose.RESHAPING,
                List.of(JobSource.OfCsv.of(name, file, CsvSourceOptions.parse(settings))),
                List.of(step),
                settings,
                Environment.of(settings.parameters()));
    }
}
