package dev.cobtab.format.text;

/** How a CSV table is spelled. */
public record CsvOptions(char delimiter, String nullText, Header header, Style style) {
    public static final CsvOptions PLAIN = new CsvOptions(',', "", Header.PRESENT, Style.RFC4180);

    public enum Header {
        PRESENT,
        ABSENT
    }

    /** For Excel there is a byte order mark, lines end in CR LF, and text that could be a formula gets an apostrophe. */
    public enum Style {
        RFC4180,
        EXCEL
    }
}
