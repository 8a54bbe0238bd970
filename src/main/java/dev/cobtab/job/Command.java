package dev.cobtab.job;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A kind of run that writes tables, and the options that it takes. */
public enum Command {
    CONVERT,
    NORMALIZE,
    DENORMALIZE,
    TRANSFORM,
    RUN;

    /** Options that help shows under one heading. */
    public record Group(String heading, List<Option<?>> options) {}

    public static final Group COPYBOOK = new Group("Copybook", ReadOptions.OF_COPYBOOK);
    public static final Group FILE = new Group("Data file", ReadOptions.OF_FILE);
    public static final Group MODEL = new Group("Tables", ReadOptions.OF_MODEL);

    /** All that says how records become tables. */
    public static final List<Option<?>> READING =
            join(ReadOptions.OF_COPYBOOK, ReadOptions.OF_FILE, ReadOptions.OF_MODEL);

    @SafeVarargs
    static List<Option<?>> join(List<Option<?>>... lists) {
        List<Option<?>> all = new ArrayList<>();
        for (List<Option<?>> list : lists) {
            all.addAll(list);
        }
        return all;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<Option<?>> stepOptions() {
        return switch (this) {
            case NORMALIZE -> ReshapeOptions.OF_NORMALIZE;
            case DENORMALIZE -> ReshapeOptions.OF_DENORMALIZE;
            default -> ReshapeOptions.OF_TRANSFORM;
        };
    }

    public List<Group> groups() {
        Group output = new Group("Output", RunOptions.OF_OUTPUT);
        List<Group> groups = new ArrayList<>(
                switch (this) {
                    case CONVERT ->
                        List.of(
                                new Group("Input", List.of(ReadOptions.COPYBOOK, RunOptions.RETRY)),
                                output,
                                MODEL,
                                FILE,
                                COPYBOOK);
                    case RUN -> List.of(new Group("Job", List.of(ReadOptions.PARAM, JobFile.DRY_RUN)), output);
                    default ->
                        List.of(
                                new Group("Main options", join(stepOptions(), List.of(ReadOptions.PARAM))),
                                new Group("CSV input", ReshapeOptions.OF_CSV),
                                output);
                });
        groups.add(new Group(
                "Bad input and checks",
                join(RunOptions.OF_RUN, this == CONVERT ? List.of(RunOptions.KEEP_BYTES) : List.of())));
        if (this != DENORMALIZE && this != TRANSFORM) {
            groups.add(new Group("Keys", RunOptions.OF_KEYS));
        }
        groups.add(new Group("CSV output", RunOptions.OF_CSV));
        groups.add(new Group("Database", DatabaseOptions.ALL));
        return groups;
    }

    /** The option of a long name. */
    public Option<?> option(String name) {
        List<Option<?>> all =
                groups().stream().flatMap(group -> group.options().stream()).toList();
        return all.stream()
                .filter(option -> option.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Diagnostic.of(label() + " has no option " + name)
                        .help(Words.suggest(name, all.stream().map(Option::name).toList()))
                        .usageFault());
    }

    public Manifest run(Settings settings, Console console) {
        if (this == CONVERT) {
            return Convert.run(settings, List.of(), console);
        }
        try (JobPlan plan = new JobPlan(this == RUN ? JobFile.read(settings) : Job.of(this, settings))) {
            return plan.run(console);
        }
    }
}
