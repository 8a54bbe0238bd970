package dev.cobtab.report;

import static java.util.stream.Collectors.joining;

import dev.cobtab.expr.Functions;
import java.util.Locale;

/** The list of functions, for the terminal and for the manual. */
public final class FunctionReference {
    private FunctionReference() {}

    /** The functions whose name or category holds the given text. */
    public static String text(String wanted) {
        StringBuilder text = new StringBuilder();
        String part = wanted.toLowerCase(Locale.ROOT);
        Functions.byCategory().forEach((category, functions) -> {
            String entries = functions.stream()
                    .filter(function -> (category + " " + function.name())
                            .toLowerCase(Locale.ROOT)
                            .contains(part))
                    .map(function -> "  " + function.signature() + "\n      " + function.summary() + "\n"
                            + (function.result().isEmpty()
                                    ? ""
                                    : "      " + function.example() + " gives " + function.result() + "\n"))
                    .collect(joining());
            text.append(entries.isEmpty() ? "" : category + "\n" + entries + "\n");
        });
        return text.toString();
    }

    public static String markdown() {
        StringBuilder page = new StringBuilder("""
                # Functions

                `cobtab functions --markdown` writes this page, and a test runs each example. A parameter that ends in `?` may be
                left out. A null argument gives null, except in the null handling functions. A double is shown rounded.
                """);
        Functions.byCategory().forEach((category, functions) -> {
            page.append("\n## ").append(category).append("\n\n| Function | Gives | Example |\n|---|---|---|\n");
            functions.forEach(function -> page.append("| `")
                    .append(function.signature())
                    .append("` | ")
                    .append(function.summary())
                    .append(" | ")
                    .append(
                            function.result().isEmpty()
                                    ? ""
                                    : "`" + function.example() + "` is `" + function.result() + "`")
                    .append(" |\n"));
        });
        return page.append(
                        "\n## Not supported\n\nDataStage also documents these, and its lookup, masking and vector functions. A call to one stops the run.\n\n")
                .append(String.join(", ", Functions.ABSENT))
                .append(".\n")
                .toString();
    }
}
