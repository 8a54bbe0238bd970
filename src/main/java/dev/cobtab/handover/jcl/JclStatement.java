package dev.cobtab.handover.jcl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One statement, with its continuations joined.
 *
 * @param data the lines that follow DD * or DD DATA
 */
record JclStatement(String name, String operation, String operands, List<String> data) {
    private static final int LAST_COLUMN = 71;
    private static final Pattern START = Pattern.compile("//(\\S*) +([A-Za-z]+)(?: +(.*))?");
    private static final Pattern DELIMITER = Pattern.compile("DLM='?([^',]{2})");

    static List<JclStatement> allOf(List<String> lines) {
        List<JclStatement> statements = new ArrayList<>();
        int next = 0;
        while (next < lines.size()) {
            Matcher start = START.matcher(card(lines.get(next++)));
            if (!start.matches() || start.group(1).startsWith("*")) {
                continue;
            }
            String operands = field(Objects.toString(start.group(3), ""));
            while (isOpen(operands) && next < lines.size() && lines.get(next).matches("//[ *].*")) {
                String line = card(lines.get(next++));
                if (!line.startsWith("//*")) {
                    operands = field(operands + line.substring(2).strip());
                }
            }
            String operation = start.group(2).toUpperCase(Locale.ROOT);
            int end = operation.equals("DD") ? endOfData(operands, lines, next) : next;
            statements.add(new JclStatement(
                    start.group(1).toUpperCase(Locale.ROOT),
                    operation,
                    operands.toUpperCase(Locale.ROOT),
                    List.copyOf(lines.subList(next, end))));
            next = end;
        }
        return statements;
    }

    private static String card(String line) {
        return line.substring(0, Math.min(line.length(), LAST_COLUMN)).stripTrailing();
    }

    /** What comes after the first blank outside quotes is a remark. */
    private static String field(String text) {
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            quoted ^= text.charAt(i) == '\'';
            if (text.charAt(i) == ' ' && !quoted) {
                return text.substring(0, i);
            }
        }
        return text;
    }

    private static boolean isOpen(String operands) {
        return operands.endsWith(",") || operands.chars().filter(c -> c == '\'').count() % 2 == 1;
    }

    private static int endOfData(String operands, List<String> lines, int from) {
        boolean holdsJcl = operands.matches("DATA(,.*)?");
        if (!holdsJcl && !operands.matches("\\*(,.*)?")) {
            return from;
        }
        Matcher own = DELIMITER.matcher(operands);
        String delimiter = own.find() ? own.group(1) : "/*";
        int end = from;
        while (end < lines.size()
                && !lines.get(end).startsWith(delimiter)
                && (holdsJcl || !lines.get(end).startsWith("//"))) {
            end++;
        }
        return end;
    }

    /** The operands by keyword, with an empty one for the first that has none. */
    static Map<String, String> keywords(String operands) {
        Map<String, String> keywords = new LinkedHashMap<>();
        int depth = 0;
        int from = 0;
        boolean quoted = false;
        for (int i = 0; i <= operands.length(); i++) {
            char c = i < operands.length() ? operands.charAt(i) : ',';
            quoted ^= c == '\'';
            if (!quoted && (c == '(' || c == ')')) {
                depth += c == '(' ? 1 : -1;
            }
            if (c == ',' && (i == operands.length() || (depth == 0 && !quoted))) {
                String[] sides = operands.substring(from, i).split("=", 2);
                keywords.putIfAbsent(sides.length == 2 ? sides[0] : "", bare(sides[sides.length - 1]));
                from = i + 1;
            }
        }
        return keywords;
    }

    private static String bare(String value) {
        boolean enclosed = value.length() > 1
                && ((value.startsWith("'") && value.endsWith("'")) || (value.startsWith("(") && value.endsWith(")")));
        return enclosed ? value.substring(1, value.length() - 1) : value;
    }
}
