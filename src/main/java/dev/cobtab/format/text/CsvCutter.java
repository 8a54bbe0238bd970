package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;

/** Cuts CSV into pieces of whole rows, so that threads can parse them side by side. It finds only where rows end. */
final class CsvCutter {
    /** Steps can make much of each row, so a piece is no larger than it must be. */
    static final int PIECE = 128 * 1024;

    /** The longest record fits, at three bytes of UTF-8 for each of its own, beside the other cells of its row. */
    private static final int LONGEST_WRITTEN_ROW = 4 * Limit.RECORD_BYTES.most();

    /** The last row nearly always ends this close to the end of what has been read. */
    private static final int NEAR_END = 4096;

    private static final long QUOTES = '"' * Bytes.EACH;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final String file;
    private final InputStream in;
    private final byte[] delimiter;
    private final int size;
    private final int longestRow;
    private final CsvPiece rest = new CsvPiece();
    private long linesToSkip;
    private boolean started;
    private boolean drained;

    /**
     * @param in the file in UTF-8
     * @param size about how many bytes a piece has, unless its one row is longer
     */
    CsvCutter(String file, InputStream in, CsvShape shape, int size) {
        this.file = file;
        this.in = in;
        this.size = size;
        longestRow = shape.exact() ? LONGEST_WRITTEN_ROW : Limit.CSV_ROW_BYTES.most();
        delimiter = String.valueOf(shape.options().delimiter()).getBytes(UTF_8);
        linesToSkip = shape.leadingLines();
    }

    /** Fills a piece, which is empty at the end. */
    void next(CsvPiece piece) throws IOException {
        piece.copy(rest, CsvPiece.START);
        while (true) {
            readMore(piece);
            int end = pieceEnd(piece);
            if (end > CsvPiece.START || drained) {
                rest.copy(piece, end);
                piece.end = end;
                return;
            }
            if (piece.length() > longestRow) {
                String start = new String(piece.bytes, CsvPiece.START, NEAR_END, UTF_8);
                throw Limit.CSV_ROW_BYTES
                        .exceeded()
                        .at(file)
                        .note("the row starts " + Words.quote(start)
                                + "; a quote that is never closed makes one such row")
                        .inputFault();
            }
        }
    }

    /** Where the next piece ends in what has been read, or at its start if none does yet. */
    private int pieceEnd(CsvPiece piece) {
        if (drained) {
            return piece.end;
        }
        if (linesToSkip > 0) {
            return CsvPiece.START;
        }
        int end = lastRowEnd(piece.bytes, piece.end - NEAR_END, piece.end);
        return end > CsvPiece.START ? end : lastRowEnd(piece.bytes, 0, piece.end);
    }

    private void readMore(CsvPiece piece) throws IOException {
        if (drained) {
            return;
        }
        // A long row is searched again for its end each time, so the step grows with it.
        int wanted = Math.max(size, piece.length() / 4);
        piece.reserve(piece.length() + wanted);
        int read = in.readNBytes(piece.bytes, piece.end, wanted);
        piece.end += read;
        drained = read < wanted;
        if (drained && piece.length() > 0 && piece.bytes[piece.end - 1] == 0x1A) {
            piece.end--;
        }
        if (!started || linesToSkip > 0) {
            skipHead(piece);
        }
    }

    private void skipHead(CsvPiece piece) throws CharacterCodingException {
        byte[] text = piece.bytes;
        boolean marked = !started && holds(text, CsvPiece.START, BYTE_ORDER_MARK);
        int from = Math.min(piece.end, CsvPiece.START + (marked ? BYTE_ORDER_MARK.length : 0));
        started = true;
        // A last CR may be the first half of a CRLF, so it waits for more text.
        int stop = drained ? piece.end : piece.end - 1;
        for (int at = from; linesToSkip > 0 && at < stop; at++) {
            if (text[at] == '\n' || (text[at] == '\r' && (at + 1 == piece.end || text[at + 1] != '\n'))) {
                linesToSkip--;
                from = at + 1;
            }
        }
        from = drained && linesToSkip > 0 ? piece.end : from;
        if (!Utf8.isWellFormed(text, CsvPiece.START, from)) {
            throw new CharacterCodingException();
        }
        piece.copy(piece, from);
    }

    /**
     * Where the last row ends that is surely whole, or the piece's start. A quote opens a cell only at the cell's start.
     *
     * @param notBefore where to start looking for line ends
     */
    private int lastRowEnd(byte[] text, int notBefore, int to) {
        int end = CsvPiece.START;
        for (int from = CsvPiece.START; from < to; ) {
            int open = nextQuote(text, from, to);
            for (int at = open - 1; at >= Math.max(from, notBefore); at--) {
                if (text[at] == '\n' || (text[at] == '\r' && at + 1 < to)) {
                    end = at + 1;
                    break;
                }
            }
            from = open < to && startsCell(text, open) ? closingQuote(text, open, to) + 1 : open + 1;
        }
        return end;
    }

    private boolean startsCell(byte[] text, int at) {
        return at == CsvPiece.START
                || text[at - 1] == '\n'
                || text[at - 1] == '\r'
                || holds(text, at - delimiter.length, delimiter);
    }

    private static boolean holds(byte[] text, int at, byte[] wanted) {
        for (int i = 0; i < wanted.length; i++) {
            if (text[at + i] != wanted[i]) {
                return false;
            }
        }
        return true;
    }

    /** The quote that closes a cell, or {@code to}. */
    private static int closingQuote(byte[] text, int open, int to) {
        int close = nextQuote(text, open + 1, to);
        while (close + 1 < to && text[close + 1] == '"') {
            close = nextQuote(text, close + 2, to);
        }
        return close;
    }

    private static int nextQuote(byte[] text, int from, int to) {
        return Bytes.indexOf(text, from, to, QUOTES, QUOTES);
    }
}
