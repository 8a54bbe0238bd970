package dev.cobtab.codec;

import static dev.cobtab.codec.word.PackedWords.overNine;
import static dev.cobtab.codec.word.PackedWords.value;

import dev.cobtab.codec.word.FieldWords;
import dev.cobtab.codec.word.Nibbles;
import dev.cobtab.codec.word.PackedWords;
import dev.cobtab.copybook.Storage;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** COMP-3 and COMP-6: two digits a byte, and in COMP-3 a sign in the last nibble. */
final class PackedCodec extends DecimalCodec {
    private static final String KIND = "a packed decimal";

    // For each sign nibble, what to multiply by; 0 if it is no sign that the field can have.
    private static final byte[] SIGNED = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 1, -1, 1, 1};
    private static final byte[] UNSIGNED = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 1};

    private final boolean signNibble;
    private final PackedWords words;

    PackedCodec(Storage.Packed storage, CodePage page) {
        super(storage.digits(), storage.length(), page);
        signNibble = storage.signNibble();
        words = PackedWords.of(length(), digits.count(), digits.signed() ? SIGNED : UNSIGNED);
    }

    @Override
    public @Nullable FieldWords words() {
        return zeros == 0 && signNibble && length() <= 8 ? words : null;
    }

    @Override
    boolean hasPlainLoop() {
        return signNibble && length() <= 16;
    }

    @Override
    int decodePlain(byte[] data, int[] starts, int offset, int from, int to, long[] values) {
        return length() <= 8
                ? decodeOneWord(data, starts, offset, from, to, values)
                : decodeTwoWords(data, starts, offset + length(), from, to, values);
    }

    private int decodeOneWord(byte[] data, int[] starts, int offset, int from, int to, long[] values) {
        PackedWords field = words;
        for (int row = from; row < to; row++) {
            long word = field.word(data, starts[row] + offset);
            long sign = field.sign(word);
            if (field.flaws(word >>> 4) != 0 || sign == 0) {
                return row;
            }
            values[row] = value(word >>> 4) * sign;
        }
        return to;
    }

    private int decodeTwoWords(byte[] data, int[] starts, int end, int from, int to, long[] values) {
        long mask = Bytes.lowBytes(length() - 8);
        long tooHigh = -1L << (4 * Math.min(3, digits.count() - 15));
        for (int row = from; row < to; row++) {
            long low = Bytes.loadBefore(data, starts[row] + end);
            long high = Bytes.loadBefore(data, starts[row] + end - 8) & mask;
            long sign = words.sign(low);
            if ((overNine(low >>> 4) | overNine(high) | (high & tooHigh)) != 0 || sign == 0) {
                return row;
            }
            values[row] = (value(high) * 1_000_000_000_000_000L + value(low >>> 4)) * sign;
        }
        return to;
    }

    @Override
    @Nullable
    DecodeError read(byte[] data, int at, Vector out, int row) {
        // With no sign nibble, low-values are a true zero and spaces are the digits 4040.
        if (isFilled(data, at) && (signNibble || data[at] == -1)) {
            out.setNull(row);
            return null;
        }
        byte[] ascii = newDigits();
        int spare = 2 * length() - digits.count() - (signNibble ? 1 : 0);
        if (spare > 0 && nibble(data, at, 0) != 0) {
            return new DecodeError(
                    KIND,
                    0,
                    "the spare digit is " + DecodeError.nibble(nibble(data, at, 0)) + ", not 0",
                    "if NAME really has one more digit, widen its picture by one; its length stays the same");
        }
        for (int i = 0; i < digits.count(); i++) {
            int digit = nibble(data, at, spare + i);
            if (digit > 9) {
                return new DecodeError(KIND, (spare + i) / 2, DecodeError.nibble(digit) + " is not a digit");
            }
            ascii[i] = (byte) ('0' + digit);
        }
        int sign = signNibble ? data[at + length() - 1] & 15 : 0xF;
        if (sign <= 9) {
            return new DecodeError(KIND, length() - 1, sign + " is not a sign");
        }
        return finish(ascii, SIGNED[sign] < 0, length() - 1, out, row);
    }

    private static int nibble(byte[] data, int at, int index) {
        return data[at + (index >> 1)] >> (~index << 2 & 4) & 15;
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        if (in.isNull(row)) {
            fill(data, at, signNibble ? page.space() : 0xFF);
            return;
        }
        byte[] nibbles = new byte[2 * length()];
        int last = nibbles.length - 1;
        boolean negative = writeDigits(in, row, 0, nibbles, nibbles.length - digits.count() - (signNibble ? 1 : 0));
        if (signNibble) {
            nibbles[last] = (byte) signOf(negative);
        }
        for (int i = 0; i < length(); i++) {
            data[at + i] = (byte) (nibbles[2 * i] << 4 | nibbles[2 * i + 1]);
        }
    }

    @Override
    int encodeUnscaled(long[] values, int from, int to, byte[] data, int[] starts, int offset) {
        if (!signNibble || length() > 16) {
            return from;
        }
        long most = largest(15);
        long least = digits.signed() ? -most : 0;
        int end = offset + length();
        long mask = Bytes.lowBytes(length());
        long highMask = Bytes.lowBytes(Math.max(0, length() - 8));
        long plus = signOf(false);
        for (int row = from; row < to; row++) {
            long value = values[row];
            if (value > most || value < least) {
                return row;
            }
            long nibbles =
                    most < Nibbles.EIGHT_DIGITS ? Nibbles.ofEight(Math.abs(value)) : Nibbles.ofSixteen(Math.abs(value));
            // Minus, which is D, is one more than C.
            Bytes.storeBefore(data, starts[row] + end, nibbles << 4 | plus + (value >>> 63), mask);
            if (highMask != 0) {
                Bytes.storeBefore(data, starts[row] + end - 8, 0, highMask);
            }
        }
        return to;
    }

    private int signOf(boolean negative) {
        if (negative) {
            return 0xD;
        }
        return digits.signed() ? 0xC : 0xF;
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        int last = at + length() - 1;
        boolean zero = Bytes.allAre(data, at, last, 0)
                && (data[last] == 0 || (signNibble && data[last] >= 0xA && data[last] <= 0xF));
        return zero || (signNibble && Bytes.allAre(data, at, last + 1, page.space()));
    }
}
