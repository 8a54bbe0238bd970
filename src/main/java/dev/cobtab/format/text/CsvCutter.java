package dev.cobtab.format.text;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import java.io.IOException;
import java.io.Reader;

/** Cuts CSV text into pieces of whole rows, so that threads can parse them side by side. It finds only where rows end. */
final class CsvCutter {
    static final int PIECE = 128 * 1024;
    /** The longest record fits, in hex or with every quote doubled, beside the other cells of its row. */
    private static final int LONGEST_WRITTEN_ROW = 3 * Limit.RECORD_BYTES.most();

    private final String file;
    private final Reader in;
    private final char delimiter;
    private final char[] buffer;
    private final int longestRow;
    private long linesToSkip;
    private String rest = "";
    private boolean started;
    private boolean drained;

    /** @param piece about how many characters a piece has, unless its one row is longer */
    CsvCutter(String file, Reader in, CsvShape shape, int piece) {
        buffer = new char[piece];
        longestRow = shape.exact() ? LONGEST_WRITTEN_ROW : Limit.CSV_ROW_BYTES.most();
        this.file = file;
        this.in = in;
        delimiter = shape.options().delimiter();
        linesToSkip = shape.leadingLines();
    }

    /** The next piece, which is empty at the end. */
    String next() throws IOException {
        while (true) {
            int end = pieceEnd();
            if (end > 0 || drained) {
                String piece = rest.substring(0, end);
                rest = rest.substring(end);
                return piece;
            }
            if (rest.length() > longestRow) {
                throw Limit.CSV_ROW_BYTES
                        .exceeded()
                        .at(file)
                        .note("the row starts " + Words.quote(rest)
                                + "; a quote that is never closed makes one such row")
                        .inputFault();
            }
            readMore();
        }
    }

    /** Where the next piece ends in what has been read, or 0 if none does yet. */
    private int pieceEnd() {
        if (drained) {
            return rest.length();
        }
        return linesToSkip > 0 ? 0 : lastRowEnd(rest);
    }

    private void readMore() throws IOException {
        // A long row is searched again for its end each time, so the step grows with it.
        int wanted = rest.length() + Math.max(buffer.length, rest.length() / 4);
        StringBuilder text = new StringBuilder(wanted).append(rest);
        rest = "";
        while (text.length() < wanted && !drained) {
            int read = in.read(buffer, 0, Math.min(buffer.length, wanted - text.length()));
            drained = read < 0;
            text.append(String.valueOf(buffer, 0, Math.max(0, read)));
        }
        int from = !started && !text.isEmpty() && text.charAt(0) == '\uFEFF' ? 1 : 0;
        int to = drained && !text.isEmpty() && text.charAt(text.length() - 1) == 0x1A
                ? text.length() - 1
                : text.length();
        started = true;
        // A last CR may be the first half of a CRLF, so it waits for more text.
        int stop = drained ? to : to - 1;
        for (int at = from; linesToSkip > 0 && at < stop; at++) {
            if (text.charAt(at) == '\n' || (text.charAt(at) == '\r' && (at + 1 == to || text.charAt(at + 1) != '\n'))) {
                linesToSkip--;
                from = at + 1;
            }
        }
        rest = drained && linesToSkip > 0 ? "" : text.substring(Math.min(from, to), to);
    }

    /** Where the last row ends that is surely whole, or 0. A quote opens a cell only at the cell's start. */
    private int lastRowEnd(String text) {
        int end = 0;
        for (int from = 0; from >= 0; ) {
            int open = text.indexOf('"', from);
            int stop = open < 0 ? text.length() : open;
            for (int at = stop - 1; at >= from; at--) {
                if (text.charAt(at) == '\n' || (text.charAt(at) == '\r' && at + 1 < text.length())) {
                    end = at + 1;
                    break;
                }
            }
            if (open < 0) {
                break;
            }
            boolean opens = open == 0
                    || text.charAt(open - 1) == delimiter
                    || text.charAt(open - 1) == '\n'
                    || text.charAt(open - 1) == '\r';
            from = opens ? afterQuoted(text, open) : open + 1;
        }
        return end;
    }

    private static int afterQuoted(String text, int open) {
        int close = text.indexOf('"', open + 1);
        while (close >= 0 && text.startsWith("\"", close + 1)) {
            close = text.indexOf('"', close + 2);
        }
        return close < 0 ? -1 : close + 1;
    }
}
