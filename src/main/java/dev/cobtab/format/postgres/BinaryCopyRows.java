package dev.cobtab.format.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/**
 * Prints rows in the binary format of PostgreSQL's COPY. That names no types, so the table's must be known
 * exactly, and be of the same kinds as the vectors. One thread uses it.
 */
public final class BinaryCopyRows {
    /** The signature, no flags, and no extension. */
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

    private static final int NULL_LENGTH = -1;
    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();

    /** A NUMERIC is a run of groups of four digits, with the point between two of them. */
    private static final int GROUP_DIGITS = 4;

    private static final int GROUP = 10_000;
    private static final long NEGATIVE = 0x4000;

    private enum Field {
        TEXT,
        INT2,
        INT4,
        INT8,
        NUMERIC,
        FLOAT8,
        DATE,
        TIME,
        TIMESTAMP
    }

    private final Field[] fields;
    private final ByteRun out;

    /** A number's groups, the lowest first. */
    private int[] groups = new int[DecimalVector.LONG_DIGITS / GROUP_DIGITS + 2];

    /** @param types the columns' types, as they are declared */
    public BinaryCopyRows(List<String> types, ByteRun out) {
        fields = types.stream().map(BinaryCopyRows::field).toArray(Field[]::new);
        this.out = out;
    }

    /** What comes before the rows. */
    public static byte[] header() {
        return HEADER.clone();
    }

    public static void writeTrailer(ByteRun rows) {
        rows.writeBigEndian(-1, Short.BYTES);
    }

    private static Field field(String type) {
        return switch (type.split("\\(", -1)[0]) {
            case "VARCHAR", "TEXT" -> Field.TEXT;
            case "SMALLINT" -> Field.INT2;
            case "INTEGER" -> Field.INT4;
            case "BIGINT" -> Field.INT8;
            case "NUMERIC" -> Field.NUMERIC;
            case "DOUBLE PRECISION" -> Field.FLOAT8;
            case "DATE" -> Field.DATE;
            case "TIME" -> Field.TIME;
            case "TIMESTAMP" -> Field.TIMESTAMP;
            default -> throw new IllegalArgumentException(type);
        };
    }

    public void print(Batch batch, int from, int to) {
        for (int row = from; row < to; row++) {
            printRow(batch, row);
        }
    }

    private void printRow(Batch batch, int row) {
        out.writeBigEndian(fields.length, Short.BYTES);
        for (int i = 0; i < fields.length; i++) {
            Vector values = batch.column(i);
            if (values.isNull(row)) {
                out.writeBigEndian(NULL_LENGTH, Integer.BYTES);
                continue;
            }
            switch (fields[i]) {
                case TEXT -> text((TextVector) values, row);
                case INT2 -> integer((DecimalVector) values, row, Short.BYTES);
                case INT4 -> integer((DecimalVector) values, row, Integer.BYTES);
                case INT8 -> integer((DecimalVector) values, row, Long.BYTES);
                case NUMERIC -> numeric((DecimalVector) values, row);
                case FLOAT8 -> fixed(Double.doubleToLongBits(((DoubleVector) values).values()[row]), Double.BYTES);
                case DATE -> fixed(((TimeVector) values).values()[row] - EPOCH_DAY, Integer.BYTES);
                case TIME -> fixed(((TimeVector) values).micros(row), Long.BYTES);
                case TIMESTAMP ->
                    fixed(((TimeVector) values).micros(row) - EPOCH_DAY * TimeVector.MICROS_PER_DAY, Long.BYTES);
            }
        }
    }

    private void text(TextVector texts, int row) {
        out.writeBigEndian(texts.lengths()[row], Integer.BYTES);
        out.write(texts.bytes(), texts.starts()[row], texts.lengths()[row]);
    }

    private void integer(DecimalVector numbers, int row, int size) {
        long value = numbers.values()[row];
        if (value == DecimalVector.WIDE) {
            value = numbers.decimal(row).longValueExact();
        }
        int spareBits = Long.SIZE - Byte.SIZE * size;
        if (value << spareBits >> spareBits != value) {
            throw new IllegalStateException(value + " is no " + numbers.type());
        }
        fixed(value, size);
    }

    private void numeric(DecimalVector numbers, int row) {
        long value = numbers.values()[row];
        if (value == DecimalVector.WIDE) {
            wideNumeric(numbers.decimal(row));
            return;
        }
        // The lowest group is filled up with zeros by itself, since the whole number might then overflow.
        int zeros = Math.floorMod(-numbers.scale(row), GROUP_DIGITS);
        long lowest = Decimals.power(GROUP_DIGITS - zeros);
        long rest = Math.abs(value) / lowest;
        groups[0] = (int) ((Math.abs(value) - rest * lowest) * Decimals.power(zeros));
        int count = 1;
        for (; rest > 0; rest /= GROUP) {
            groups[count++] = (int) (rest % GROUP);
        }
        putGroups(count, value < 0, numbers.scale(row));
    }

    private void wideNumeric(BigDecimal number) {
        int zeros = Math.floorMod(-number.scale(), GROUP_DIGITS);
        String digits = number.unscaledValue().abs() + "0".repeat(zeros);
        if (groups.length < digits.length()) {
            groups = new int[digits.length()];
        }
        int count = 0;
        for (int end = digits.length(); end > 0; end -= GROUP_DIGITS) {
            groups[count++] = Integer.parseInt(digits, Math.max(0, end - GROUP_DIGITS), end, 10);
        }
        putGroups(count, number.signum() < 0, number.scale());
    }

    /** The server drops groups of zeros at either end. */
    private void putGroups(int count, boolean negative, int scale) {
        int weightOfFirst = count - 1 - (scale + GROUP_DIGITS - 1) / GROUP_DIGITS;
        out.writeBigEndian(Short.BYTES * (4L + count), Integer.BYTES);
        out.writeBigEndian(count, Short.BYTES);
        out.writeBigEndian(weightOfFirst, Short.BYTES);
        out.writeBigEndian(negative ? NEGATIVE : 0, Short.BYTES);
        out.writeBigEndian(scale, Short.BYTES);
        for (int i = count - 1; i >= 0; i--) {
            out.writeBigEndian(groups[i], Short.BYTES);
        }
    }

    private void fixed(long value, int size) {
        out.writeBigEndian(size, Integer.BYTES);
        out.writeBigEndian(value, size);
    }
}
