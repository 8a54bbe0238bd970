package dev.cobtab.format.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** A CSV file of random values of every type, of all sizes, with nulls. */
final class AwkwardValues {
    static final String COLUMNS = "k,small,whole,big,money,tiny,wide,free,f,d,t,ts,txt";
    static final String TYPES =
            " --type k=integer --type small=decimal(4,0) --type whole=decimal(9,0) --type big=integer"
                    + " --type money=decimal(18,3) --type tiny=decimal(18,18) --type wide=decimal(38,5) --type free=decimal"
                    + " --type f=double --type d=date --type t=time --type ts=timestamp --type txt=text ";

    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final List<String> LETTERS =
            List.of("a", " ", "|", "~", "0", "1", "\"\"", ",", "\n", "\\", "é", "𝄞");

    private final Random random;

    AwkwardValues(int seed) {
        random = new Random(seed * 7919L);
    }

    String csv(int rows) {
        List<Supplier<String>> columns = List.of(
                () -> number(4, 0),
                () -> number(9, 0),
                () -> number(18, 0),
                () -> number(18, 3),
                () -> number(18, 18),
                () -> number(38, 5),
                () -> number(28, random.nextInt(11)),
                this::floating,
                this::date,
                this::time,
                () -> date() + " " + time(),
                this::text);
        StringJoiner lines = new StringJoiner("\n", COLUMNS + "\n", "\n");
        for (int row = 0; row < rows; row++) {
            StringJoiner line = new StringJoiner(",", row + ",", "");
            columns.forEach(column -> line.add(random.nextInt(9) == 0 ? "" : column.get()));
            lines.add(line.toString());
        }
        return lines.toString();
    }

    /** Many are next to a power of two or of ten, where the size of a stored number changes. */
    private String number(int digits, int scale) {
        BigInteger limit = BigInteger.TEN.pow(digits);
        BigInteger near = BigInteger.valueOf(random.nextInt(3) - 1);
        BigInteger size =
                switch (random.nextInt(3)) {
                    case 0 ->
                        BigInteger.TWO.pow(random.nextInt(limit.bitLength())).add(near);
                    case 1 -> BigInteger.TEN.pow(random.nextInt(digits + 1)).add(near);
                    default -> new BigInteger(random.nextInt(limit.bitLength() + 1), random);
                };
        BigDecimal number = new BigDecimal(size.mod(limit), scale);
        return (random.nextBoolean() ? number : number.negate()).toPlainString();
    }

    private String floating() {
        return switch (random.nextInt(4)) {
            case 0 -> List.of("-0.0", "4.9E-324", "1.7976931348623157E308").get(random.nextInt(3));
            case 1 -> number(18, 0);
            default -> Double.toString(Math.scalb(random.nextGaussian(), random.nextInt(400) - 200));
        };
    }

    private String date() {
        return LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059)).toString();
    }

    private String time() {
        return MICROS.format(LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000));
    }

    private String text() {
        StringBuilder text = new StringBuilder("\"");
        for (int i = random.nextInt(6); i > 0; i--) {
            text.append(LETTERS.get(random.nextInt(LETTERS.size())));
        }
        return text.append('"').toString();
    }
}
