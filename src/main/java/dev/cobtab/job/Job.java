package dev.cobtab.job;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.expr.Environment;
import dev.cobtab.reshape.DenormalizeSpec;
import dev.cobtab.reshape.NormalizeSpec;
import dev.cobtab.reshape.TransformSpec;
import java.util.List;

/**
 * Sources, steps and one output. Each of normalize, denormalize and transform is a job of one source and one step.
 *
 * @param settings those of the output and of the run as a whole
 */
record Job(String command, List<Input> sources, List<Step> steps, Settings settings, Environment environment) {
    /** A CSV file if its settings name one, and otherwise data files and their copybook. */
    record Input(String name, Settings settings) {}

    /** @param input the name of the table that it reads */
    record Step(PlacedText input, Action action, Settings settings) {}

    /** What a step does, given the name of its input. */
    sealed interface Action {
        List<String> outputNames();
    }

    record Normalize(NormalizeSpec spec) implements Action {
        @Override
        public List<String> outputNames() {
            return spec.tableNames();
        }
    }

    record Denormalize(DenormalizeSpec spec) implements Action {
        @Override
        public List<String> outputNames() {
            return List.of(spec.name());
        }
    }

    record Transform(TransformSpec spec) implements Action {
        @Override
        public List<String> outputNames() {
            return spec.outputs().stream().map(TransformSpec.Output::name).toList();
        }
    }

    /** The action that a command's options, or the same keys in a job file, describe. */
    static Action action(Command command, Settings settings, String input) {
        return switch (command) {
            case NORMALIZE -> new Normalize(StepSpecs.normalize(settings, input));
            case DENORMALIZE -> new Denormalize(StepSpecs.denormalize(settings, input));
            default ->
                new Transform(new TransformSpec(
                        StepSpecs.variables(settings),
                        List.of(StepSpecs.output(
                                settings.get(ReshapeOptions.AS, input),
                                TransformSpec.Role.CONSTRAINED,
                                settings,
                                List.of()))));
        };
    }

    static Job of(Command command, Settings given) {
        Settings settings = new Settings().add(RunOptions.OUTPUT, "-").overlay(given);
        String name = CsvSource.tableName(settings.require(ReshapeOptions.CSV));
        return new Job(
                command.label(),
                List.of(new Input(name, settings)),
                List.of(new Step(PlacedText.inOption("input", name), action(command, settings, name), settings)),
                settings,
                Environment.of(settings.parameters()));
    }
}
