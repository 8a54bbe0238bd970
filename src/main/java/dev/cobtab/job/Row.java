package dev.cobtab.job;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table. A value is a String, BigDecimal, Double, LocalDate, LocalTime or LocalDateTime, or null.
 *
 * @param values in the order of the table's columns
 */
public record Row(Schema table, List<@Nullable Object> values) {
    static Row of(Schema table, Batch batch, int row) {
        List<@Nullable Object> values = new ArrayList<>(batch.width());
        for (int column = 0; column < batch.width(); column++) {
            values.add(batch.column(column).get(row));
        }
        return new Row(table, Collections.unmodifiableList(values));
    }

    /** @param column its name, in either spelling */
    public @Nullable Object get(String column) {
        return values.get(table.require(column, Place.NOWHERE));
    }

    public @Nullable String text(String column) {
        return typed(column, String.class);
    }

    public @Nullable BigDecimal decimal(String column) {
        return typed(column, BigDecimal.class);
    }

    public @Nullable LocalDate date(String column) {
        return typed(column, LocalDate.class);
    }

    /** The value of a key, a column ID or another whole number that is not null. */
    public long whole(String column) {
        return requireNonNull(decimal(column), column).longValueExact();
    }

    private <T> @Nullable T typed(String column, Class<T> type) {
        Object value = get(column);
        if (value != null && !type.isInstance(value)) {
            throw Diagnostic.of(
                            column + " holds a " + value.getClass().getSimpleName() + ", not a " + type.getSimpleName())
                    .help("read it with get()")
                    .usageFault();
        }
        return type.cast(value);
    }
}
