package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.ColumnMatch;
import dev.cobtab.pipeline.SerialSource;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;

/** Reads a flat Parquet file through parquet-java's own decoders. */
public final class ParquetReader extends SerialSource {
    private static final int ROWS = 4096;

    private final Path file;
    private final Schema table;
    private final FileChannel channel;
    private final List<ColumnDescriptor> columns;
    private final Iterator<BlockMetaData> groups;
    private final int[] positions;
    private final List<ColumnReader> readers = new ArrayList<>();

    private long left;
    private long number;

    public ParquetReader(Path file, Schema table) throws IOException {
        super(table);
        this.file = file;
        this.table = table;
        channel = FileChannel.open(file);
        ParquetMetadata footer;
        try {
            int length = Integer.reverseBytes(new DataInputStream(bytes(channel.size() - 8, 4)).readInt());
            footer = new ParquetMetadataConverter()
                    .readParquetMetadata(
                            bytes(channel.size() - 8 - length, length), ParquetMetadataConverter.NO_FILTER);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw damaged(e);
        }
        columns = footer.getFileMetaData().getSchema().getColumns();
        groups = footer.getBlocks().iterator();
        positions = ColumnMatch.positions(
                file.toString(),
                columns.stream()
                        .map(column -> String.join(".", column.getPath()))
                        .toList(),
                table);
    }

    private CobtabException damaged(Exception cause) {
        return Diagnostic.of(file + " cannot be read as Parquet")
                .note(String.valueOf(cause.getMessage()))
                .help("restore the file, or convert the source again")
                .inputFault();
    }

    private InputStream bytes(long from, long length) throws IOException {
        return new ByteArrayInputStream(
                Channels.newInputStream(channel.position(from)).readNBytes(Math.toIntExact(length)));
    }

    @Override
    protected boolean fill(Batch batch) {
        try {
            while (left == 0 && groups.hasNext()) {
                open(groups.next());
            }
            int rows = (int) Math.min(left, ROWS);
            batch.reset(rows);
            batch.setRows(rows);
            for (int i = 0; i < readers.size() && rows > 0; i++) {
                read(readers.get(i), positions[i], batch);
            }
            for (int row = 0; row < rows; row++) {
                batch.setOrigin(row, file.toString(), ++number, 0);
            }
            left -= rows;
            return rows > 0;
        } catch (CobtabException known) {
            throw known;
        } catch (IOException | RuntimeException e) {
            throw damaged(e);
        }
    }

    private void open(BlockMetaData group) throws IOException {
        readers.clear();
        left = group.getRowCount();
        for (int i = 0; i < columns.size() && left > 0; i++) {
            ColumnChunkMetaData chunk = group.getColumns().get(i);
            readers.add(new ColumnReaderImpl(
                    columns.get(i),
                    new ParquetPages(chunk, bytes(chunk.getStartingPos(), chunk.getTotalSize())),
                    new PrimitiveConverter() {},
                    null));
        }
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
        Quietly.close(channel);
    }
}
