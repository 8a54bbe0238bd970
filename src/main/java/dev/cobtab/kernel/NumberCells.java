package dev.cobtab.kernel;

import static dev.cobtab.format.text.NumberForm.EIGHT_DIGITS;
import static dev.cobtab.format.text.NumberForm.SIXTEEN_DIGITS;
import static dev.cobtab.format.text.NumberForm.putSign;

import dev.cobtab.codec.word.BinaryWords;
import dev.cobtab.codec.word.FieldWords;
import dev.cobtab.codec.word.PackedWords;
import dev.cobtab.codec.word.ZonedWords;
import dev.cobtab.format.text.NumberForm;
import dev.cobtab.table.Bytes;
import org.jspecify.annotations.Nullable;

/** The direct cells of numbers. Packed and zoned ones print their own digits, and work out a value only for the sum. */
final class NumberCells {
    private NumberCells() {}

    /** Null unless it is a number that has such a cell. */
    static @Nullable Cell of(FieldWords words, NumberForm form) {
        if (words instanceof PackedWords packed) {
            return packed.digits() <= 8 ? new ShortPacked(packed, form) : new LongPacked(packed, form);
        }
        if (words instanceof ZonedWords zoned && zoned.digits() <= 16) {
            return zoned.digits() <= 8 ? new ShortZoned(zoned, form) : new LongZoned(zoned, form);
        }
        return words instanceof BinaryWords binary ? new Binary(binary, form) : null;
    }

    private record ShortPacked(PackedWords field, NumberForm form) implements Cell {
        @Override
        public int print(byte[] data, int start, byte[] out, int at, Strip strip, int column) {
            long word = field.word(data, start);
            long sign = field.sign(word);
            long nibbles = word >>> 4;
            if (field.flaws(nibbles) != 0 || sign == 0) {
                return strip.printUnusual(column, out, at);
            }
            long value = PackedWords.value((int) nibbles) * sign;
            strip.sums[column] += value;
            return form.putShort(PackedWords.digits(nibbles), out, putSign(value, out, at));
        }
    }

    private record LongPacked(PackedWords field, NumberForm form) implements Cell {
        @Override
        public int print(byte[] data, int start, byte[] out, int at, Strip strip, int column) {
            long word = field.word(data, start);
            long sign = field.sign(word);
            long nibbles = word >>> 4;
            if (field.flaws(nibbles) != 0 || sign == 0) {
                return strip.printUnusual(column, out, at);
            }
            long value = PackedWords.value(nibbles) * sign;
            strip.sums[column] += value;
            long high = PackedWords.digits(nibbles >>> 32);
            return form.putLong(high, PackedWords.digits(nibbles), out, putSign(value, out, at));
        }
    }

    private record ShortZoned(ZonedWords field, NumberForm form) implements Cell {
        @Override
        public int print(byte[] data, int start, byte[] out, int at, Strip strip, int column) {
            int sign = field.sign(data, start);
            long low = field.low(data, start, sign);
            if ((Bytes.notDigits(low) | (sign & field.refused())) != 0) {
                return strip.printUnusual(column, out, at);
            }
            long value = ZonedWords.signed(Bytes.fromDigits(low), sign);
            strip.sums[column] += value;
            return form.putShort(Long.reverseBytes(low), out, putSign(value, out, at));
        }
    }

    private record LongZoned(ZonedWords field, NumberForm form) implements Cell {
        @Override
        public int print(byte[] data, int start, byte[] out, int at, Strip strip, int column) {
            int sign = field.sign(data, start);
            long low = field.low(data, start, sign);
            long high = field.high(data, start);
            if ((Bytes.notDigits(low) | Bytes.notDigits(high) | (sign & field.refused())) != 0) {
                return strip.printUnusual(column, out, at);
            }
            long value = ZonedWords.signed(Bytes.fromDigits(high) * EIGHT_DIGITS + Bytes.fromDigits(low), sign);
            strip.sums[column] += value;
            return form.putLong(Long.reverseBytes(high), Long.reverseBytes(low), out, putSign(value, out, at));
        }
    }

    private record Binary(BinaryWords field, NumberForm form) implements Cell {
        @Override
        public int print(byte[] data, int start, byte[] out, int at, Strip strip, int column) {
            long value = field.value(data, start);
            long size = Math.abs(value);
            if (!field.isOrdinary(value) || size >= SIXTEEN_DIGITS) {
                return strip.printUnusual(column, out, at);
            }
            strip.sums[column] += value;
            // The picture decides first, since the values' own sizes are hard to foresee.
            return field.digits() <= 8 && size < EIGHT_DIGITS
                    ? form.putShort(NumberForm.eightDigits((int) size), out, putSign(value, out, at))
                    : form.putLong(size, out, putSign(value, out, at));
        }
    }
}
