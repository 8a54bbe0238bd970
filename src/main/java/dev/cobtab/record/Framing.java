package dev.cobtab.record;

import dev.cobtab.diagnostic.Words;

/**
 * How one file is cut into records.
 *
 * @param length the length of a fixed record, or the length to which a line is padded
 * @param header the length prefix of a V file
 * @param ebcdic whether line ends and spaces are those of EBCDIC
 */
public record Framing(
        RecordFormat format, int length, LengthHeader header, long skipStart, int skipEnd, boolean ebcdic) {
    public Framing as(RecordFormat other) {
        return new Framing(other, length, header, skipStart, skipEnd, ebcdic);
    }

    public Framing withLength(int other) {
        return new Framing(format, other, header, skipStart, skipEnd, ebcdic);
    }

    /** The same records, in a file with nothing before or after them. */
    public Framing bare() {
        return new Framing(format, length, header, 0, 0, ebcdic);
    }

    public byte space() {
        return (byte) (ebcdic ? 0x40 : 0x20);
    }

    Framer newFramer(ImpliedLength implied) {
        return switch (format) {
            case F -> new FixedFramer(length);
            case V -> new PrefixFramer(header, false);
            case FUJITSU -> new PrefixFramer(LengthHeader.FUJITSU, true);
            case VB, VBS -> new BlockFramer(format == RecordFormat.VBS);
            case TEXT -> new LineFramer(this);
            case IMPLIED -> new ImpliedFramer(implied, length);
            case MICROFOCUS -> new MicroFocusFramer();
            case AUTO -> throw new IllegalStateException("the format has not been chosen");
        };
    }

    public String describe() {
        return switch (format) {
            case F -> "F, " + Words.count(length, "byte") + " a record";
            case V -> header.isRdw() ? "V, with record descriptor words" : "V, with the header " + header.spec();
            case VB -> "VB, with block and record descriptor words";
            case TEXT -> "text, a record a line";
            default -> format.toString();
        };
    }
}
