package dev.cobtab.codec;

import dev.cobtab.codec.word.Nibbles;
import dev.cobtab.codec.word.PackedWords;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.Arrays;

/** A whole number read as text: its digits, with the leading zeros of its picture. */
final class DigitsCodec implements Codec {
    private final Codec number;
    private final int width;

    DigitsCodec(Codec number, int width) {
        this.number = number;
        this.width = width;
    }

    @Override
    public ColumnType type() {
        return ColumnType.text(Math.max(width, number.type().size()) + 1);
    }

    @Override
    public int length() {
        return number.length();
    }

    @Override
    public void decode(byte[] data, int[] starts, int offset, int from, int to, Vector out, DecodeError.Sink errors) {
        DecimalVector numbers = (DecimalVector) number.type().newVector();
        numbers.reset(to - from);
        number.decode(
                data,
                Arrays.copyOfRange(starts, from, to),
                offset,
                0,
                to - from,
                numbers,
                (row, error) -> errors.add(from + row, error));
        TextVector texts = (TextVector) out;
        long limit = width <= 16 ? Decimals.power(width) : 0;
        for (int row = 0; row < to - from; row++) {
            long value = numbers.values()[row];
            if (numbers.isNull(row)) {
                out.setNull(from + row);
            } else if (value >= 0 && value < limit) {
                setDigits(texts, from + row, value);
            } else {
                String text = numbers.text(row);
                int sign = text.startsWith("-") ? 1 : 0;
                String zeros = "0".repeat(Math.max(0, width + sign - text.length()));
                texts.setText(from + row, text.substring(0, sign) + zeros + text.substring(sign));
            }
        }
    }

    private void setDigits(TextVector texts, int row, long value) {
        byte[] out = texts.room(width);
        int at = texts.used();
        long nibbles = Nibbles.ofSixteen(value) << (64 - 4 * width);
        Bytes.store(out, at, PackedWords.digits(nibbles >>> 32) | '0' * Bytes.EACH);
        Bytes.store(out, at + 8, PackedWords.digits(nibbles) | '0' * Bytes.EACH);
        texts.close(row, at + width);
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        Vector value = ColumnType.NUMBER.newVector();
        value.reset(1);
        value.set(0, in.isNull(row) ? null : Decimals.parse(in.text(row)));
        number.encode(value, 0, data, at);
    }

    @Override
    public int encodePlain(Vector in, int from, int to, byte[] data, int[] starts, int offset) {
        TextVector texts = (TextVector) in;
        DecimalVector numbers = (DecimalVector) ColumnType.BIGINT.newVector();
        numbers.reset(to - from);
        int count = 0;
        for (int row = from; row < to; row++, count++) {
            if (!Decimals.parseShort(
                    texts.bytes(), texts.starts()[row], texts.lengths()[row], numbers, count, NumberStyle.PLAIN)) {
                break;
            }
        }
        return from + number.encode(numbers, 0, count, data, Arrays.copyOfRange(starts, from, from + count), offset);
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        return number.isEmpty(data, at);
    }
}
