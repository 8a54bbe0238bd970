package dev.cobtab.format.text;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from reading text as a formula, in a way that can be undone. */
final class ExcelText {
    private static final Pattern NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

    private ExcelText() {}

    static boolean needsApostrophe(String text) {
        String visible = text.stripLeading();
        boolean formula = !visible.isEmpty()
                && "=+-@\uFF1D\uFF0B\uFF0D\uFF20".indexOf(visible.charAt(0)) >= 0
                && !NUMBER.matcher(visible).matches();
        return formula || text.startsWith("'") || text.startsWith("\t") || text.startsWith("\r");
    }
}
