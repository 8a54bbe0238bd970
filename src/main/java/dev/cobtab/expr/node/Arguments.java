package dev.cobtab.expr.node;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.DatePattern;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of one call on one row, already of the types that the function declares. */
public final class Arguments {
    private final Vector[] vectors;
    private final @Nullable String[] constantTexts;
    private final ByteRun scratch = new ByteRun();
    private boolean mayHaveNulls;
    private int row;
    private @Nullable Object cacheKey;
    private @Nullable Object cached;

    Arguments(List<Node> operands) {
        vectors = new Vector[operands.size()];
        constantTexts = new String[operands.size()];
        for (int i = 0; i < constantTexts.length; i++) {
            constantTexts[i] =
                    operands.get(i) instanceof Constant constant && constant.value instanceof String text ? text : null;
        }
    }

    void bind(List<Node> operands, Rows rows) {
        mayHaveNulls = false;
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = operands.get(i).evaluate(rows);
            mayHaveNulls |= vectors[i].mayHaveNulls();
        }
    }

    /** Moves to a row, and returns whether any argument is null there. */
    boolean moveTo(int newRow) {
        row = newRow;
        for (int i = 0; mayHaveNulls && i < vectors.length; i++) {
            if (vectors[i].isNull(row)) {
                return true;
            }
        }
        return false;
    }

    public boolean has(int position) {
        return position < vectors.length;
    }

    public String text(int position) {
        String constant = constantTexts[position];
        return constant != null ? constant : vectors[position].text(row);
    }

    public TextSpan span(int position) {
        TextVector text = (TextVector) vectors[position];
        return new TextSpan(text.bytes(), text.starts()[row], text.starts()[row] + text.lengths()[row]);
    }

    /** Room for the bytes of a {@link TextSpan} that is this row's result. */
    public byte[] scratch(int length) {
        return scratch.room(length);
    }

    public String text(int position, String absent) {
        return has(position) ? text(position) : absent;
    }

    public BigDecimal number(int position) {
        return ((DecimalVector) vectors[position]).decimal(row);
    }

    /** Whether it has no places, and at most 18 digits. */
    public boolean isLong(int position) {
        DecimalVector numbers = (DecimalVector) vectors[position];
        return numbers.values()[row] != DecimalVector.WIDE && numbers.scale(row) == 0;
    }

    public long whole(int position) {
        if (isLong(position)) {
            return ((DecimalVector) vectors[position]).values()[row];
        }
        try {
            return number(position).longValueExact();
        } catch (ArithmeticException fraction) {
            throw new BadValue(text(position) + " is not a whole number of at most 18 digits");
        }
    }

    /** A whole number, held to the range of an int, for counts and positions. */
    public int count(int position) {
        return (int) Math.max(-Integer.MAX_VALUE / 2, Math.min(Integer.MAX_VALUE / 2, whole(position)));
    }

    public int count(int position, int absent) {
        return has(position) ? count(position) : absent;
    }

    public double real(int position) {
        return ((DoubleVector) vectors[position]).values()[row];
    }

    public long micros(int position) {
        return ((TimeVector) vectors[position]).micros(row);
    }

    public LocalDateTime stamp(int position) {
        return TimeVector.dateTime(micros(position));
    }

    /** A date format, or the one to use if it was left out. */
    public DatePattern format(int position, String absent) {
        return compiled(text(position, absent), DatePattern.class, DatePattern::new);
    }

    public LocalDate date(int position) {
        return LocalDate.ofEpochDay(Math.floorDiv(micros(position), TimeVector.MICROS_PER_DAY));
    }

    public LocalTime time(int position) {
        return stamp(position).toLocalTime();
    }

    /** What a format or pattern compiles to. It is compiled again only when its text changes. */
    public <T> T compiled(String text, Class<T> type, Function<String, T> compiler) {
        if (!text.equals(cacheKey)) {
            cached = compiler.apply(text);
            cacheKey = text;
        }
        return type.cast(requireNonNull(cached));
    }
}
