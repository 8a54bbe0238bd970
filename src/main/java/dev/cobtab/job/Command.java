package dev.cobtab.job;

import dev.cobtab.io.Claims;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.run.Console;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BiFunction;

/** A command other than convert that is being set up. One thread uses it, and may run it more than once. */
public final class Command<R> {
    private final String name;
    private final List<OptionGroup> groups;
    private final BiFunction<Settings, Console, R> action;
    private final Settings settings;
    private Settings reading = new Settings();
    private Listener listener = Listener.SILENT;

    Command(String name, List<OptionGroup> groups, Settings operands, BiFunction<Settings, Console, R> action) {
        this.name = name;
        this.groups = groups;
        this.action = action;
        settings = operands;
    }

    /** Sets any option of the command by its long name; a flag takes "true". One that can repeat is added to. */
    public Command<R> option(String longName, String value) {
        Option<?> option = OptionGroup.named(longName, groups, name);
        settings.add(option, value).get(option);
        return this;
    }

    /** Takes the copybook, and the options that say how records are read, as another builder has them now. */
    public Command<R> reading(Cobtab source) {
        OptionGroup.named(ReadOptions.COPYBOOK.name(), groups, name);
        reading = source.readingOptions();
        return this;
    }

    /** Hears the progress, notes and faults. */
    public Command<R> listener(Listener hearer) {
        listener = hearer;
        return this;
    }

    public R run() {
        Console console = new Console(OutputStream.nullOutputStream(), new Hearing(listener));
        return Claims.during(() -> action.apply(reading.copy().overlay(settings), console));
    }
}
