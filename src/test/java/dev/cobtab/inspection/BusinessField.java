package dev.cobtab.inspection;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.ToLongBiFunction;

/** A field such as business records have, with values such as people enter. It writes its own bytes, without the product's help. */
record BusinessField(String name, String clause, Writer writer) {
    interface Writer {
        byte[] bytes(int record, Random random, Machine machine);
    }

    /** What wrote a file. */
    record Machine(Charset charset, String dialect) {
        boolean isEbcdic() {
            return "0".getBytes(charset)[0] != '0';
        }

        boolean isIntel() {
            return !dialect.startsWith("ibm");
        }

        byte[] text(String text, int length) {
            byte[] bytes = new byte[length];
            Arrays.fill(bytes, " ".getBytes(charset)[0]);
            String fitting = text;
            while (fitting.getBytes(charset).length > length) {
                fitting = fitting.substring(0, fitting.length() - 1);
            }
            byte[] own = fitting.getBytes(charset);
            System.arraycopy(own, 0, bytes, 0, own.length);
            return bytes;
        }
    }

    /** How many of the kinds are text, how many are characters, and how many there are. */
    static final int TEXT_KINDS = 10;

    static final int CHARACTER_KINDS = 15;
    static final int KINDS = 23;

    static final List<String> ENGLISH = List.of(
            "Alder",
            "Birch",
            "Cedar",
            "Oak",
            "Hazel",
            "Larch",
            "Maple",
            "Rowan",
            "Willow",
            "Elm",
            "Sycamore",
            "Hawthorn",
            "Yew",
            "Chestnut",
            "Juniper",
            "Ash",
            "Mill",
            "Harbour",
            "Bridge",
            "Orchard",
            "North",
            "Green");
    static final List<String> GERMAN = List.of(
            "Mühle", "Brücke", "Größe", "Föhre", "Lärche", "Straße", "Gärten", "Eiche", "Birke", "Ahorn", "Höhe",
            "Süden", "Bäche", "Linde", "Hügel", "Tanne");

    static BusinessField of(String name, int kind, Random random, List<String> words) {
        int wide = 8 + random.nextInt(28);
        int narrow = 2 + random.nextInt(4);
        int digits = 5 + 2 * random.nextInt(4);
        int first = random.nextInt(5000);
        boolean upper = words.equals(ENGLISH) && random.nextInt(3) > 0;
        BiFunction<Random, Integer, String> phrase = (r, most) -> {
            String text = r.ints(1 + r.nextInt(most), 0, words.size())
                    .mapToObj(words::get)
                    .collect(joining(" "));
            return upper ? text.toUpperCase(Locale.ROOT) : text;
        };
        return switch (kind) {
            case 0, 1 -> text(name, wide, (n, r) -> phrase.apply(r, 2));
            case 2 -> text(name, wide + 10, (n, r) -> (1 + r.nextInt(900)) + " " + phrase.apply(r, 3));
            case 3 ->
                switch (random.nextInt(4)) {
                    // Programs keep parts in one text, and indent it.
                    case 0 -> text(name, wide, (n, r) -> "%-10s%s".formatted(phrase.apply(r, 1), amount(r, 4)));
                    case 1 -> text(name, wide, (n, r) -> " ".repeat(first % 3) + padded(n, 4) + phrase.apply(r, 2));
                    default -> text(name, wide, (n, r) -> r.nextInt(4) == 0 ? phrase.apply(r, 5) : "");
                };
            case 4 -> text(name, 1, (n, r) -> "YN ".substring(r.nextInt(3)));
            case 5 -> text(name, narrow, (n, r) -> words.get(r.nextInt(4)).toUpperCase(Locale.ROOT));
            case 6 -> text(name, digits + 1, (n, r) -> "C" + padded(first + 7L * n, digits));
            case 7 -> text(name, 10, (n, r) -> date(r).toString());
            case 8 ->
                text(
                        name,
                        digits + 3,
                        (n, r) -> " "
                                .repeat(digits + 3)
                                .concat(Long.toString(amount(r, digits)))
                                .replaceFirst(".*(.{" + (digits + 3) + "})", "$1"));
            case 9 -> filler(narrow + first % 12, random.nextInt(6), phrase);
            case 10 -> zoned(name, digits, (n, r) -> first + n);
            case 11 -> zoned(name, 8, (n, r) -> Long.parseLong(date(r).format(DateTimeFormatter.BASIC_ISO_DATE)));
            case 12 -> zoned(name, narrow, (n, r) -> amount(r, narrow));
            case 13 ->
                new BusinessField(
                        name,
                        "PIC S9(" + digits + ")V99",
                        (n, r, m) -> overpunched(signed(r, digits + 2), digits + 2, m));
            case 14 ->
                new BusinessField(
                        name,
                        "PIC Z(" + (digits - 1) + ")9.99",
                        (n, r, m) -> m.text(
                                String.format(
                                        Locale.ROOT,
                                        "%" + (digits + 3) + ".2f",
                                        BigDecimal.valueOf(amount(r, digits + 2), 2)),
                                digits + 3));
            case 15, 16 ->
                new BusinessField(
                        name,
                        "PIC S9(" + digits + ")V99 COMP-3",
                        (n, r, m) -> packed(signed(r, digits + 2), digits + 2));
            case 17 ->
                new BusinessField(
                        name,
                        "PIC S9(" + digits + ") COMP-3",
                        (n, r, m) -> packed(r.nextInt(5) == 0 ? amount(r, digits) : 0, digits));
            case 18 -> binary(name, 4, "COMP");
            case 19 -> binary(name, 9, "COMP");
            case 20 -> binary(name, first % 2 == 0 ? 4 : 9, "COMP-5");
            case 21 -> binary(name, first % 2 == 0 ? 2 : 11, "COMP");
            default -> new BusinessField(name, "COMP-2", (n, r, m) -> floating(amount(r, 6) / 100.0, m));
        };
    }

