package dev.cobtab.codec;

import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** External floating point, such as {@code +12.34E+02}. */
final class FloatTextCodec extends ScalarCodec {
    private final String symbols;
    private final int scale;

    FloatTextCodec(Storage.FloatText storage, CodePage page) {
        super(ColumnType.DOUBLE, storage.length(), page);
        symbols = storage.symbols();
        scale = storage.scale();
    }

    @Override
    @Nullable
    DecodeError read(byte[] data, int at, Vector out, int row) {
        if (isFilled(data, at)) {
            out.setNull(row);
            return null;
        }
        StringBuilder number = new StringBuilder();
        for (int i = 0; i < length(); i++) {
            char symbol = symbols.charAt(i);
            char c = page.charOf(data[at + i]);
            if (allowedFor(symbol).indexOf(c) < 0) {
                return new DecodeError(
                        "a floating-point number",
                        i,
                        Words.hex(data, at + i, at + i + 1) + " cannot stand for " + symbol);
            }
            number.append(" .,".indexOf(c) < 0 ? String.valueOf(c) : "");
        }
        out.set(row, new BigDecimal(number.toString()).scaleByPowerOfTen(-scale).doubleValue());
        return null;
    }

    private static String allowedFor(char symbol) {
        return switch (symbol) {
            case '9' -> "0123456789";
            case '+', '-' -> "+- ";
            default -> String.valueOf(symbol);
        };
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        if (in.isNull(row)) {
            fill(data, at, page.space());
            return;
        }
        BigDecimal value = new BigDecimal(in.text(row)).stripTrailingZeros();
        int places = (int) symbols.chars().filter(symbol -> symbol == '9').count() - 2;
        String significant = value.unscaledValue().abs().toString();
        int wanted = value.signum() == 0 ? 0 : significant.length() - value.scale() - (places - scale);
        int exponent = Math.max(wanted, -99);
        String mantissa = "0".repeat(exponent - wanted) + significant;
        if (mantissa.length() > places || exponent > 99) {
            throw new BadValue(in.text(row) + " does not fit the picture exactly");
        }
        String allDigits =
                mantissa + "0".repeat(places - mantissa.length()) + Math.abs(exponent) / 10 + Math.abs(exponent) % 10;
        for (int i = 0, next = 0; i < length(); i++) {
            char symbol = symbols.charAt(i);
            boolean minus = (i == 0 ? value.signum() : exponent) < 0;
            char c =
                    switch (symbol) {
                        case '9' -> allDigits.charAt(next++);
                        case '+' -> minus ? '-' : '+';
                        case '-' -> minus ? '-' : ' ';
                        default -> symbol;
                    };
            data[at + i] = page.byteOf(c);
        }
    }
}
