package dev.cobtab.expr;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is the same for every expression of a run.
 *
 * @param parameters values by name
 * @param jobName what DSJobName gives
 * @param projectName what DSProjectName gives
 */
public record Environment(
        Map<String, String> parameters,
        List<Routine> routines,
        String jobName,
        String projectName,
        Instant start,
        NumberStyle numbers) {
    /** A function that the user defines in the same language. */
    public record Routine(String name, List<String> arguments, PlacedText body) {}

    public static Environment of(Map<String, String> parameters) {
        return new Environment(parameters, List.of(), "cobtab", "cobtab", Instant.now(), NumberStyle.PLAIN);
    }

    /** The time zones take a tenth of a short run to load, so that waits until an expression asks. */
    public LocalDateTime localStart() {
        return LocalDateTime.ofInstant(start, ZoneId.systemDefault());
    }

    /** For expressions over text whose numbers are spelled in another style. */
    public Environment reading(NumberStyle style) {
        return new Environment(parameters, routines, jobName, projectName, start, style);
    }

    /** The same, where some parameters are added or have other values. */
    public Environment withParameters(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(parameters);
        more.keySet()
                .forEach(name -> all.keySet().removeIf(old -> Schema.fold(old).equals(Schema.fold(name))));
        all.putAll(more);
        return new Environment(all, routines, jobName, projectName, start, numbers);
    }

    /** Only the parameters and routines that some expressions may need. The others may be secrets, and are not theirs to store. */
    public Environment neededBy(List<PlacedText> expressions) {
        List<PlacedText> texts = new ArrayList<>(expressions);
        Set<String> called = new HashSet<>();
        for (int i = 0; i < texts.size(); i++) {
            for (Routine routine : routines) {
                if (mentions(texts.get(i).text(), routine.name) && called.add(routine.name)) {
                    texts.add(routine.body);
                }
            }
        }
        Map<String, String> named = new LinkedHashMap<>(parameters);
        named.keySet().removeIf(name -> texts.stream().noneMatch(text -> mentions(text.text(), name)));
        return new Environment(
                named,
                routines.stream()
                        .filter(routine -> called.contains(routine.name))
                        .toList(),
                jobName,
                projectName,
                start,
                numbers);
    }

    /** Whether a text holds a name as a whole word, in any of its spellings. */
    public static boolean mentions(String text, String name) {
        String word = Pattern.quote(Schema.fold(name)).replace("_", "\\E[-_ ]\\Q");
        return Pattern.compile("(?iu)(?<!\\w)" + word + "(?!\\w)").matcher(text).find();
    }

    public @Nullable String parameter(String name) {
        for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            if (Schema.fold(parameter.getKey()).equals(Schema.fold(name))) {
                return parameter.getValue();
            }
        }
        return null;
    }
}
