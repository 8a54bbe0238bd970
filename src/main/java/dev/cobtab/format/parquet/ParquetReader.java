package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.ColumnMatch;
import dev.cobtab.format.ReadRules;
import dev.cobtab.pipeline.SerialSource;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.schema.LogicalTypeAnnotation;

/** Reads a flat Parquet file through parquet-java's own decoders. */
public final class ParquetReader extends SerialSource {
    /** A column's reader takes more memory than so many of its values, so a group of no more rows is read at once. */
    private static final int FEW_ROWS = 64;

    private static final int SMALL_GROUP_BYTES = 20 << 20;

    private final Path file;
    private final Schema table;
    private final ReadRules rules;
    private final FileChannel channel;
    private final ParquetFooter footer;
    private final List<ColumnDescriptor> columns;
    private final Iterator<RowGroup> groups;
    private final int[] positions;
    private final List<ColumnReader> readers = new ArrayList<>();
    private long left;
    private long number;
    private int batchRows;

    public ParquetReader(Path file, Schema table, ReadRules rules) throws IOException {
        super(table);
        this.file = file;
        this.table = table;
        this.rules = rules;
        channel = FileChannel.open(file);
        footer = new ParquetFooter(rules.batchBytes());
        try {
            columns = footer.read(channel).getColumns();
            groups = footer.groups.iterator();
            List<String> names = columns.stream()
                    .map(column -> String.join(".", column.getPath()))
                    .toList();
            if (rules.asWritten()) {
                ColumnMatch.requireAsWritten(file.toString(), names, table);
            }
            positions = ColumnMatch.positions(file.toString(), names, table);
        } catch (IOException | RuntimeException e) {
            close();
            throw damaged(file, e);
        }
    }

    static CobtabException damaged(Path file, Exception cause) {
        if (cause instanceof CobtabException known) {
            return known;
        }
        return Diagnostic.of(file + " cannot be read as Parquet")
                .note(String.valueOf(cause.getMessage()))
                .help("restore the file, or convert the source again")
                .inputFault();
    }

    @Override
    protected boolean fill(Batch batch) {
        try {
            while (left == 0 && groups.hasNext()) {
                open(groups.next());
            }
            int rows = (int) Math.min(left, batchRows);
            batch.reset(rows);
            batch.setRows(rows);
            boolean startsGroup = readers.isEmpty();
            for (int i = 0; i < columns.size() && rows > 0; i++) {
                ColumnReader reader = startsGroup ? nextChunk(columns.get(i)).values() : readers.get(i);
                read(reader, positions[i], batch);
                if (startsGroup && rows < left) {
                    readers.add(reader);
                }
            }
            for (int row = 0; row < rows; row++) {
                batch.setOrigin(row, file.toString(), ++number, 0);
            }
            left -= rows;
            if (left == 0) {
                readers.clear();
            }
            return rows > 0;
        } catch (IOException | RuntimeException e) {
            throw damaged(file, e);
        }
    }

    private void open(RowGroup group) throws IOException {
        left = group.num_rows;
        // Text of no declared size shows only in the group's own size.
        long fitting = rules.batchBytes() / (group.total_byte_size / Math.max(1, left) + 1);
        batchRows = (int) Math.max(1, Math.min(rules.rowsOf(table), fitting));
        if (left <= FEW_ROWS && group.total_byte_size <= SMALL_GROUP_BYTES) {
            batchRows = FEW_ROWS;
        }
        for (int i = 0; i < columns.size() && left == 0; i++) {
            nextChunk(columns.get(i));
        }
    }

    private ParquetPages nextChunk(ColumnDescriptor column) throws IOException {
        ColumnMetaData chunk = footer.chunks.take().meta_data;
        if (chunk.num_values != left || !chunk.path_in_schema.equals(List.of(column.getPath()))) {
            throw new BadValue(
                    "a row group does not have one " + column.getPrimitiveType().getName() + " for each row");
        }
        return new ParquetPages(channel, column, chunk, (offset, size, header) -> {});
    }

    private void read(ColumnReader reader, int position, Batch batch) {
        ColumnDescriptor column = reader.getDescriptor();
        Vector out = batch.column(position);
        Vector cell = ParquetColumns.of(column.getPrimitiveType()).newVector();
        int scale = column.getPrimitiveType().getLogicalTypeAnnotation()
                        instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal
                ? decimal.getScale()
                : 0;
        if (!Conversions.isPossible(cell.type().kind(), out.type().kind())) {
            throw ColumnMatch.unfit(
                    table,
                    file.toString(),
                    table.columns().get(position).name(),
                    "it is a " + cell.type().kind().label() + ", where a "
                            + out.type().kind().label() + " is needed");
        }
        for (int row = 0; row < batch.rows(); row++, reader.consume()) {
            cell.reset(1);
            try {
                if (reader.getCurrentDefinitionLevel() < column.getMaxDefinitionLevel()) {
                    cell.setNull(0);
                } else {
                    readValue(reader, scale, cell);
                }
                Conversions.convert(cell, 0, out, row, NumberStyle.PLAIN);
            } catch (BadValue bad) {
                throw ColumnMatch.unfit(
                        table,
                        file + ", row " + Words.number(number + row + 1),
                        table.columns().get(position).name(),
                        bad.reason());
            }
        }
    }

    private static void readValue(ColumnReader reader, int scale, Vector cell) {
        switch (reader.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
            case DOUBLE -> cell.set(0, reader.getDouble());
            case INT32 -> setWhole(reader.getInteger(), scale, cell);
            case INT64 -> setWhole(reader.getLong(), scale, cell);
            default ->
                cell.set(
                        0,
                        cell instanceof TextVector
                                ? reader.getBinary().toStringUsingUTF8()
                                : new BigDecimal(
                                        new BigInteger(reader.getBinary().getBytes()), scale));
        }
    }

    private static void setWhole(long value, int scale, Vector cell) {
        if (cell instanceof TimeVector times) {
            times.values()[0] = value;
        } else {
            cell.set(0, BigDecimal.valueOf(value, scale));
        }
    }

    @Override
    public void close() {
        footer.close();
        Quietly.close(channel);
    }
}
