package dev.cobtab.expr.node;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.DatePattern;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of one call on one row, already of the types that the function declares. */
public final class Arguments {
    private final Vector[] vectors;
    private int row;
    private @Nullable Object cacheKey;
    private @Nullable Object cached;

    Arguments(int count) {
        vectors = new Vector[count];
    }

    void bind(int position, Vector vector) {
        vectors[position] = vector;
    }

    /** Moves to a row, and returns whether any argument is null there. */
    boolean moveTo(int newRow) {
        row = newRow;
        for (Vector vector : vectors) {
            if (vector.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    public boolean has(int position) {
        return position < vectors.length;
    }

    public String text(int position) {
        return vectors[position].text(row);
    }

    public String text(int position, String absent) {
        return has(position) ? text(position) : absent;
    }

    public BigDecimal number(int position) {
        return ((DecimalVector) vectors[position]).decimal(row);
    }

    public long whole(int position) {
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
        return stamp(position).toLocalDate();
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
