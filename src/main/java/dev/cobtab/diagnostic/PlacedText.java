package dev.cobtab.diagnostic;

import java.util.ArrayList;
import java.util.List;

/** The text of an expression, and where its first character stands. */
public record PlacedText(String text, Place.Source place) {
    /** Text that was given as the value of an option. */
    public static PlacedText inOption(String option, String value) {
        return new PlacedText(value, new Place.Source(option, 1, 1, value.length(), value));
    }

    /** A part of the text, without the spaces around it. */
    public PlacedText part(int from, int to) {
        String part = text.substring(from, to);
        return new PlacedText(
                part.strip(),
                place.within(
                        from + part.length() - part.stripLeading().length(),
                        part.strip().length()));
    }

    /** The pieces between separators. One inside parentheses, or in a piece that is in quotes, does not count. */
    public List<PlacedText> split(char separator) {
        List<PlacedText> pieces = new ArrayList<>();
        for (int from = 0; from <= text.length(); ) {
            int start = from
                    + text.substring(from).length()
                    - text.substring(from).stripLeading().length();
            boolean quoted = (text.startsWith("'", start) || text.startsWith("\"", start))
                    && text.indexOf(text.charAt(start), start + 1) > 0;
            int close = quoted ? text.indexOf(text.charAt(start), start + 1) : start;
            int end = close;
            for (int depth = 0; end < text.length() && (depth > 0 || text.charAt(end) != separator); end++) {
                if (text.charAt(end) == '(') {
                    depth++;
                } else if (text.charAt(end) == ')') {
                    depth--;
                }
            }
            pieces.add(
                    quoted
                            ? new PlacedText(text.substring(start + 1, close), place.within(start, close - start + 1))
                            : part(from, end));
            from = end + 1;
        }
        return pieces;
    }

    /** The text from {@code offset} on. */
    public PlacedText from(int offset) {
        return new PlacedText(text.substring(offset), place.within(offset, text.length() - offset));
    }
}
