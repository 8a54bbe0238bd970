package dev.cobtab.format.parquet;

import dev.cobtab.format.parquet.encoding.PageBytes;
import dev.cobtab.format.parquet.encoding.Plain;
import dev.cobtab.format.parquet.encoding.RareEncodings;
import dev.cobtab.format.parquet.encoding.Strings;
import dev.cobtab.table.ColumnType.Kind;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Utf8;
import dev.cobtab.table.Vector;
import org.apache.parquet.format.Encoding;

/** Decodes strings of bytes into a text vector. It borrows a dictionary's bytes, and copies a plain page's in one piece. */
final class StringValues extends PageValues {
    private static final Strings NONE = new Strings(new byte[PageBytes.SLACK], new int[0], new int[0]);

    private final int mostCharacters;
    private Strings dictionary = NONE;
    private boolean dictionaryFits;

    StringValues(ParquetColumn column, int mostCharacters) {
        super(column);
        this.mostCharacters = mostCharacters;
    }

    @Override
    void readDictionary(PageBytes body, int entries) {
        dictionary = new Strings(body.bytes(), new int[entries], new int[entries]);
        int longest = Plain.findStrings(body, column.width(), 0, dictionary.starts(), dictionary.lengths(), 0, entries);
        dictionaryFits = entries == 0 || fits(dictionary, 0, entries, longest);
        known.add(dictionary, 0, entries);
    }

    @Override
    void startDeltas(PageBytes body, int rows, Encoding encoding) {
        if (encoding != Encoding.DELTA_BYTE_ARRAY && encoding != Encoding.DELTA_LENGTH_BYTE_ARRAY) {
            throw unknown(encoding);
        }
        plain = RareEncodings.joinLengths(body, encoding == Encoding.DELTA_BYTE_ARRAY, column.width(), rows);
    }

    @Override
    boolean readValues(Vector out, int from, int to, Extent extent) {
        TextVector text = (TextVector) out;
        if (isBorrowing(text)) {
            own(text, 0, from);
        }
        int start = plain.position();
        int longest =
                Plain.findStrings(plain, column.width(), text.used() - start, text.starts(), text.lengths(), from, to);
        int size = plain.position() - start;
        System.arraycopy(plain.bytes(), start, text.room(size), text.used(), size);
        text.setUsed(text.used() + size);
        Strings strings = Strings.of(text);
        extent.add(strings, from, to);
        return fits(strings, from, to, longest);
    }

    @Override
    boolean readEntries(long[] places, Vector out, int from, int to, Extent extent) {
        TextVector text = (TextVector) out;
        lookUp(dictionary, places, text.starts(), text.lengths(), from, to);
        if (text.used() == 0) {
            text.pointInto(dictionary.bytes());
        } else {
            own(text, from, to);
        }
        if (!extent.covers(known)) {
            extent.add(Strings.of(text), from, to);
        }
        return dictionaryFits;
    }

    private static void lookUp(Strings entries, long[] places, int[] starts, int[] lengths, int from, int to) {
        for (int i = from; i < to; i++) {
            int place = (int) places[i - from];
            starts[i] = entries.starts()[place];
            lengths[i] = entries.lengths()[place];
        }
    }

    private boolean isBorrowing(TextVector text) {
        return text.bytes() == dictionary.bytes();
    }

    /** Copies rows that point into the dictionary, for a batch that also has rows of a plain page. */
    private void own(TextVector text, int from, int to) {
        text.pointInto(text.room(0));
        for (int row = from; row < to; row++) {
            text.set(row, dictionary.bytes(), text.starts()[row], text.lengths()[row]);
        }
    }

    /** Whether strings that lie as a plain page has them are UTF-8, and none is too long. */
    private boolean fits(Strings strings, int from, int to, int longest) {
        if (column.kind() != Kind.TEXT) {
            return true;
        }
        byte[] bytes = strings.bytes();
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        // The lengths between short strings are ASCII, so those can be checked as one text.
        boolean isOneText = longest <= Byte.MAX_VALUE;
        boolean fits = !isOneText || Utf8.isWellFormed(bytes, starts[from], starts[to - 1] + lengths[to - 1]);
        if (isOneText && longest <= mostCharacters) {
            return fits;
        }
        for (int i = from; i < to && fits; i++) {
            fits = (isOneText || Utf8.isWellFormed(bytes, starts[i], starts[i] + lengths[i]))
                    && (lengths[i] <= mostCharacters
                            || Utf8.characters(bytes, starts[i], lengths[i]) <= mostCharacters);
        }
        return fits;
    }

    @Override
    void spread(Vector out, int from, int found, long[] present, int count) {
        int[] starts = ((TextVector) out).starts();
        int[] lengths = ((TextVector) out).lengths();
        for (int i = count - 1; found > 0; i--) {
            starts[from + i] = starts[from + found - 1];
            lengths[from + i] = lengths[from + found - 1];
            found -= (int) present[i];
        }
    }
}
