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
import dev.cobtab.table.sort.TextRank;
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
            i = scan(a, b, truths, rows, i);
            if (i == rows.count()) {
                break;
            }
            int row = index[i];
            if (!a.isNull(row) && !b.isNull(row)) {
                try {
                    truths[row] = truth(order(a, b, row));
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

    private int truth(long order) {
        return (outcomes >> (Long.signum(order) + 1)) & 1;
    }

    /** Takes rows for as long as a loop with no branch on their outcome can, and returns the index of the next. */
    private int scan(Vector a, Vector b, long[] truths, Rows rows, int from) {
        if (a instanceof DecimalVector one && b instanceof DecimalVector other) {
            return scanNumbers(one, other, truths, rows, from);
        }
        boolean asText = mode == Mode.PLAIN || mode == Mode.NULL_IS_FALSE;
        if (asText && a instanceof TextVector one && b instanceof TextVector other) {
            return scanTexts(one, other, truths, rows, from);
        }
        return from;
    }

    private int scanNumbers(DecimalVector a, DecimalVector b, long[] truths, Rows rows, int from) {
        int[] index = rows.index();
        for (int i = from; i < rows.count(); i++) {
            int row = index[i];
            // Minus WIDE is WIDE.
            long difference = Decimals.plus(a.values()[row], a.scale(row), -b.values()[row], b.scale(row));
            if (difference == DecimalVector.WIDE || a.isNull(row) || b.isNull(row)) {
                return i;
            }
            truths[row] = truth(difference);
        }
        return rows.count();
    }

    private int scanTexts(TextVector a, TextVector b, long[] truths, Rows rows, int from) {
        int[] index = rows.index();
        for (int i = from; i < rows.count(); i++) {
            int row = index[i];
            long rank = TextRank.of(a, row);
            long difference = rank - TextRank.of(b, row);
            if ((difference | (~rank & TextRank.PARTIAL)) == 0 || a.isNull(row) || b.isNull(row)) {
                return i;
            }
            truths[row] = truth(difference);
        }
        return rows.count();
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
        if (asText == 0
                || (equality && !haveSameDigits((TextVector) a, (TextVector) b, row))
                || !readAsNumbers(a, b, row)) {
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
    private static boolean haveSameDigits(TextVector a, TextVector b, int row) {
        int one = nextNonZeroDigit(a, row, a.starts()[row]);
        int other = nextNonZeroDigit(b, row, b.starts()[row]);
        while (one >= 0 && other >= 0 && a.bytes()[one] == b.bytes()[other]) {
            one = nextNonZeroDigit(a, row, one + 1);
            other = nextNonZeroDigit(b, row, other + 1);
        }
        return one < 0 && other < 0;
    }

    /** Its position, or -1 if the text ends or an exponent starts first. */
    private static int nextNonZeroDigit(TextVector text, int row, int from) {
        byte[] bytes = text.bytes();
        for (int at = from;
                at < text.starts()[row] + text.lengths()[row] && bytes[at] != 'E' && bytes[at] != 'e';
                at++) {
            if (bytes[at] > '0' && bytes[at] <= '9') {
                return at;
            }
        }
        return -1;
    }

    /** Whether both texts spell numbers, which are then in {@link #pair}. */
    private boolean readAsNumbers(Vector a, Vector b, int row) {
        pair.reset(2);
        NumberStyle rightStyle = right instanceof Constant ? NumberStyle.PLAIN : style;
        return Decimals.tryParse((TextVector) a, row, pair, 0, style)
                && Decimals.tryParse((TextVector) b, row, pair, 1, rightStyle);
    }
}
