package dev.cobtab.codec;

import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Numeric-edited fields such as {@code $$,$$9.99CR}. Each byte must be one that its picture symbol can produce. */
final class EditedCodec extends DecimalCodec {
    private final String symbols;

    private final boolean blankIsZero;
    private final boolean[] holdsDigit;

    /** The symbol that floats, or a space. */
    private final char floating;

    /** Where zero suppression must stop: the first 9, or else the first position after the point. */
    private final int suppressionEnd;

    /** The point, or the first position after it. Nothing from there on is ever blanked by itself. */
    private final int wholeEnd;

    EditedCodec(Storage.Edited storage, CodePage page) {
        super(storage.digits(), storage.length(), page);
        symbols = storage.symbols();

        blankIsZero = storage.blankWhenZero() || (symbols.indexOf('9') < 0 && symbols.indexOf('*') < 0);
        holdsDigit = new boolean[length()];
        char floats = ' ';
        int stop = length();
        int wholeDigits = digits.count() - Math.max(0, digits.scale());
        for (int i = 0; i < length(); i++) {
            char symbol = symbols.charAt(i);
            holdsDigit[i] = Storage.Edited.isDigitPosition(symbols, i);
            floats = holdsDigit[i] && "+-$".indexOf(symbol) >= 0 ? symbol : floats;
            boolean fraction = symbol == storage.point() || (holdsDigit[i] && wholeDigits-- <= 0);
            stop = fraction ? Math.min(stop, i) : stop;
        }
        floating = floats;
        wholeEnd = stop;
        suppressionEnd = symbols.indexOf('9') < 0 ? stop : Math.min(stop, symbols.indexOf('9'));
    }

    @Override
    @Nullable
    DecodeError read(byte[] data, int at, Vector out, int row) {
        if (isFilled(data, at)) {
            out.set(row, blankIsZero && data[at] == page.space() ? BigDecimal.ZERO : null);
            return null;
        }
        byte[] ascii = newDigits();
        int count = 0;
        int signs = 0;
        int currencies = 0;
        boolean negative = false;
        boolean leading = true;
        for (int i = 0; i < length(); i++) {
            char symbol = symbols.charAt(i);
            char c = page.charOf(data[at + i]);
            boolean digit = holdsDigit[i] && c >= '0' && c <= '9';
            boolean sign = (c == '+' || c == '-')
                    && (isSign(symbol) ? leading || !holdsDigit[i] : leading && isSign(floating));
            if (symbol == 'C' || symbol == 'D') {
                String mark = "" + c + page.charOf(data[at + ++i]);
                negative = mark.equalsIgnoreCase(symbols.substring(i - 1));
                if (!negative && !mark.equals("  ") && !mark.equals("**")) {
                    return error(data, at, i - 1);
                }
            } else if (sign) {
                if (++signs > 1) {
                    return error(data, at, i);
                }
            } else if (!digit) {
                boolean fits = isCurrency(data[at + i])
                        ? ++currencies == 1 && takesCurrency(i, leading)
                        : suits(i, c, leading);
                if (!fits) {
                    return error(data, at, i);
                }
            }
            negative |= sign && c == '-';
            leading &= !digit;
            if (holdsDigit[i]) {
                ascii[count++] = (byte) (digit ? c : '0');
            }
        }
        return finish(ascii, negative, 0, out, row);
    }

    private boolean takesCurrency(int index, boolean leading) {
        return (symbols.charAt(index) == '$' || floating == '$') && (leading || !holdsDigit[index]);
    }

    private static boolean isSign(char symbol) {
        return symbol == '+' || symbol == '-';
    }

    /** National code pages put their own currency sign, and some a letter, at the byte where others have $. */
    private boolean isCurrency(byte b) {
        return Character.getType(page.charOf(b)) == Character.CURRENCY_SYMBOL || (page.isEbcdic() && b == 0x5B);
    }

    /** Whether a character that is no digit, sign or currency sign can stand at a position. */
    private boolean suits(int index, char c, boolean leading) {
        char symbol = symbols.charAt(index);
        boolean stars = c == '*' && symbols.indexOf('*') >= 0;
        if (leading && (index < wholeEnd ? c == ' ' || stars : stars && symbols.indexOf('9') < 0)) {
            return true;
        }
        return !holdsDigit[index] && c == (symbol == 'B' || isSign(symbol) ? ' ' : symbol);
    }

    private DecodeError error(byte[] data, int at, int index) {
        boolean swapped = page.charOf(data[at + index]) == ',' && symbols.charAt(index) == '.';
        return new DecodeError(
                "a number in its edited picture",
                index,
                Words.hex(data, at + index, at + index + 1) + " cannot stand for " + symbols.charAt(index),
                swapped
                        ? "check the picture, and --decimal-comma"
                        : "to keep the characters as they are, pass --field NAME=text");
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        if (in.isNull(row)) {
            fill(data, at, blankIsZero ? 0 : page.space());
            return;
        }
        byte[] ascii = new byte[digits.count()];
        boolean negative = writeDigits(in, row, '0', ascii, 0);
        if (blankIsZero && Bytes.allAre(ascii, 0, ascii.length, '0')) {
            fill(data, at, page.space());
            return;
        }
        char[] text = new char[length()];
        int count = 0;
        int lastSuppressed = -1;
        boolean suppressing = false;
        boolean significant = false;
        for (int i = 0; i < length(); i++) {
            char symbol = symbols.charAt(i);
            char c = holdsDigit[i] ? (char) ascii[count++] : fixed(symbol, negative, i);
            significant |= i >= suppressionEnd || (holdsDigit[i] && c != '0');
            suppressing = !significant && (suppressing || symbol == 'Z' || symbol == '*' || symbol == floating);
            text[i] = suppressing ? suppressedZero() : c;
            lastSuppressed = suppressing ? i : lastSuppressed;
        }
        if (floating != ' ' && lastSuppressed >= 0) {
            text[lastSuppressed] = fixed(floating, negative, 0);
        }
        for (int i = 0; i < length(); i++) {
            data[at + i] = page.byteOf(text[i]);
        }
    }

    private char suppressedZero() {
        return symbols.indexOf('*') >= 0 ? '*' : ' ';
    }

    private char fixed(char symbol, boolean negative, int index) {
        return switch (symbol) {
            case '+' -> negative ? '-' : '+';
            case '-', 'C', 'R', 'D' -> negative ? symbol : ' ';
            case 'B' -> negative && index > 0 && symbols.charAt(index - 1) == 'D' ? 'B' : ' ';
            default -> symbol;
        };
    }
}
