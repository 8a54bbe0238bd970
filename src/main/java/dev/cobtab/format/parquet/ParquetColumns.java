package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.format.StoredDecimals;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Schema;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Column types as Parquet types, and back. */
final class ParquetColumns {
    static final int WIDE_BYTES = 16;

    private ParquetColumns() {}

    static MessageType message(Schema schema) {
        return new MessageType(
                schema.name(),
                schema.columns().stream()
                        .<Type>map(
                                column -> primitive(column, schema.primaryKey().contains(column.name())))
                        .toList());
    }

    private static PrimitiveType primitive(Column column, boolean required) {
        ColumnType type = StoredDecimals.of(column.type());
        PrimitiveTypeName physical =
                switch (type.kind()) {
                    case TEXT -> PrimitiveTypeName.BINARY;
                    case DOUBLE -> PrimitiveTypeName.DOUBLE;
                    case DATE -> PrimitiveTypeName.INT32;
                    case TIME, TIMESTAMP -> PrimitiveTypeName.INT64;
                    case DECIMAL -> decimalStorage(type.size());
                };
        Types.PrimitiveBuilder<PrimitiveType> builder =
                Types.primitive(physical, required ? Type.Repetition.REQUIRED : Type.Repetition.OPTIONAL);
        if (physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
            builder.length(WIDE_BYTES);
        }
        return (switch (type.kind()) {
                    case TEXT -> builder.as(LogicalTypeAnnotation.stringType());
                    case DATE -> builder.as(LogicalTypeAnnotation.dateType());
                    case TIME ->
                        builder.as(LogicalTypeAnnotation.timeType(false, LogicalTypeAnnotation.TimeUnit.MICROS));
                    case TIMESTAMP ->
                        builder.as(LogicalTypeAnnotation.timestampType(false, LogicalTypeAnnotation.TimeUnit.MICROS));
                    case DECIMAL ->
                        StoredDecimals.isLong(type)
                                ? builder
                                : builder.as(LogicalTypeAnnotation.decimalType(type.scale(), type.size()));
                    // The library's default for floats is a newer order, whose files some readers refuse to open.
                    case DOUBLE -> builder.columnOrder(ColumnOrder.typeDefined());
                })
                .named(column.name());
    }

    /** A type as the footer names it. */
    static org.apache.parquet.format.Type physical(PrimitiveType type) {
        return type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
                ? org.apache.parquet.format.Type.BYTE_ARRAY
                : org.apache.parquet.format.Type.valueOf(
                        type.getPrimitiveTypeName().name());
    }

    private static PrimitiveTypeName decimalStorage(int digits) {
        if (digits <= 9) {
            return PrimitiveTypeName.INT32;
        }
        return digits <= DecimalVector.LONG_DIGITS ? PrimitiveTypeName.INT64 : PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    }

    /** The type that holds a Parquet column's values. */
    static ColumnType of(PrimitiveType primitive) {
        LogicalTypeAnnotation logical = primitive.getLogicalTypeAnnotation();
        if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
            return ColumnType.NUMBER;
        } else if (logical instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
            return ColumnType.DATE;
        } else if (logical instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation stamp
                && stamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MICROS) {
            return ColumnType.TIMESTAMP;
        } else if (logical instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time
                && time.getUnit() == LogicalTypeAnnotation.TimeUnit.MICROS) {
            return ColumnType.TIME;
        } else if (logical instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation) {
            return ColumnType.TEXT;
        } else if (primitive.getPrimitiveTypeName() == PrimitiveTypeName.DOUBLE) {
            return ColumnType.DOUBLE;
        }
        boolean signed = logical == null
                || (logical instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole && whole.isSigned());
        if (signed
                && (primitive.getPrimitiveTypeName() == PrimitiveTypeName.INT32
                        || primitive.getPrimitiveTypeName() == PrimitiveTypeName.INT64)) {
            return ColumnType.NUMBER;
        }
        throw new BadValue("the column \"" + primitive + "\" is of a type that cobtab does not read");
    }
}
