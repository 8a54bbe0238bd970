package dev.cobtab.probe;

import dev.cobtab.io.DataFile;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A file as far as it can be looked at before it is read: its start, and any other part unless it is a stream. */
public final class FileSamples {
    /** A part of the file that is judged as if it were one by itself. */
    public record Window(long offset, Sample sample, boolean endsFile) {}

    private final DataFile file;
    private final Sample start;

    public FileSamples(DataFile file) {
        this.file = file;
        start = Sample.of(file);
    }

    public DataFile file() {
        return file;
    }

    public Sample start() {
        return start;
    }

    /** How far the bytes can be had. */
    private long reach() {
        return file.size() >= 0 ? file.size() : start.bytes().length;
    }

    /** So many bytes from an offset, or fewer at the end of what can be had. */
    public byte[] bytes(long offset, int length) {
        int wanted = (int) Math.max(0, Math.min(length, reach() - offset));
        if (offset + wanted <= start.bytes().length) {
            return Arrays.copyOfRange(start.bytes(), (int) offset, (int) offset + wanted);
        }
        return wanted == 0 ? new byte[0] : file.read(offset, wanted);
    }

    /** The middle, of about so many bytes, unless the file is short; and the end, of so many more, unless that is all of the file. */
    public List<Window> later(Framing framing, int middle, int last) {
        long end = reach() - (start.size() >= 0 ? framing.skipEnd() : 0);
        long first = framing.skipStart();
        List<Window> windows = new ArrayList<>();
        if (end - first >= 2L * middle) {
            windows.add(window(framing, first + (end - first - middle) / 2, middle, end));
        }
        if (end - first > last) {
            windows.add(window(framing, end - last, last, end));
        }
        return windows;
    }

    /** It starts at a record, if the format lets one be found. */
    private Window window(Framing framing, long from, int length, long end) {
        long offset =
                framing.format() == RecordFormat.F ? from - (from - framing.skipStart()) % framing.length() : from;
        byte[] bytes = bytes(offset, (int) (from + length - offset));
        boolean last = start.size() >= 0 && offset + bytes.length >= end;
        return new Window(offset, new Sample(file.name(), bytes, last ? bytes.length : -1), last);
    }
}