    private static BusinessField text(String name, int length, BiFunction<Integer, Random, String> value) {
        return new BusinessField(name, "PIC X(" + length + ")", (n, r, m) -> m.text(value.apply(n, r), length));
    }

    private static BusinessField filler(int length, int style, BiFunction<Random, Integer, String> phrase) {
        return switch (style) {
            case 0 -> text("FILLER", length, (n, r) -> phrase.apply(r, 1));
            case 1 -> text("FILLER", length, (n, r) -> "0".repeat(length));
            default -> text("FILLER", length, (n, r) -> "");
        };
    }

    private static BusinessField zoned(String name, int digits, ToLongBiFunction<Integer, Random> value) {
        return new BusinessField(
                name, "PIC 9(" + digits + ")", (n, r, m) -> m.text(padded(value.applyAsLong(n, r), digits), digits));
    }

    private static BusinessField binary(String name, int digits, String usage) {
        return new BusinessField(name, "PIC S9(" + digits + ") " + usage, (n, r, m) -> {
            int length = binaryLength(digits, m);
            long value = signed(r, Math.min(digits, 7));
            byte[] bytes = new byte[length];
            for (int i = 0; i < length; i++) {
                bytes[usage.equals("COMP-5") && m.isIntel() ? i : length - 1 - i] = (byte) (value >> (8 * i));
            }
            return bytes;
        });
    }

    private static int binaryLength(int digits, Machine machine) {
        return switch (digits) {
            case 2 -> machine.isIntel() ? 1 : 2;
            case 4 -> 2;
            case 9 -> 4;
            default -> machine.dialect.equals("microfocus") ? 5 : 8;
        };
    }

    private static LocalDate date(Random random) {
        return LocalDate.of(1990, 1, 1).plusDays(random.nextInt(13_000));
    }

    /** Small amounts are as common as large ones. */
    private static long amount(Random random, int digits) {
        return (long) Math.pow(10, random.nextDouble() * digits);
    }

    private static long signed(Random random, int digits) {
        return amount(random, digits) * (random.nextInt(8) == 0 ? -1 : 1);
    }

    private static String padded(long value, int digits) {
        String text = "0".repeat(digits) + Math.abs(value);
        return text.substring(text.length() - digits);
    }

    private static byte[] overpunched(long value, int digits, Machine machine) {
        byte[] bytes = machine.text(padded(value, digits), digits);
        int plus = machine.isEbcdic() ? 0xC0 : 0x30;
        int minus = machine.isEbcdic() ? 0xD0 : 0x70;
        bytes[digits - 1] = (byte) ((bytes[digits - 1] & 15) | (value < 0 ? minus : plus));
        return bytes;
    }

    private static byte[] packed(long value, int digits) {
        return HexFormat.of().parseHex(padded(value, digits) + (value < 0 ? "D" : "C"));
    }

    private static byte[] floating(double value, Machine machine) {
        ByteBuffer bytes =
                ByteBuffer.allocate(8).order(machine.isIntel() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        if (machine.isIntel()) {
            return bytes.putDouble(value).array();
        }
        int exponent = Math.floorDiv(Math.getExponent(value), 4) + 1;
        return bytes.putLong((64L + exponent) << 56 | (long) Math.scalb(value, 56 - 4 * exponent))
                .array();
    }
}
