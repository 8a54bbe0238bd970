package dev.cobtab.option;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.SourceSpec;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes reading options out again, as a command line or a job file. */
public final class CommandText {
    private static final List<Option<?>> WRITTEN =
            OptionGroup.join(List.of(ReadOptions.COPYBOOK, ReadOptions.DATA), ReadOptions.ALL);

    private CommandText() {}

    private static Settings settingsOf(SourceSpec spec, List<String> data) {
        Settings settings = SourceOptions.spellBriefly(spec);
        data.forEach(file -> settings.add(ReadOptions.DATA, file));
        return settings;
    }

    /** @param data the data files, as a command line names them */
    public static String of(String command, SourceSpec spec, List<String> data) {
        return "cobtab " + command + words(settingsOf(spec, data));
    }

    /** The options alone, for people to read. */
    public static String options(SourceSpec spec) {
        return words(SourceOptions.spellBriefly(spec).put(ReadOptions.ENCODING, spec.page()))
                .strip();
    }

    private static String words(Settings settings) {
        StringBuilder line = new StringBuilder();
        for (Option<?> option : WRITTEN) {
            for (String value : settings.texts(option)) {
                if (option.equals(ReadOptions.DATA)) {
                    line.append(' ').append(Words.shellWord(value.matches("[-@].+") ? "./" + value : value));
                } else if (option.arity() != Option.Arity.FLAG) {
                    line.append(' ')
                            .append(option.alias().isEmpty() ? "--" + option.name() : option.alias())
                            .append(' ')
                            .append(Words.shellWord(value));
                } else if (Boolean.parseBoolean(value)) {
                    line.append(" --").append(option.name());
                }
            }
        }
        return line.toString();
    }

    /** The options that turn one reading into another. */
    public static String changes(SourceSpec from, SourceSpec to) {
        Settings before = SourceOptions.spell(from.withCompiler(to.dialect().compiler()))
                .put(ReadOptions.DIALECT, from.dialect().compiler());
        if (from.dialect().compiler() == to.dialect().compiler()) {
            before = SourceOptions.spell(from);
        }
        Settings changed = SourceOptions.spell(to).only(ReadOptions.ALL);
        if (changed.has(ReadOptions.RECORD_HEADER)
                && !from.framing().header().equals(to.framing().header())) {
            if (to.framing().format() == RecordFormat.V) {
                changed.remove(ReadOptions.RECFM);
            }
            before.put(ReadOptions.LENGTH_ADJUST, 0L);
        }
        for (Option<?> option : ReadOptions.ALL) {
            if (changed.texts(option).equals(before.texts(option))) {
                changed.remove(option);
            }
        }
        return words(changed).strip();
    }

    /** A job that converts the file into {@code out} beside the job file. */
    public static String job(SourceSpec spec, List<String> data, Path file) {
        Settings settings = settingsOf(spec, data);
        Path folder = file.toAbsolutePath().normalize().resolveSibling("");
        StringWriter text = new StringWriter();
        YAMLFactory yaml = new YAMLFactory()
                .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
                .disable(YAMLGenerator.Feature.SPLIT_LINES);
        try (JsonGenerator job = yaml.createGenerator(text)) {
            job.writeStartObject();
            if (settings.has(ReadOptions.PARAM)) {
                job.writeObjectFieldStart("params");
                for (Map.Entry<String, String> parameter : settings.parameters().entrySet()) {
                    job.writeStringField(parameter.getKey(), parameter.getValue());
                }
                job.writeEndObject();
            }
            job.writeObjectFieldStart("sources");
            job.writeObjectFieldStart("records");
            for (Option<?> option : WRITTEN) {
                String[] values = settings.texts(option).stream()
                        .map(value -> option.withPath(
                                value,
                                path -> folder.relativize(
                                                Path.of(path).toAbsolutePath().normalize())
                                        .toString()))
                        .toArray(String[]::new);
                if (values.length == 1 && !option.equals(ReadOptions.PARAM)) {
                    job.writeStringField(option.name(), values[0]);
                } else if (values.length > 1 && !option.equals(ReadOptions.PARAM)) {
                    job.writeFieldName(option.name());
                    job.writeArray(values, 0, values.length);
                }
            }
            job.writeEndObject();
            job.writeEndObject();
            job.writeObjectFieldStart("output");
            job.writeStringField("to", "out");
            job.writeEndObject();
            job.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
