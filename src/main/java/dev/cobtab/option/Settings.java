package dev.cobtab.option;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values given for options, each with the place where it was given. */
public final class Settings {
    private final Map<String, List<PlacedText>> values = new LinkedHashMap<>();

    /** Adds a value from the command line or a program. It replaces the earlier one unless the option repeats. */
    public Settings add(Option<?> option, String value) {
        return add(option, PlacedText.inOption("--" + option.name(), value));
    }

    public Settings add(Option<?> option, PlacedText value) {
        if (option.arity() != Option.Arity.MANY) {
            values.remove(option.name());
        }
        values.computeIfAbsent(option.name(), name -> new ArrayList<>()).add(value);
        return this;
    }

    /** Adds a typed value, if there is one. */
    public <T> Settings put(Option<T> option, @Nullable T value) {
        return value == null ? this : add(option, option.printer().apply(value));
    }

    /** Settings from stored text, by long option name. */
    public static Settings of(Map<String, List<String>> text) {
        Settings settings = new Settings();
        text.forEach((name, list) -> {
            if (!list.isEmpty()) {
                settings.values.put(
                        name,
                        new ArrayList<>(list.stream()
                                .map(value -> PlacedText.inOption("--" + name, value))
                                .toList()));
            }
        });
        return settings;
    }

    /** A copy with none but these options. */
    public Settings only(List<? extends Option<?>> options) {
        Settings some = copy();
        some.values.keySet().retainAll(options.stream().map(Option::name).toList());
        return some;
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    public Settings remove(Option<?> option) {
        values.remove(option.name());
        return this;
    }

    public Settings copy() {
        return new Settings().overlay(this);
    }

    /** Takes all of the other's options, each in place of any values here. */
    public Settings overlay(Settings other) {
        other.values.forEach((name, list) -> values.put(name, new ArrayList<>(list)));
        return this;
    }

    public boolean has(Option<?> option) {
        return values.containsKey(option.name());
    }

    public boolean is(Option<Boolean> flag) {
        return get(flag, false);
    }

    public <T> T get(Option<T> option, T absent) {
        T value = get(option);
        return value == null ? absent : value;
    }

    public <T> @Nullable T get(Option<T> option) {
        List<PlacedText> given = expressions(option);
        try {
            return given.isEmpty()
                    ? null
                    : option.parser().apply(given.get(given.size() - 1).text());
        } catch (BadValue bad) {
            throw refuse(option, bad.reason());
        }
    }

    public <T> T require(Option<T> option) {
        T value = get(option);
        if (value == null) {
            String spelling = option.alias().isEmpty() ? "--" + option.name() : option.alias();
            throw Diagnostic.of("no " + option.name() + " was given")
                    .help(
                            option.label().equals("DATA")
                                    ? "name a data file"
                                    : "pass " + spelling + " " + option.label())
                    .usageFault();
        }
        return value;
    }

    public List<String> texts(Option<?> option) {
        return expressions(option).stream().map(PlacedText::text).toList();
    }

    public List<PlacedText> expressions(Option<?> option) {
        return values.getOrDefault(option.name(), List.of());
    }

    /** A fault in an option's value: wrong usage on the command line, and a fault of the job in a job file. */
    public CobtabException refuse(Option<?> option, String help) {
        List<PlacedText> given = expressions(option);
        return refuse(option, given.get(given.size() - 1), help);
    }

    public static CobtabException refuse(Option<?> option, PlacedText value, String help) {
        boolean commandLine = value.place().file().startsWith("--");
        String subject = (commandLine ? "--" : "") + option.name();
        Diagnostic fault = Diagnostic.of(
                        option.arity() == Option.Arity.FLAG
                                ? subject + " cannot be used here"
                                : subject + " cannot be " + Words.quote(Secrets.mask(value.text())))
                .help(help);
        return commandLine ? fault.usageFault() : fault.at(value.place()).inputFault();
    }

    /** The values by option name, exactly as they were given. */
    public Map<String, List<String>> asText() {
        Map<String, List<String>> text = new LinkedHashMap<>();
        values.forEach((name, list) ->
                text.put(name, list.stream().map(PlacedText::text).toList()));
        return text;
    }

    /** The parameters that --param gives. */
    public Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (PlacedText pair : expressions(ReadOptions.PARAM)) {
            int cut = pair.text().indexOf('=');
            if (cut < 1) {
                throw refuse(ReadOptions.PARAM, pair, "write it as NAME=VALUE");
            }
            parameters.put(
                    Schema.fold(pair.text().substring(0, cut)), pair.text().substring(cut + 1));
        }
        return parameters;
    }
}
