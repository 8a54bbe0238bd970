package dev.cobtab.survey;

import static java.util.Objects.requireNonNull;

import dev.cobtab.io.RealPaths;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Writes what a survey found as a migration file, with its evidence as comments. It holds none of the data but the values of rules. */
public final class MigrationText {
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:null|true|false|yes|no|on|off)$)[\\p{L}\\d./][\\p{L}\\d./_(),=;' -]*(?<! )");

    private static final List<Option<?>> WRITTEN = OptionGroup.join(
            List.of(ReadOptions.COPYBOOK, ReadOptions.DATA), ReadOptions.ALL, List.of(RunOptions.RECORDS));

    private final StringBuilder text = new StringBuilder();
    private final Path folder;
    private final Settings given;

    private MigrationText(Path folder, Settings given) {
        this.folder = folder;
        this.given = given;
    }

    /**
     * @param folder the real path of the one that it goes into
     * @param given the options that hold for all files
     */
    public static String of(SurveyResult found, Path folder, Settings given) {
        MigrationText yaml = new MigrationText(folder, given);
        yaml.comment(
                "",
                "Each file's comments are the evidence for it. To settle a doubt, mend the entry and delete that line.");
        yaml.text.append("files:\n");
        found.files().forEach(yaml::file);
        yaml.text.append('\n');
        if (!given.isEmpty()) {
            yaml.text.append("defaults:\n");
            WRITTEN.forEach(option -> yaml.option("  ", option, given.texts(option)));
        }
        yaml.text.append("output: {to: out}\n");
        yaml.list("Left out", found.leftOut());
        yaml.list("Keyed data sets that have no file here", found.absent());
        yaml.list("Could not be read", found.problems());
        yaml.list("Not taken for data", found.unused());
        return yaml.text.toString();
    }

    private void file(SurveyedFile file) {
        text.append("  ").append(scalar(file.name)).append(":\n");
        file.evidence.forEach(line -> comment("    ", line));
        Settings options =
                file.options.copy().add(ReadOptions.DATA, file.data.path().toString());
        for (Option<?> option : WRITTEN) {
            if (!options.texts(option).equals(given.texts(option))) {
                option("    ", option, options.texts(option));
            }
        }
        if (!file.references.isEmpty()) {
            text.append("    references:\n");
            file.references.forEach((fields, parent) -> text.append("      ")
                    .append(scalar(fields))
                    .append(": ")
                    .append(scalar(parent.name))
                    .append('\n'));
        }
        if (!file.doubt.isEmpty()) {
            text.append("    doubt: ").append(scalar(file.doubt)).append('\n');
        }
    }

    private void option(String indent, Option<?> option, List<String> values) {
        List<String> scalars = values.stream()
                .map(value -> scalar(option.withPath(value, this::relative)))
                .toList();
        if (scalars.size() == 1) {
            text.append(indent)
                    .append(option.name())
                    .append(": ")
                    .append(scalars.get(0))
                    .append('\n');
        } else if (!scalars.isEmpty()) {
            text.append(indent).append(option.name()).append(":\n");
            scalars.forEach(
                    value -> text.append(indent).append("  - ").append(value).append('\n'));
        }
    }

    private String relative(String path) {
        Path place = Path.of(path).toAbsolutePath();
        try {
            // Only from a real folder does .. lead where it seems to.
            Path real = RealPaths.of(requireNonNull(place.getParent())).resolve(place.getFileName());
            String way = folder.relativize(real).toString();
            return way.isEmpty() || way.equals("-") ? "./" + way : way;
        } catch (IOException | IllegalArgumentException onAnotherDrive) {
            return place.toString();
        }
    }

    private static String scalar(String value) {
        if (PLAIN.matcher(value).matches()) {
            return value;
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (isUnprintable(c)) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return quoted.append('"').toString();
    }

    /** YAML ends a line at some of these, and refuses the others. */
    private static boolean isUnprintable(int c) {
        return Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || c == 0xFEFF || c >= 0xFFFE;
    }

    private void comment(String indent, String line) {
        text.append(indent).append("# ");
        line.chars().forEach(c -> text.append(isUnprintable(c) ? '?' : (char) c));
        text.append('\n');
    }

    private void list(String heading, List<String> lines) {
        if (!lines.isEmpty()) {
            text.append('\n');
            comment("", heading + ":");
            lines.forEach(line -> comment("", "  " + line));
        }
    }
}
