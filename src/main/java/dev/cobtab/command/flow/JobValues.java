package dev.cobtab.command.flow;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.Environment;
import dev.cobtab.option.Document;
import dev.cobtab.option.Option;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the keys of a job file into settings: lists and mappings into repeated values, parameters filled in, paths made relative to the file. */
public final class JobValues {
    private static final Pattern PARAMETER = Pattern.compile("#([\\p{L}_$][\\p{L}\\d_$.-]*)#");

    /** The options whose values are expressions, where a parameter is a value and never pasted text. */
    private static final Set<String> EXPRESSIONS =
            Set.of("when", "skip", "null-if", "check", "where", "set", "variable", "initial", "columns");

    private static final Set<String> COLON_RULES = Set.of("when", "null-if");

    /** The lists that a step may take from a file, written as "@FILE". */
    private static final Set<String> FIELD_LISTS = Set.of(
            "group", "key", "value", "target", "occurs", "labels", "set", "columns", "drop", "type", "field", "table");

    private static final Map<String, String> OTHER_NAMES = Map.of(
            "to", "output", "tables", "table", "targets", "target", "checks", "check", "types", "type", "fields",
            "field", "values", "value");

    private final Path folder;

    /** Null if the file has no parameters, so that a # is only a character. */
    private final @Nullable Environment environment;

    JobValues(Path folder, @Nullable Environment environment) {
        this.folder = folder;
        this.environment = environment;
    }

    public static JobValues withoutParameters(Path folder) {
        return new JobValues(folder, null);
    }

    /** An output may be given as just its place. */
    public static Document asOutput(Document output) {
        return output instanceof Document.Scalar target && !target.isNull()
                ? new Document.Mapping(List.of(new Document.Member("to", target.place(), target)), target.place())
                : output;
    }

    /**
     * Adds a mapping's keys to settings.
     *
     * @param own the keys that the caller reads for itself
     */
    public Settings read(Document mapping, List<? extends Option<?>> options, Set<String> own) {
        Settings settings = new Settings();
        for (Document.Member member : mapping.entries()) {
            if (!own.contains(member.key())) {
                String name = OTHER_NAMES.getOrDefault(member.key(), member.key());
                Option<?> option = options.stream()
                        .filter(candidate -> candidate.name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> unknown(
                                member,
                                Stream.concat(
                                                own.stream().sorted(),
                                                options.stream()
                                                        .map(candidate ->
                                                                candidate.name().equals("output")
                                                                        ? "to"
                                                                        : candidate.name()))
                                        .distinct()
                                        .toList()));
                values(option, member).forEach(value -> settings.add(option, value));
                // Reading it now reports a bad value before any work is done.
                settings.get(option);
            }
        }
        return settings;
    }

    public static CobtabException unknown(Document.Member member, List<String> valid) {
        return Diagnostic.of("there is no setting " + member.key() + " here")
                .at(member.place())
                .help(ReadOptions.suggest(member.key(), valid))
                .inputFault();
    }

    private List<PlacedText> values(Option<?> option, Document.Member member) {
        Document value = member.value();
        if (value.isNull() && option.name().equals("on-error")) {
            return List.of(new PlacedText("null", value.place()));
        }
        if (option.arity() != Option.Arity.MANY || value.isNull()) {
            return List.of(settle(option, expression(value)));
        }
        List<PlacedText> values = new ArrayList<>();
        for (Document item : value.list()) {
            if (item instanceof Document.Mapping mapping
                    && option.name().equals("target")
                    && !mapping.get("name").isNull()) {
                values.add(target(mapping));
            } else if (item instanceof Document.Mapping mapping) {
                mapping.members()
                        .forEach(pair -> values.add(
                                settle(option, pair(pair, COLON_RULES.contains(option.name()) ? ':' : '='))));
            } else if (item.string().startsWith("@") && FIELD_LISTS.contains(option.name())) {
                values.addAll(
                        linesOf(folder.resolve(filled(expression(item)).text().substring(1))));
            } else {
                values.add(settle(option, expression(item)));
            }
        }
        return values;
    }

    static PlacedText expression(Document scalar) {
        return new PlacedText(scalar.string(), scalar.place());
    }

    /** NAME=VALUE, placed so that a position in the value is right. */
    private static PlacedText pair(Document.Member pair, char separator) {
        String value = pair.value() instanceof Document.Sequence list
                ? list.items().stream().map(Document::string).collect(joining(","))
                : pair.value().string();
        return new PlacedText(
                pair.key() + separator + value,
                pair.value().place().within(-pair.key().length() - 1, pair.key().length() + 1 + value.length()));
    }

    private PlacedText target(Document.Mapping target) {
        List<String> keys = List.of("name", "key", "field", "value", "type", "format", "aggregate");
        target.members().stream()
                .filter(member -> !keys.contains(member.key()))
                .findFirst()
                .ifPresent(member -> {
                    throw unknown(member, keys);
                });
        String key = target.get("key").isNull() ? target.string("name") : target.string("key");
        String type =
                target.string("type") + (target.string("format").isEmpty() ? "" : "(" + target.string("format") + ")");
        String quote = key.contains("'") ? "\"" : "'";
        return filled(new PlacedText(
                target.string("name") + "="
                        + String.join(
                                ":",
                                quote + key + quote,
                                target.string("field") + target.string("value"),
                                type,
                                target.string("aggregate")),
                target.place()));
    }

    private static List<PlacedText> linesOf(Path file) {
        List<String> lines = YamlFile.text(file).lines().toList();
        return IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).isBlank() && !lines.get(i).strip().startsWith("# "))
                .mapToObj(i -> new PlacedText(
                                lines.get(i),
                                new Place.Source(
                                        file.toString(), i + 1, 1, lines.get(i).length(), lines.get(i)))
                        .part(0, lines.get(i).length()))
                .toList();
    }

    private PlacedText settle(Option<?> option, PlacedText value) {
        PlacedText filled = EXPRESSIONS.contains(option.name()) ? value : filled(value);

        Matcher database =
                Pattern.compile("(jdbc:(?:sqlite|duckdb):)([^:?]+)").matcher(option.isPath() ? filled.text() : "");
        if (database.matches()) {
            return new PlacedText(database.group(1) + folder.resolve(database.group(2)), value.place());
        }
        return new PlacedText(
                option.withPath(filled.text(), path -> folder.resolve(path).toString()), value.place());
    }

    PlacedText filled(PlacedText value) {
        Environment environment = this.environment;
        if (environment == null) {
            return value;
        }
        return new PlacedText(
                PARAMETER.matcher(value.text()).replaceAll(name -> {
                    String given = environment.parameter(name.group(1));
                    if (given == null) {
                        throw Diagnostic.of("there is no parameter " + name.group(1))
                                .at(value.place().within(name.start(), name.end() - name.start()))
                                .help(Words.suggest(
                                        name.group(1), environment.parameters().keySet()))
                                .inputFault();
                    }
                    return Matcher.quoteReplacement(given);
                }),
                value.place());
    }
}
