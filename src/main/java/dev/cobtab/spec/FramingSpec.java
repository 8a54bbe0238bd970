package dev.cobtab.spec;

import dev.cobtab.codec.CodePage;
import dev.cobtab.record.Framing;
import dev.cobtab.record.LengthHeader;
import dev.cobtab.record.RecordFormat;

/**
 * How a source's files are cut into records, as far as that is settled.
 *
 * @param format AUTO if the bytes have to show it
 * @param lrecl the length of a fixed record, or 0 for that of the longest layout
 * @param header the length prefix, if the format is V
 */
public record FramingSpec(RecordFormat format, int lrecl, LengthHeader header, long skipStart, int skipEnd) {
    public static final FramingSpec UNKNOWN = new FramingSpec(RecordFormat.AUTO, 0, LengthHeader.RDW, 0, 0);

    public FramingSpec as(RecordFormat other) {
        return new FramingSpec(other, lrecl, header, skipStart, skipEnd);
    }

    public FramingSpec withLrecl(int length) {
        return new FramingSpec(format, length, header, skipStart, skipEnd);
    }

    public FramingSpec skipping(long start, int end) {
        return new FramingSpec(format, lrecl, header, start, end);
    }

    /** The same, with the format and prefix that were found. */
    public FramingSpec like(Framing found) {
        return new FramingSpec(found.format(), lrecl, found.header(), skipStart, skipEnd);
    }

    /** Only fixed records take their length from {@link #lrecl}. */
    public Framing resolve(int longestRecord, CodePage page) {
        boolean fixed = format.isFixed() || format == RecordFormat.AUTO;
        return new Framing(
                format, fixed && lrecl > 0 ? lrecl : longestRecord, header, skipStart, skipEnd, page.isEbcdic());
    }
}
