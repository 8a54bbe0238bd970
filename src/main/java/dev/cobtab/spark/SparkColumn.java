package dev.cobtab.spark;

import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One of the engine's vectors as Spark reads it, with nothing copied. */
final class SparkColumn extends ColumnVector {
    private final Vector vector;
    private final int rows;

    SparkColumn(Vector vector, int rows) {
        super(typeOf(vector.type()));
        this.vector = vector;
        this.rows = rows;
    }

    static StructType structOf(Schema table) {
        return new StructType(table.columns().stream()
                .map(column -> DataTypes.createStructField(
                        column.name(),
                        typeOf(column.type()),
                        !table.primaryKey().contains(column.name())))
                .toArray(StructField[]::new));
    }

    private static DataType typeOf(ColumnType type) {
        return switch (type.kind()) {
            case TEXT -> DataTypes.StringType;
            case DOUBLE -> DataTypes.DoubleType;
            case DATE -> DataTypes.DateType;
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case TIME -> throw new IllegalArgumentException("no field is read as a time of day");
            case DECIMAL -> numberType(type);
        };
    }

    private static DataType numberType(ColumnType type) {
        if (type.scale() != 0 || type.size() > DecimalVector.LONG_DIGITS) {
            return DataTypes.createDecimalType(type.size(), type.scale());
        }
        return type.size() <= 9 ? DataTypes.IntegerType : DataTypes.LongType;
    }

    @Override
    public boolean isNullAt(int row) {
        return vector.isNull(row);
    }

    @Override
    public boolean hasNull() {
        return vector.nextNull(0, rows) < rows;
    }

    @Override
    public int numNulls() {
        return (int) IntStream.range(0, rows).filter(vector::isNull).count();
    }

    @Override
    public int getInt(int row) {
        return (int)
                (vector instanceof TimeVector dates
                        ? Math.floorDiv(dates.micros(row), TimeVector.MICROS_PER_DAY)
                        : getLong(row));
    }

    @Override
    public long getLong(int row) {
        return vector instanceof DecimalVector numbers ? numbers.values()[row] : ((TimeVector) vector).micros(row);
    }

    @Override
    public double getDouble(int row) {
        return ((DoubleVector) vector).values()[row];
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        DecimalVector numbers = (DecimalVector) vector;
        if (numbers.isNull(row)) {
            return null;
        }
        long unscaled = numbers.values()[row];
        return unscaled == DecimalVector.WIDE || precision > DecimalVector.LONG_DIGITS
                ? Decimal.apply(numbers.decimal(row), precision, scale)
                : Decimal.createUnsafe(unscaled, precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        TextVector text = (TextVector) vector;
        return text.isNull(row) ? null : UTF8String.fromBytes(text.bytes(), text.starts()[row], text.lengths()[row]);
    }

    @Override
    public void close() {}

    private UnsupportedOperationException otherType() {
        return new UnsupportedOperationException("this column is of type " + dataType());
    }

    @Override
    public boolean getBoolean(int row) {
        throw otherType();
    }

    @Override
    public byte getByte(int row) {
        throw otherType();
    }

    @Override
    public short getShort(int row) {
        throw otherType();
    }

    @Override
    public float getFloat(int row) {
        throw otherType();
    }

    @Override
    public byte[] getBinary(int row) {
        throw otherType();
    }

    @Override
    public ColumnarArray getArray(int row) {
        throw otherType();
    }

    @Override
    public ColumnarMap getMap(int row) {
        throw otherType();
    }

    @Override
    public ColumnVector getChild(int ordinal) {
        throw otherType();
    }
}
