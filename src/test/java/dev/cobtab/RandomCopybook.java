package dev.cobtab;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** A seeded random record: its entries, and each named field with the values that it can take. */
public final class RandomCopybook {
    /** A named elementary item. {@code bounds} are those of the tables around it, outermost first. */
    public record Leaf(String name, List<Integer> bounds, Supplier<String> literal) {}

    final StringBuilder text = new StringBuilder();
    final List<Leaf> selection = new ArrayList<>();

    /** The counter of the one variable table, or null. That table is the outermost of the leaves whose names hold V. */
    String counter;

    private final Random random;
    private final String prefix;
    private int names;

    public RandomCopybook(String record, Random random) {
        this.random = random;
        prefix = record;
        text.append("01 ").append(record).append(".\n");
        boolean varies = random.nextInt(3) == 0;
        if (varies) {
            counter = record + "-COUNT";
            text.append("05 ").append(counter).append(" PIC 9.\n");
        }
        group(5, List.of(), !varies);
        if (varies) {
            text.append("05 ")
                    .append(record)
                    .append("-V OCCURS 0 TO 3 DEPENDING ON ")
                    .append(counter)
                    .append(".\n");
            leaf(10, record + "-V" + ++names, List.of(3), false);
            leaf(5, name(), List.of(), false);
        }
    }

    public String counter() {
        return counter;
    }

    public List<Leaf> selection() {
        return selection;
    }

    public StringBuilder text() {
        return text;
    }

    private String name() {
        return prefix + "-F" + ++names;
    }

    private void group(int level, List<Integer> bounds, boolean sync) {
        leaf(level, name(), bounds, sync);
        int more = random.nextInt(level == 5 ? 9 : 4);
        for (int i = 0; i < more; i++) {
            int kind = random.nextInt(10);
            if (kind == 0) {
                text.append(level)
                        .append(" FILLER PIC X(")
                        .append(1 + random.nextInt(5))
                        .append(").\n");
            } else if (kind <= 3 && level < 15) {
                List<Integer> inner = new ArrayList<>(bounds);
                text.append(level).append(' ').append(name());
                if (kind > 1) {
                    inner.add(2 + random.nextInt(2));
                    text.append(" OCCURS ").append(inner.get(inner.size() - 1));
                }
                text.append(".\n");
                group(level + 5, inner, sync);
                // GnuCOBOL moves only the start of a last item that is a group, and not the fields in it.
                leaf(level + 5, name(), inner, sync);
            } else {
                leaf(level, name(), bounds, sync);
            }
        }
    }

    private void leaf(int level, String name, List<Integer> bounds, boolean sync) {
        int kind = random.nextInt(12);
        boolean binary = kind >= 4 && kind <= 6;
        int digits = 1 + random.nextInt(binary ? 18 : 30);
        int scale = random.nextInt(Math.min(digits, 5));
        boolean signed = kind != 6 && kind != 7 && (kind == 1 || random.nextBoolean());
        String picture =
                "PIC " + (signed ? "S" : "") + "9(" + (digits - scale) + ")" + (scale == 0 ? "" : "V9(" + scale + ")");
        String aligned = sync && random.nextBoolean() ? " SYNC" : "";
        String clauses =
                switch (kind) {
                    case 0 -> picture;
                    case 1 -> picture + pick(" SIGN LEADING", " SIGN LEADING SEPARATE", " SIGN TRAILING SEPARATE");
                    case 2, 3 -> picture + " COMP-3";
                    case 4 -> picture + " COMP" + aligned;
                    case 5 -> picture + " COMP-5" + aligned;
                    case 6 -> picture + " COMP-X";
                    case 7 -> picture + " COMP-6";
                    case 8 -> "PIC " + pick("$$,$$9.99CR", "*,**9.99-", "--,--9.99", "+Z,ZZZ.99", "9(4).99DB");
                    case 9 -> pick("COMP-1", "COMP-2") + aligned;
                    default -> "PIC X(" + digits + ")";
                };
        text.append(level).append(' ').append(name).append(' ').append(clauses).append(".\n");
        selection.add(new Leaf(name, bounds, () -> switch (kind) {
            case 8 -> number(6, 2, true);
            case 9 -> Double.toString(random.nextInt(-4000, 4000) / 8.0);
            case 10, 11 ->
                "'"
                        + random.ints(1 + random.nextInt(digits), 'A', 'Z')
                                .mapToObj(Character::toString)
                                .collect(joining())
                        + "'";
            default -> number(digits, scale, signed);
        }));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String number(int digits, int scale, boolean signed) {
        BigInteger size = new BigInteger(110, random).mod(BigInteger.TEN.pow(1 + random.nextInt(digits)));
        return new BigDecimal(signed && random.nextBoolean() ? size.negate() : size, scale).toPlainString();
    }
}
