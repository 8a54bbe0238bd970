package dev.cobtab.codec;

import static dev.cobtab.codec.word.ZonedWords.BAD;
import static dev.cobtab.codec.word.ZonedWords.MINUS;

import dev.cobtab.copybook.Dialect;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ways in which a zoned number's sign shares a byte with one of its digits. */
@SuppressWarnings("ImmutableEnumChecker")
enum Overpunch {
    EBCDIC(0xF0, zones(0xC0, 0xA0, 0xE0), zones(0xD0, 0xB0)),
    /** EBCDIC's signs after translation as text. The compilers' own are read too, since no byte is in both. */
    TRANSLATED('0', "{ABCDEFGHI", "}JKLMNOPQR" + zones('p')),
    ASCII('0', zones('0') + "{ABCDEFGHI", zones('p') + "}JKLMNOPQR"),
    /** P, Q and R are other digits when translated, so this reads only its own signs. */
    FUJITSU('0', zones('@'), zones('P'));

    private final String plus;
    private final String minus;
    private final int zero;
    private short @Nullable [] table;

    /** Each string is runs of the bytes for 0 to 9, of which the first is the one that is written. */
    Overpunch(int zero, String plus, String minus) {
        this.zero = zero;
        this.plus = plus;
        this.minus = minus;
    }

    static Overpunch of(CodePage page, Dialect dialect) {
        if (page.isEbcdic()) {
            return EBCDIC;
        }
        return switch (dialect.compiler()) {
            case IBM, IBM_I -> TRANSLATED;
            case MICROFOCUS, GNUCOBOL -> ASCII;
            case FUJITSU -> dialect.isFormer() ? ASCII : FUJITSU;
        };
    }

    private static String zones(int... zeros) {
        StringBuilder bytes = new StringBuilder();
        for (int zero : zeros) {
            for (int digit = 0; digit <= 9; digit++) {
                bytes.append((char) (zero + digit));
            }
        }
        return bytes.toString();
    }

    /** A sign table in which no byte is a sign yet. */
    static short[] badTable() {
        short[] table = new short[256];
        Arrays.fill(table, (short) BAD);
        return table;
    }

    /** The entry for each byte. A plain digit is plus. */
    synchronized short[] table() {
        table = table == null ? newTable() : table;
        return table;
    }

    private short[] newTable() {
        short[] table = badTable();
        Arrays.fill(table, zero, zero + 10, (short) 0);
        for (int i = 0; i < plus.length(); i++) {
            table[plus.charAt(i)] = (short) (plus.charAt(i) ^ (zero + i % 10));
        }
        for (int i = 0; i < minus.length(); i++) {
            table[minus.charAt(i)] = (short) ((minus.charAt(i) ^ (zero + i % 10)) | MINUS);
        }
        return table;
    }

    byte punch(int digit, boolean negative) {
        return (byte) (negative ? minus : plus).charAt(digit);
    }
}
