package dev.cobtab.probe;

import dev.cobtab.io.DataFile;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A file as far as it can be looked at before it is read: its start, and any other part unless it is a stream. */
public final class FileSamples {
    /** A part of the file that is judged as if it were one by itself. */
    public record Window(long offset, Sample sample, boolean endsFile) {
        /** Its whole records under a reading of fixed records or lines. */
        public Fit fit(Framing framing, TableModel model) {
            return new Fit(records(framing), framing.bare(), model, MOST_RECORDS);
        }

        private Sample records(Framing framing) {
            if (framing.format() != RecordFormat.TEXT) {
                return sample;
            }
            byte[] bytes = sample.bytes();
            int first = 0;
            while (first < bytes.length && !framing.isLineEnd(bytes[first])) {
                first++;
            }
            byte[] rest = Arrays.copyOfRange(bytes, Math.min(first + 1, bytes.length), bytes.length);
            return new Sample(sample.name(), rest, endsFile ? rest.length : -1);
        }
    }

    private static final int MOST_RECORDS = 4000;
    private static final int WIDE_BYTES = 64 * 1024;

    private final DataFile file;
    private final Sample start;

    /** @param skipStart the bytes before the first record, which must not use up the sample */
    public FileSamples(DataFile file, long skipStart) {
        this.file = file;
        boolean far = skipStart > DataFile.SAMPLE_BYTES / 2 && file.size() > DataFile.SAMPLE_BYTES;
        start = far
                ? new Sample(file.name(), file.read(0, (int) skipStart + DataFile.SAMPLE_BYTES), file.size())
                : Sample.of(file);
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

    /** Many more bytes, up to the end of a window. */
    public Window around(Window part, Framing framing) {
        long end = part.offset + part.sample.bytes().length;
        long from = Math.max(framing.skipStart(), end - WIDE_BYTES);
        return window(framing, from, (int) (end - from), part.endsFile ? end : Long.MAX_VALUE);
    }

    /** Many records from the middle and the end under a reading; none if its records cannot be found there. */
    public List<Fit> laterFits(Framing framing, TableModel model) {
        if (framing.format() != RecordFormat.F && framing.format() != RecordFormat.TEXT) {
            return List.of();
        }
        return later(framing, WIDE_BYTES, WIDE_BYTES).stream()
                .map(window -> window.fit(framing, model))
                .toList();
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
