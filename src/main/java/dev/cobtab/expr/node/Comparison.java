package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.syntax.Operator;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.List;

/** Compares two values of one kind. */
public final class Comparison extends Predicated {
    public enum Mode {
        PLAIN,
        /** A missing value makes the comparison false, rather than null. */
        NULL_IS_FALSE,
        /** Two texts that both spell numbers compare as numbers. */
        NUMBERS_IF_BOTH,
        /** The same, but it fails the row if they spell one number in two ways, as they may be codes or amounts. */
        UNTYPED
    }

    private final int outcomes;
    private final boolean equality;
    private final Node left;
    private final Node right;
    private final Mode mode;
    private final NumberStyle style;
    private final DecimalVector pair = (DecimalVector) ColumnType.NUMBER.newVector();
    private List<SourceField> fields = List.of();

    public Comparison(Operator operator, Node left, Node right, Mode mode, NumberStyle style) {
        this.style = style;
        this.outcomes = operator.outcomes();
        this.equality = operator.isEquality();
        this.left = left;
        this.right = right;
        this.mode = mode;
    }

    /** Says which fields the operands come from. Where a record has no such field, a null stays null in every mode. */
    public Comparison over(List<SourceField> read) {
        fields = read;
        return this;
    }

    private boolean lacksField(int row) {
        for (SourceField field : fields) {
            if (field.isAbsent(row)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Vector evaluate(Rows rows) {
        Vector a = left.evaluate(rows);
        Vector b = right.evaluate(rows);
        DecimalVector out = (DecimalVector) fresh(rows);
        long[] truths = out.values();
        int[] index = rows.index();
        for (int i = 0; i < rows.count(); i++) {
            int row = index[i];
            if (!a.isNull(row) && !b.isNull(row)) {
                try {
                    truths[row] = (outcomes >> (Integer.signum(order(a, b, row)) + 1)) & 1;
                } catch (BadValue ambiguous) {
                    rows.fail(row, out, ambiguous);
                }
            } else if (mode == Mode.NULL_IS_FALSE && !lacksField(row)) {
                truths[row] = 0;
            } else {
                out.setNull(row);
            }
        }
        return out;
    }

    private int order(Vector a, Vector b, int row) {
        return switch (mode) {
            case NUMBERS_IF_BOTH -> readAsNumbers(a, b, row) ? pair.compare(0, pair, 1) : a.compare(row, b, row);
            case UNTYPED -> orderOfUntyped(a, b, row);
            case PLAIN, NULL_IS_FALSE -> a.compare(row, b, row);
        };
    }

    private int orderOfUntyped(Vector a, Vector b, int row) {
        int asText = a.compare(row, b, row);
        if (asText == 0 || (equality && !haveSameDigits(a.text(row), b.text(row))) || !readAsNumbers(a, b, row)) {
            return asText;
        }
        int order = pair.compare(0, pair, 1);
        if (order == 0) {
            throw new BadValue(Words.quote(a.text(row)) + " and " + Words.quote(b.text(row))
                    + " are equal as numbers and differ as text;"
                    + " say which they are with --type NAME=decimal or --type NAME=text");
        }
        return order;
    }

    /** Texts whose digits from 1 to 9 differ are unequal in any style of number, so the style need not be known. */
    private static boolean haveSameDigits(String a, String b) {
        return nonZeroDigits(a).equals(nonZeroDigits(b));
    }

    private static String nonZeroDigits(String number) {
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < number.length() && Character.toUpperCase(number.charAt(i)) != 'E'; i++) {
            if (number.charAt(i) > '0' && number.charAt(i) <= '9') {
                digits.append(number.charAt(i));
            }
        }
        return digits.toString();
    }

    /** Whether both texts spell numbers, which are then in {@link #pair}. */
    private boolean readAsNumbers(Vector a, Vector b, int row) {
        pair.reset(2);
        NumberStyle rightStyle = right instanceof Constant ? NumberStyle.PLAIN : style;
        return Decimals.tryParse((TextVector) a, row, pair, 0, style)
                && Decimals.tryParse((TextVector) b, row, pair, 1, rightStyle);
    }
}
