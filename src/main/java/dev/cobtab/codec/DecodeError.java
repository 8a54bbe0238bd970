package dev.cobtab.codec;

/**
 * Why the bytes of a field are not a value.
 *
 * @param expected what the field is not, such as "a packed decimal"
 * @param index the byte of the field that is at fault, or -1
 * @param help advice that is particular to this fault, with NAME for the field's name; or empty
 */
public record DecodeError(String expected, int index, String reason, String help) {
    /** Takes the rows that a codec could not read. */
    public interface Sink {
        Sink IGNORE = (row, error) -> {};

        void add(int row, DecodeError error);
    }

    public DecodeError(String expected, int index, String reason) {
        this(expected, index, reason, "");
    }

    static String nibble(int value) {
        return "0123456789ABCDEF".substring(value, value + 1);
    }
}
