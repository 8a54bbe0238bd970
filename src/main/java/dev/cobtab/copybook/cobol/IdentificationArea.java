package dev.cobtab.copybook.cobol;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Columns 73 to 80, which hold anything but code in fixed format. A line that runs past column 80 has no such area. */
final class IdentificationArea {
    static final int START = 72;
    static final int END = 80;

    private static final Pattern NO_LETTERS = Pattern.compile("\\P{L}*");

    /** Digits that can be no part of the number or the picture before the period, as in 9(2).3. */
    private static final Pattern NUMBER_AFTER_PERIOD = Pattern.compile("[^\\d\\s+-]\\.\\d*[1-8]\\d*\\.?\\s*");

    private IdentificationArea() {}

    /** What the line holds there, or nothing. */
    static String of(String line) {
        int end = line.stripTrailing().length();
        return end > START && end <= END ? line.substring(START).strip() : "";
    }

    /** Whether a word runs from column 72 into the area. */
    static boolean isTouched(String line) {
        return !of(line).isEmpty() && line.charAt(START - 1) != ' ' && line.charAt(START) != ' ';
    }

    /** Whether the area holds the only period that could end the line's sentence. */
    static boolean holdsThePeriod(String line) {
        return of(line).endsWith(".") && !cleared(line).stripTrailing().endsWith(".");
    }

    static String cleared(String line) {
        return of(line).isEmpty() ? line : line.substring(0, START);
    }

    /** Clears each area that stands apart after a finished sentence. In no format does an entry start and end there. */
    static List<String> clearedAfterSentences(List<String> lines) {
        List<String> result = new ArrayList<>();
        boolean finished = true;
        for (String line : lines) {
            if (Margins.isComment(line)) {
                result.add(line);
                continue;
            }
            boolean stray = standsApart(line) && endsFinished(cleared(line), finished);
            String kept = stray ? cleared(line) : line;
            finished = endsFinished(kept, finished);
            result.add(kept);
        }
        return result;
    }

    private static boolean standsApart(String line) {
        String area = of(line);
        if (area.isEmpty() || line.contains("*>")) {
            return false;
        }
        int gap = line.indexOf(area, START) - cleared(line).stripTrailing().length();
        if (gap == 0) {
            return NUMBER_AFTER_PERIOD.matcher(line.substring(START - 2)).matches();
        }
        // Entries that follow one another on a line have one space between them.
        return gap > 1 || NO_LETTERS.matcher(area).matches();
    }

    private static boolean endsFinished(String line, boolean before) {
        String code = Lexer.withoutLiteralsAndComments(line).strip();
        if (code.isEmpty() || Margins.SEQUENCE_NUMBER.matcher(code).matches()) {
            return before;
        }
        return code.endsWith(".");
    }
}
