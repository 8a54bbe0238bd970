package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.expr.syntax.Syntax;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TypedAs;
import dev.cobtab.table.Vector;

/** Reads a value as another type. Nothing is rounded or cut: a value that does not fit fails its row. */
public final class Cast extends Node {
    private final Node operand;
    private final String subject;

    private final TypedAs target;
    private final NumberStyle style;

    private Cast(Node operand, TypedAs target, String subject, NumberStyle style) {
        super(target.type());
        this.target = target;
        this.style = style;
        this.operand = operand;
        this.subject = subject;
    }

    /** The node itself if it is of that kind already. */
    public static Node toKind(Node node, ColumnType.Kind kind, Syntax where, NumberStyle style) {
        ColumnType type = kind == ColumnType.Kind.DECIMAL ? ColumnType.NUMBER : new ColumnType(kind, 0, 0);
        return node.type().kind() == kind ? node : to(node, new TypedAs(type, null), where, style);
    }

    public static Node to(Node node, TypedAs target, Syntax where, NumberStyle style) {
        ColumnType type = target.type();
        if (Constant.isNull(node)) {
            return constant(type, null);
        }
        if (target.pattern() == null && !Conversions.isPossible(node.type().kind(), type.kind())) {
            throw Diagnostic.of("this is a " + node.type().kind().label() + ", where a "
                            + type.kind().label() + " is needed")
                    .at(where.place())
                    .help("convert it with one of the functions that `cobtab functions` lists")
                    .inputFault();
        }
        Cast cast = new Cast(
                node,
                target,
                where instanceof Syntax.Reference reference ? reference.name() + ": " : "",
                node instanceof Constant ? NumberStyle.PLAIN : style);
        if (!(node instanceof Constant)) {
            return cast;
        }
        Rows one = new Rows((row, reason) -> {
            throw Diagnostic.of(reason)
                    .at(where.place())
                    .help("give a " + type.kind().label() + " here")
                    .inputFault();
        });
        one.setRange(0, 1);
        return constant(type, cast.evaluate(one).get(0));
    }

    @Override
    public Vector evaluate(Rows rows) {
        Vector in = operand.evaluate(rows);
        Vector out = fresh(rows);
        for (int i = 0; i < rows.count(); i++) {
            if (in instanceof TextVector text && out instanceof DecimalVector numbers) {
                i = scanNumbers(text, numbers, rows, i);
            }
            if (i < rows.count()) {
                convert(in, out, rows, rows.index()[i]);
            }
        }
        return out;
    }

    /** Returns the index of the first row that is no short, plain number. A null has no text, and so is none. */
    private int scanNumbers(TextVector in, DecimalVector out, Rows rows, int from) {
        int[] index = rows.index();
        byte[] bytes = in.bytes();
        int[] starts = in.starts();
        int[] lengths = in.lengths();
        for (int i = from; i < rows.count(); i++) {
            int row = index[i];
            if (!Decimals.parseShort(bytes, starts[row], lengths[row], out, row, style)) {
                return i;
            }
        }
        return rows.count();
    }

    private void convert(Vector in, Vector out, Rows rows, int row) {
        try {
            target.convert(in, row, out, row, style);
        } catch (BadValue bad) {
            rows.fail(row, out, new BadValue(subject + bad.reason()));
        }
    }
}
