package dev.cobtab.copybook.cobol;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One way to read the columns of a source file.
 *
 * @param indicator the index of the indicator column, or -1 in free format
 * @param right the index at which the identification area starts
 * @param keepsCode whether text past {@code right} is kept when it looks like part of an entry
 */
record Margins(int indicator, int right, boolean keepsCode) {
    static final int NONE = Integer.MAX_VALUE;
    static final int TEXT_WIDTH = 66;
    static final Margins FREE = new Margins(-1, NONE, true);
    static final Margins FIXED = new Margins(6, IdentificationArea.START, false);
    static final Pattern SEQUENCE_NUMBER = Pattern.compile("\\s*\\d{3,}");

    private static final String COPY = "COPY ";
    private static final Pattern LISTING =
            Pattern.compile("(?i)(EJECT|SKIP[123]|TITLE\\s+(['\"]).*\\2)\\s*\\.?|(>>|\\$SET\\b).*");
    private static final Pattern ENTRY = Pattern.compile("(?i)\\d\\d?\\s+\\S.*|COPY\\s.*");
    private static final Pattern KEYWORD = Pattern.compile(
            "(?i)(.*\\s)?(PIC|PICTURE|COMP\\w*-\\w|COMP|COMPUTATIONAL|BINARY|PACKED-\\w+|USAGE|OCCURS|REDEFINES|SIGN|LEADING|TRAILING|SEPARATE|SYNC|SYNCHRONIZED|DEPENDING|VALUE)([\\s.].*)?");
    private static final Pattern CLAUSE = Pattern.compile(".*[.)'\"]|" + KEYWORD.pattern());
    private static final Pattern TAG = Pattern.compile("[A-Za-z]{0,5}\\d{3,8}");
    private static final Pattern REMARKS =
            Pattern.compile("(?i)(AUTHOR|INSTALLATION|DATE-WRITTEN|DATE-COMPILED|SECURITY|REMARKS)\\s*\\..*");
    private static final Pattern DIVISION = Pattern.compile("(?i)(ENVIRONMENT|DATA|PROCEDURE)\\s+DIVISION\\b.*");
    /** Librarian's and Panvalet's COPY. What follows the member's name is a comment. */
    private static final Pattern INCLUDE =
            Pattern.compile("(?i)(?:\\d{6}|[\\w ]{6}\\s)?\\s*(?:-INC|\\+\\+INCLUDE)\\s+(\\S+?)\\.?(?:\\s.*)?");

    private static final Pattern BEFORE_PICTURE = Pattern.compile("(?i)(.*\\s)?PIC(TURE)?(\\s+IS)?\\s*");

    /** A line's code, which starts at index {@code from} of its text. */
    record Line(int number, String text, int from, String code, boolean continuation) {
        /** The index in the text at which the code ends, before any *> comment. */
        int codeEnd() {
            return from + Lexer.withoutComment(code).stripTrailing().length();
        }

        boolean startsInSequenceArea() {
            return from + code.length() - code.stripLeading().length() < FIXED.indicator
                    && asCopy(number, text) == null;
        }
    }

