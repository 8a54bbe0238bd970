package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * A file's schema and row groups. The library's file reader and writer hold objects for every column chunk at once, so
 * that their memory grows with the file; here its Thrift structures are made one at a time.
 */
final class ParquetFooter implements AutoCloseable {
    static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    /** The row groups, without their columns. */
    final List<RowGroup> groups = new ArrayList<>();
    /** Each group's columns in turn. */
    final ChunkQueue chunks;

    private final List<SchemaElement> elements = new ArrayList<>();
    private long statedRows;

    /** @param mostHeld how many of its bytes may stay in memory */
    ParquetFooter(int mostHeld) {
        chunks = new ChunkQueue(mostHeld);
    }

    long statedRows() {
        return statedRows;
    }

    /** Returns the file's columns. */
    List<SchemaElement> read(FileChannel file) throws IOException {
        long size = file.size();
        byte[] end = new FileBytes(file, Math.max(0, size - 8), size).readNBytes(8);
        if (end.length < 8
                || !Arrays.equals(end, 4, 8, MAGIC, 0, 4)
                || !Arrays.equals(new FileBytes(file, 0, 4).readNBytes(4), MAGIC)) {
            throw new BadValue("it does not start and end as Parquet does");
        }
        int length = ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (length < 0 || length > size - 8) {
            throw new BadValue("its footer is longer than the file");
        }
        Util.readFileMetaData(new FileBytes(file, size - 8 - length, size - 8), new Parts(), false, null, null, length);
        if (elements.isEmpty()) {
            throw new BadValue("it has no schema");
        }
        List<SchemaElement> columns = List.copyOf(elements.subList(1, elements.size()));
        if (elements.get(0).num_children != columns.size()
                || !columns.stream().allMatch(column -> column.isSetType() && column.num_children == 0)) {
            throw new BadValue("it has columns inside others");
        }
        elements.clear();
        return columns;
    }

    private final class Parts extends Util.FileMetaDataConsumer {
        @Override
        public void setSchema(List<SchemaElement> schema) {
            elements.addAll(schema);
        }

        @Override
        public void setNumRows(long rows) {
            statedRows = rows;
        }

        @Override
        public void addRowGroup(RowGroup group) {
            if (group.num_rows < 0) {
                throw new BadValue("a row group has fewer than no rows");
            }
            if (group.columns.size()
                    != elements.stream().filter(SchemaElement::isSetType).count()) {
                throw new BadValue("a row group does not have the columns of the schema");
            }
            try {
                for (ColumnChunk chunk : group.columns) {
                    if (chunk.isSetFile_path()) {
                        throw new BadValue("it has columns in another file");
                    }
                    chunks.add(chunk);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            groups.add(group.setColumns(List.of()));
        }

        @Override
        public void setEncryptionAlgorithm(EncryptionAlgorithm algorithm) {
            throw new BadValue("it is encrypted");
        }

        @Override
        public void setVersion(int version) {}

        @Override
        public void addKeyValueMetaData(KeyValue pair) {}

        @Override
        public void setCreatedBy(String writer) {}

        @Override
        public void setFooterSigningKeyMetadata(byte[] key) {}
    }

    /** Ends a file. */
    void write(String table, List<SchemaElement> columns, OutputStream file) throws IOException {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement(table).setNum_children(columns.size()));
        schema.addAll(columns);
        List<ColumnChunk> next = new NextChunks(columns.size());
        long rows = 0;
        for (RowGroup group : groups) {
            rows += group.setColumns(next).num_rows;
        }
        // Some readers trust statistics only from a writer that names itself in this form.
        FileMetaData footer = new FileMetaData(1, schema, rows, groups)
                .setCreated_by("cobtab version " + getClass().getPackage().getImplementationVersion())
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        CountingOutputStream out = new CountingOutputStream(new BufferedOutputStream(file));
        Util.writeFileMetaData(footer, out);
        if (out.getByteCount() > Integer.MAX_VALUE) {
            throw Diagnostic.of(table + " has too many rows for one Parquet file with so many columns")
                    .help("convert the data in parts, or use --shape tables")
                    .inputFault();
        }
        out.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.getCount())
                .array());
        out.write(MAGIC);
        out.flush();
    }

    /** The columns of whichever group is being written. Thrift goes through each list once, in order. */
    private final class NextChunks extends AbstractList<ColumnChunk> {
        private final int size;

        NextChunks(int size) {
            this.size = size;
        }

        @Override
        public ColumnChunk get(int index) {
            try {
                return chunks.take();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public int size() {
            return size;
        }
    }

    @Override
    public void close() {
        chunks.close();
    }
}
