package dev.cobtab.handover.cobol;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A program's words, procedures included, with no places and no faults. A literal is its text after one quote. This is many
 * times as quick as the copybook parser, which tries each choice of margins.
 */
public final class CobolWords {
    private static final int INDICATOR = 6;
    private static final int RIGHT_MARGIN = 72;
    private static final int CARD = 80;
    private static final Pattern EARLY_CODE = Pattern.compile(
            "(?i) {0,5}(\\d\\d +[A-Z:].*|(IDENTIFICATION|ID|DATA|PROCEDURE) +DIVISION.*|(COPY|FD|SELECT) +[A-Z'\"].*)");

    private CobolWords() {}

    public static List<String> of(List<String> lines) {
        boolean free = lines.stream().anyMatch(CobolWords::startsEarly);
        List<String> words = new ArrayList<>();
        for (String line : lines) {
            String start = line.stripLeading();
            if (start.startsWith("-INC ") || start.startsWith("++INCLUDE ")) {
                words.addAll(List.of("COPY", (start + " ").split(" +", -1)[1].toUpperCase(Locale.ROOT), "."));
            } else if (free && !start.startsWith("*")) {
                split(line, words);
            } else if (!free && line.length() > INDICATOR && "*/Dd$".indexOf(line.charAt(INDICATOR)) < 0) {
                split(line.substring(INDICATOR + 1, endOfCode(line)), words);
            }
        }
        return words;
    }

    private static boolean startsEarly(String line) {
        // A change tag may start with two digits too, but leaves the indicator's column blank or has a comment there.
        return line.length() > INDICATOR
                && " *-/".indexOf(line.charAt(INDICATOR)) < 0
                && EARLY_CODE.matcher(line).matches();
    }

    private static int endOfCode(String line) {
        return line.stripTrailing().length() > CARD ? line.length() : Math.min(line.length(), RIGHT_MARGIN);
    }

    private static void split(String code, List<String> words) {
        int at = 0;
        while (at < code.length() && !code.startsWith("*>", at)) {
            char c = code.charAt(at);
            int end = at + 1;
            if (c == '\'' || c == '"') {
                int close = code.indexOf(c, end);
                words.add("'" + code.substring(end, close < 0 ? code.length() : close));
                end = close < 0 ? code.length() : close + 1;
            } else if (code.startsWith("==", at)) {
                words.add("==");
                end++;
            } else if (c == '(' || c == ')' || (c == '.' && endsWord(code, at))) {
                words.add(String.valueOf(c));
            } else if (!endsWord(code, at)) {
                while (end < code.length() && !endsWord(code, end)) {
                    end++;
                }
                words.add(code.substring(at, end).toUpperCase(Locale.ROOT));
            }
            at = end;
        }
    }

    private static boolean endsWord(String code, int at) {
        char c = code.charAt(at);
        if (c == '.' || c == ',' || c == ';') {
            return at + 1 == code.length() || code.charAt(at + 1) <= ' ' || code.startsWith("==", at + 1);
        }
        return c <= ' ' || c == '(' || c == ')' || c == '\'' || c == '"' || (c == '=' && code.startsWith("==", at));
    }
}