    /** The first line of which this reading would drop what is plainly code, or keep what is plainly a tag; or 0. */
    int firstMisread(List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (endsTheData(
                    line.substring(Math.min(line.length(), indicator + 1)).strip())) {
                break;
            }
            if (line.isBlank()
                    || asCopy(i + 1, line) != null
                    || isComment(line.strip(), "")
                    || (indicator >= 0 && indicator < line.length() && "*/".indexOf(line.charAt(indicator)) >= 0)) {
                continue;
            }
            String left =
                    line.substring(0, Math.min(line.length(), indicator + 1)).strip();
            String code = line.substring(Math.min(line.length(), indicator + 1)).strip();
            boolean dropsLeft = !left.isEmpty()
                    && !ENTRY.matcher(code).matches()
                    && (ENTRY.matcher(left).matches() || KEYWORD.matcher(left).matches());
            boolean dropsRight = !keepsCode
                    && line.length() > right
                    && KEYWORD.matcher(line.substring(right).strip()).matches();
            boolean keepsTag = right == NONE
                    && line.stripTrailing().length() == 80
                    && line.charAt(71) == ' '
                    && TAG.matcher(line.substring(72, 80)).matches()
                    && !line.contains("*>");
            if (dropsLeft || dropsRight || keepsTag) {
                return i + 1;
            }
        }
        return 0;
    }

    List<Line> codeLines(List<String> lines) {
        boolean inRemarks = false;
        List<Line> kept = new ArrayList<>();
        String previous = "";
        for (int i = 0; i < lines.size(); i++) {
            String text = lines.get(i);
            Line copy = asCopy(i + 1, text);
            if (copy != null) {
                kept.add(copy);
                continue;
            }
            int from = Math.min(text.length(), indicator + 1);
            char mark = indicator >= 0 && indicator < text.length() ? text.charAt(indicator) : ' ';
            boolean debugging =
                    (mark == 'D' || mark == 'd') && (from == text.length() || !Character.isLetter(text.charAt(from)));
            if (debugging || "*/$".indexOf(mark) >= 0) {
                continue;
            }
            if (mark != ' ' && mark != '-') {
                // Code that starts one column early is still code.
                from--;
            }
            String code = text.substring(from, codeEnd(text, from));
            String stripped = code.strip();
            // A program's comment paragraphs are free text, up to the next division.
            inRemarks = inRemarks
                    ? !DIVISION.matcher(stripped).matches()
                    : REMARKS.matcher(stripped).matches()
                            && kept.stream()
                                    .anyMatch(line ->
                                            line.code.toUpperCase(Locale.ROOT).contains("PROGRAM-ID"));
            if (inRemarks || stripped.isEmpty() || isComment(stripped, previous) || isListing(stripped)) {
                continue;
            }
            boolean marked = indicator < 0
                    && stripped.matches("-[\\s'\"].*")
                    && !BEFORE_PICTURE.matcher(previous).matches();
            int skip = marked ? code.indexOf('-') + 1 : 0;
            kept.add(new Line(i + 1, text, from + skip, code.substring(skip), marked || mark == '-'));
            previous = code;
            if (endsTheData(stripped)) {
                break;
            }
        }
        return kept;
    }

    /** The COPY statement that a line stands for, placed so that the member's name keeps its column. */
    private static @Nullable Line asCopy(int number, String text) {
        Matcher include = INCLUDE.matcher(text);
        if (!include.matches()) {
            return null;
        }
        return new Line(number, text, include.start(1) - COPY.length(), COPY + include.group(1) + ".", false);
    }

    /** Whether a line is a comment in fixed or in free format. */
    static boolean isComment(String line) {
        return line.stripLeading().startsWith("*") || line.startsWith("*", 6) || line.startsWith("/", 6);
    }

    private static boolean endsTheData(String code) {
        return code.regionMatches(true, 0, "PROCEDURE ", 0, 10)
                && code.toUpperCase(Locale.ROOT).contains("DIVISION");
    }

    private static boolean isListing(String code) {
        return "EeSsTt>$".indexOf(code.charAt(0)) >= 0 && LISTING.matcher(code).matches();
    }

    private static boolean isComment(String code, String previous) {
        return code.startsWith("*>")
                || ((code.charAt(0) == '*' || code.charAt(0) == '/')
                        && !BEFORE_PICTURE.matcher(previous).matches());
    }

    private int codeEnd(String text, int from) {
        if (text.length() <= right) {
            return text.length();
        }
        String head = text.substring(from, right);
        String tail = text.substring(right).strip();
        boolean touches = !head.endsWith(" ") && text.charAt(right) != ' ';
        boolean isCode = ENTRY.matcher(tail).matches() && CLAUSE.matcher(tail).matches();
        if (!head.strip().endsWith(".")) {
            isCode |= CLAUSE.matcher(tail).matches() || (touches && !tail.matches("[\\w@#$]{8}"));
        }
        return keepsCode && isCode ? text.length() : right;
    }
}
