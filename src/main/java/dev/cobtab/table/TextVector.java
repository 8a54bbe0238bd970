package dev.cobtab.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Text as UTF-8 bytes, with a start and a length for each row. The bytes can be read for 16 past any end. */
public final class TextVector extends Vector {
    private static final int SLACK = 16;

    private byte[] own = new byte[SLACK];
    private byte[] bytes = own;
    private int used;
    private int[] starts = {};
    private int[] lengths = {};

    TextVector(ColumnType type) {
        super(type);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int[] starts() {
        return starts;
    }

    public int[] lengths() {
        return lengths;
    }

    /** Where the next value goes in {@link #bytes}. */
    public int used() {
        return used;
    }

    public void setUsed(int end) {
        used = end;
    }

    /** Returns {@link #bytes}, with room for so many more after {@link #used}. */
    public byte[] room(int more) {
        if (own.length - used - SLACK < more) {
            own = Arrays.copyOf(own, Math.addExact(used + used / 2 + SLACK, more));
            bytes = own;
        }
        return own;
    }

    /** Until the next reset, the starts are positions in someone else's bytes, which have 16 spare after the last value. */
    public void pointInto(byte[] others) {
        bytes = others;
    }

    /** Makes the bytes written from {@link #used} up to {@code end} the value of a row. */
    public void close(int row, int end) {
        starts[row] = used;
        lengths[row] = end - used;
        used = end;
    }

    public void set(int row, byte[] utf8, int from, int length) {
        System.arraycopy(utf8, from, room(length), used, length);
        close(row, used + length);
    }

    /** Like {@link #set(int, Object)}, but ASCII text costs no array. */
    public void setText(int row, String text) {
        byte[] out = room(text.length());
        int all = 0;
        for (int i = 0; i < text.length(); i++) {
            all |= text.charAt(i);
            out[used + i] = (byte) text.charAt(i);
        }
        if (all < 0x80) {
            close(row, used + text.length());
        } else {
            store(row, text);
        }
    }

    @Override
    public String text(int row) {
        return new String(bytes, starts[row], lengths[row], UTF_8);
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        TextVector that = (TextVector) other;
        int from = that.starts[otherRow];
        return Arrays.compareUnsigned(
                bytes, starts[row], starts[row] + lengths[row], that.bytes, from, from + that.lengths[otherRow]);
    }

    @Override
    Object value(int row) {
        return text(row);
    }

    @Override
    void store(int row, Object value) {
        byte[] utf8 = ((String) value).getBytes(UTF_8);
        set(row, utf8, 0, utf8.length);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        TextVector text = (TextVector) source;
        set(row, text.bytes, text.starts[sourceRow], text.lengths[sourceRow]);
    }

    @Override
    boolean copyValues(int row, Vector source, int from, int to) {
        TextVector text = (TextVector) source;
        int total = text.totalLength(from, to);
        byte[] out = room(total);
        System.arraycopy(text.lengths, from, lengths, row, to - from);
        int first = text.startOfRun(from, to);
        if (first >= 0) {
            System.arraycopy(text.bytes, first, out, used, total);
        } else {
            text.copyEach(from, to, out, used);
        }
        int end = used;
        for (int i = row; i < row + to - from; i++) {
            starts[i] = end;
            end += lengths[i];
        }
        used = end;
        return true;
    }

    private void copyEach(int from, int to, byte[] out, int at) {
        for (int row = from; row < to; row++) {
            Bytes.copy(bytes, starts[row], out, at, lengths[row]);
            at += lengths[row];
        }
    }

    @Override
    boolean holdsSameBytes(Vector other, int rows) {
        TextVector that = (TextVector) other;
        int own = startOfRun(0, rows);
        int others = that.startOfRun(0, rows);
        int total = totalLength(0, rows);
        return own >= 0
                && others >= 0
                && Arrays.equals(lengths, 0, rows, that.lengths, 0, rows)
                && Arrays.equals(bytes, own, own + total, that.bytes, others, others + total);
    }

    /** The bytes of some rows' values. */
    private int totalLength(int from, int to) {
        long total = 0;
        for (int row = from; row < to; row++) {
            total += lengths[row];
        }
        return Math.toIntExact(total);
    }

    /** Where some rows' values start, if they lie end to end; or -1. An empty one may be anywhere. */
    private int startOfRun(int from, int to) {
        while (from < to && lengths[from] == 0) {
            from++;
        }
        int first = from < to ? starts[from] : 0;
        int astray = 0;
        for (int row = from, next = first; row < to; row++) {
            astray |= (starts[row] ^ next) & -lengths[row] >> 31;
            next += lengths[row];
        }
        return astray == 0 ? first : -1;
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        TextVector text = (TextVector) source;
        bytes = text.bytes;
        for (int i = 0; i < count; i++) {
            if (rows[i] >= 0) {
                starts[i] = text.starts[rows[i]];
                lengths[i] = text.lengths[rows[i]];
            }
        }
    }

    @Override
    void grow(int capacity) {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    void zero(int row) {
        starts[row] = 0;
        lengths[row] = 0;
    }

    @Override
    void forget() {
        bytes = own;
        used = 0;
    }
}
