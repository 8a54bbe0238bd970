package dev.cobtab.handover;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads DEFINE and REPRO. */
final class Idcams {
    private static final int LAST_COLUMN = 72;
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/");
    private static final Pattern DEFINE = Pattern.compile("\\bDEF(?:INE)?\\s+(CL|CLUSTER|AIX|ALTERNATEINDEX|PATH)\\b");
    private static final Pattern REPRO = Pattern.compile("\\bREPRO\\b");
    private static final Pattern OPERAND =
            Pattern.compile("([A-Z]+)\\s*\\(\\s*('?[^()\\s][^()]*?(?:\\([^()]*\\))?'?)\\s*\\)");
    private static final Pattern PAIR = Pattern.compile("(\\d{1,7})[\\s,]+(\\d{1,7})");

    /** What DEFINE gives a keyed cluster that names no key. */
    private static final String USUAL_KEYS = "64 0";

    private Idcams() {}

    /** @param dds gives the data sets of a DD name */
    static void read(String source, List<String> lines, Function<String, List<String>> dds, DataSets known) {
        for (String command : commands(lines)) {
            Matcher define = DEFINE.matcher(command);
            Matcher repro = REPRO.matcher(command);
            if (define.find()) {
                define(source, define.group(1), operands(command.substring(define.end())), known);
            } else if (repro.find()) {
                Map<String, String> operands = operands(command.substring(repro.end()));
                for (String from : dataSets(operands, "IN", dds)) {
                    dataSets(operands, "OUT", dds).forEach(to -> known.copy(source, "REPRO", from, to));
                }
            }
        }
    }

    private static List<String> commands(List<String> lines) {
        String text = lines.stream()
                .map(line ->
                        line.length() <= LAST_COLUMN || line.stripTrailing().length() > 80
                                ? line
                                : line.substring(0, LAST_COLUMN))
                .collect(joining("\n"))
                .toUpperCase(Locale.ROOT);
        return COMMENT.matcher(text)
                .replaceAll(" ")
                .replaceAll("- *\n", " ")
                .replaceAll("\\+ *\n *", "")
                .lines()
                .toList();
    }

    /** The first value of each keyword, at any depth. */
    private static Map<String, String> operands(String text) {
        Map<String, String> operands = new HashMap<>();
        Matcher operand = OPERAND.matcher(text);
        for (int at = 0; operand.find(at); at = operand.start(2)) {
            operands.putIfAbsent(
                    operand.group(1), operand.group(2).replace("'", "").strip());
        }
        if (text.matches(".*\\b(NONINDEXED|NIXD|NUMBERED|NUMD|LINEAR|LIN)\\b.*")) {
            operands.put("KEYS", "");
        } else if (!operands.containsKey("MODEL")) {
            operands.putIfAbsent("KEYS", operands.getOrDefault("KEY", USUAL_KEYS));
        }
        return operands;
    }

    private static String either(Map<String, String> operands, String... keywords) {
        return Stream.of(keywords)
                .map(operands::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }

    private static void define(String source, String kind, Map<String, String> operands, DataSets known) {
        String name = either(operands, "NAME");
        if (!kind.startsWith("CL")) {
            known.copy(source, "a path", either(operands, "RELATE", "REL", "PATHENTRY", "PENT"), name);
            return;
        }
        Matcher keys = PAIR.matcher(either(operands, "KEYS"));
        if (keys.matches()) {
            known.add(
                    name,
                    new Fact.Key(
                            source,
                            Fact.Authority.DEFINITION,
                            Integer.parseInt(keys.group(1)),
                            Integer.parseInt(keys.group(2))));
        }
        Matcher sizes = PAIR.matcher(either(operands, "RECORDSIZE", "RECSZ"));
        if (sizes.matches()) {
            known.add(
                    name,
                    new Fact.Length(
                            source,
                            Fact.Authority.DEFINITION,
                            Integer.parseInt(sizes.group(2)),
                            !sizes.group(1).equals(sizes.group(2))));
        }
    }

    private static List<String> dataSets(
            Map<String, String> operands, String side, Function<String, List<String>> dds) {
        String name = either(operands, side + "DATASET", side.charAt(0) + "DS");
        return name.isEmpty()
                ? dds.apply(
                        either(operands, side + "FILE", side.charAt(0) + "FILE").replaceFirst("[\\s,].*", ""))
                : List.of(name.replaceFirst("\\([-+]?\\d+\\)", ""));
    }
}
