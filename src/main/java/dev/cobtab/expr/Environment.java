package dev.cobtab.expr;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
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
        LocalDateTime start,
        NumberStyle numbers) {
    /** A function that the user defines in the same language. */
    public record Routine(String name, List<String> arguments, PlacedText body) {}

    public static Environment of(Map<String, String> parameters) {
        return new Environment(
                parameters,
                List.of(),
                "cobtab",
                "cobtab",
                LocalDateTime.now(ZoneId.systemDefault()),
                NumberStyle.PLAIN);
    }

    /** For expressions over text whose numbers are spelled in another style. */
    public Environment reading(NumberStyle style) {
        return new Environment(parameters, routines, jobName, projectName, start, style);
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
