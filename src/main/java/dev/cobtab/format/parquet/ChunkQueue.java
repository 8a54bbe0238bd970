package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.sort.SpillFile;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * The footer's entries for column chunks, first all added and then taken in the same order. There is one for each column
 * of each row group, so they are held as bytes, and on the disk once they are many.
 */
final class ChunkQueue implements AutoCloseable {
    private final int mostHeld;
    private final ByteRun held = new ByteRun();
    private @Nullable SpillFile spill;
    private InputStream taking = InputStream.nullInputStream();
    private boolean tookHeld;

    ChunkQueue(int mostHeld) {
        this.mostHeld = mostHeld;
    }

    void add(ColumnChunk chunk) throws IOException {
        DataOutputStream out = new DataOutputStream(held);
        out.writeLong(chunk.column_index_offset);
        out.writeLong(chunk.offset_index_offset);
        Util.writeColumnMetaData(chunk.meta_data, held, null, null);
        if (held.length() > mostHeld) {
            spill = spill == null ? new SpillFile(Long.BYTES + Integer.BYTES) : spill;
            spill.add(0, held.bytes(), 0, held.length());
            held.setLength(0);
        }
    }

    ColumnChunk take() throws IOException {
        if (taking.available() == 0 && !tookHeld) {
            ByteRun bytes = spill != null && spill.next() ? spill.entry() : held;
            tookHeld = bytes.equals(held);
            taking = new ByteArrayInputStream(bytes.bytes(), 0, bytes.length());
        }
        DataInputStream in = new DataInputStream(taking);
        long columnIndex = in.readLong();
        long offsetIndex = in.readLong();
        ColumnChunk chunk = new ColumnChunk(0).setMeta_data(Util.readColumnMetaData(taking, null, null));
        if (columnIndex > 0) {
            chunk.setColumn_index_offset(columnIndex);
        }
        if (offsetIndex > 0) {
            chunk.setOffset_index_offset(offsetIndex);
        }
        return chunk;
    }

    @Override
    public void close() {
        Quietly.close(spill);
    }
}
