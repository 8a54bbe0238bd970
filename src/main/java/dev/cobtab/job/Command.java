package dev.cobtab.job;

import java.util.List;
import java.util.stream.Stream;

/** A kind of run that writes tables, and the options that it takes. */
public enum Command {
    CONVERT;

    /** Options that help shows under one heading. */
    public record Group(String heading, List<Option<?>> options) {}

    public static final Group COPYBOOK = new Group("Copybook", ReadOptions.OF_COPYBOOK);
    public static final Group FILE = new Group("Data file", ReadOptions.OF_FILE);
    public static final Group MODEL = new Group("Tables", ReadOptions.OF_MODEL);

    /** All that says how records become tables. */
    static final List<Option<?>> READING = optionsOf(List.of(COPYBOOK, FILE, MODEL));

    static List<Option<?>> optionsOf(List<Group> groups) {
        return groups.stream().flatMap(group -> group.options.stream()).toList();
    }

    private static List<Option<?>> plus(List<Option<?>> options, Option<?>... more) {
        return Stream.concat(options.stream(), Stream.of(more)).toList();
    }

    public List<Group> groups() {
        return List.of(
                new Group("Input", List.of(ReadOptions.COPYBOOK, RunOptions.RETRY)),
                new Group("Output", RunOptions.OF_OUTPUT),
                MODEL,
                FILE,
                COPYBOOK,
                new Group("Bad input and checks", plus(RunOptions.OF_RUN, RunOptions.KEEP_BYTES)),
                new Group("Keys", RunOptions.OF_KEYS),
                new Group("CSV output", RunOptions.OF_CSV));
    }

    public Manifest run(Settings settings, Console console) {
        return Convert.run(settings, List.of(), console);
    }
}
