package dev.cobtab.probe;

import dev.cobtab.copybook.Storage;
import dev.cobtab.mapping.decode.DecodedField;
import java.util.List;

/** The bytes beyond ASCII in the text fields of a file of the ASCII family, which are all that tells its charsets apart. */
public final class ForeignText {
    private int sequences;
    private int strays;
    private int windowsOnly;
    private int inRuns;

    public void add(Fit fit) {
        for (List<DecodedField> chunks : fit.fields.values()) {
            DecodedField first = chunks.get(0);
            if (first.item().storage() instanceof Storage.Text text
                    && text.repertoire() == Storage.Repertoire.PAGE
                    && !first.isRetyped()
                    && !first.isTentative()) {
                for (DecodedField field : chunks) {
                    add(field);
                }
            }
        }
    }

    private void add(DecodedField field) {
        for (int row = 0; row < field.rows(); row++) {
            if (field.isPresent(row)) {
                add(
                        field.data(),
                        field.start(row),
                        field.start(row) + field.item().size());
            }
        }
    }

    public void add(byte[] data, int from, int to) {
        int at = from;
        while (at < to) {
            if (data[at] >= -1) {
                at++;
                continue;
            }
            int length = sequenceAt(data, at, to);
            if (length > 1) {
                sequences++;
            } else {
                strays++;
                windowsOnly += (data[at] & 0xFF) < 0xA0 ? 1 : 0;
                inRuns += at + 2 < to && data[at + 1] < 0 && data[at + 2] < 0 ? 1 : 0;
            }
            at += length;
        }
    }

    /** The length of the UTF-8 character that starts here, or 1 if none does. */
    private static int sequenceAt(byte[] data, int at, int to) {
        int lead = data[at] & 0xFF;
        int length = lead < 0xC2 || lead > 0xF4 ? 1 : Integer.numberOfLeadingZeros(~lead << 24);
        for (int next = at + 1; next < at + length; next++) {
            if (next >= to || (data[next] & 0xC0) != 0x80) {
                return 1;
            }
        }
        return length;
    }

    public boolean isAbsent() {
        return sequences + strays == 0;
    }

    /** Bytes of a single-byte charset hardly ever make whole UTF-8 characters. A field's end may cut one. */
    public boolean isUtf8() {
        return sequences > 10 * strays;
    }

    public int utf8Characters() {
        return sequences;
    }

    /** Whether whole words are of such bytes, as in Cyrillic or Greek. Latin scripts have them here and there. */
    public boolean isOtherScript() {
        return 4 * inRuns > strays;
    }

    /** Whether it uses bytes that are controls in ISO 8859. */
    public boolean needsWindowsPage() {
        return windowsOnly > 0;
    }
}
