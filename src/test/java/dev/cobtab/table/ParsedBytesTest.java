package dev.cobtab.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.diagnostic.BadValue;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Holds what is read from bytes against what is read from a String. */
class ParsedBytesTest {
    private final Random random = new Random(1);

    private String damaged(String text) {
        StringBuilder changed = new StringBuilder(text);
        while (random.nextInt(4) == 0 && changed.length() > 0) {
            int at = random.nextInt(changed.length());
            changed.replace(
                    at,
                    at + random.nextInt(2),
                    List.of("", ".", ",", "-", "/", ":", " ", "0", "9", "é", "T")
                            .get(random.nextInt(11)));
        }
        return changed.toString();
    }

    private String digits(int most) {
        StringBuilder digits = new StringBuilder();
        random.ints(random.nextInt(most + 1), 0, 10).forEach(digits::append);
        return digits.toString();
    }

    private static Object outcome(Supplier<Object> reading) {
        try {
            return reading.get();
        } catch (BadValue bad) {
            return bad.reason();
        }
    }

    /** With digits on both sides, which must not be read. */
    private static byte[] amidDigits(String text) {
        return ("1" + text + "23456789").getBytes(UTF_8);
    }

    @Test
    void numbersAreWhatBigDecimalReads() {
        for (int i = 0; i < 40_000; i++) {
            NumberStyle style = NumberStyle.values()[random.nextInt(3)];
            String mark = style == NumberStyle.DECIMAL_COMMA ? "," : ".";
            String text = damaged(
                    (random.nextBoolean() ? "-" : "") + digits(14) + (random.nextBoolean() ? mark + digits(9) : ""));
            int scale = random.nextInt(10);
            ColumnType type = random.nextBoolean()
                    ? ColumnType.NUMBER
                    : ColumnType.decimal(1 + scale + random.nextInt(20), scale);
            DecimalVector out = (DecimalVector) type.newVector();
            out.reset(1);
            Object actual = outcome(() -> {
                Decimals.parse(amidDigits(text), 1, text.getBytes(UTF_8).length, out, 0, style);
                return out.decimal(0);
            });
            assertThat(actual).as(text).isEqualTo(outcome(() -> Decimals.fit(Decimals.parse(text, style), type)));
        }
    }

    @Test
    void datesAndTimesAreWhatTheirTextReadsAs() {
        List<ColumnType.Kind> kinds = List.of(ColumnType.Kind.DATE, ColumnType.Kind.TIME, ColumnType.Kind.TIMESTAMP);
        for (int i = 0; i < 20_000; i++) {
            int year = List.of(0, 1, 1900, 2000, 2023, 2024, 9999).get(random.nextInt(7));
            String date = "%04d-%02d-%02d".formatted(year, random.nextInt(14), random.nextInt(33));
            String time = "%02d:%02d:%02d".formatted(random.nextInt(25), random.nextInt(61), random.nextInt(61))
                    + (random.nextBoolean() ? "." + digits(7) : "");
            String text = damaged(List.of(date, time, date + " " + time).get(random.nextInt(3)));
            ColumnType.Kind kind = kinds.get(random.nextInt(3));
            assertThat(outcome(() -> DateBytes.parse(amidDigits(text), 1, text.getBytes(UTF_8).length, kind)))
                    .as(text)
                    .isEqualTo(outcome(() -> Dates.parse(text, kind)));
        }
    }
}
