package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.StoredDecimals;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Schema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table as Parquet. Each lane encodes its own batches, which join the open row group in order. The lane that
 * fills a group compresses it, and groups are written in the order in which they were filled.
 */
public final class ParquetWriter implements TableWriter {
    private static final int LARGEST_GROUP = 16 << 20;
    private static final int ALL_OPEN_GROUPS = 64 << 20;
    private static final int STATISTICS_BYTES = 64;

    private final class Group {
        final ParquetPage[] pages = new ParquetPage[columns.size()];
        int rows;
        long number;

        Group() {
            Arrays.setAll(
                    pages,
                    i -> new ParquetPage(
                            columns.get(i).getPrimitiveType(),
                            schema.columns().get(i).type()));
        }

        long bytes() {
            return Arrays.stream(pages).mapToLong(ParquetPage::bytes).sum() + rows / 8L * pages.length;
        }
    }

    /** A thread compresses one group at a time, so its tables share these. */
    private static final ThreadLocal<ByteRun[]> BUFFERS =
            ThreadLocal.withInitial(() -> new ByteRun[] {new ByteRun(), new ByteRun()});

    private final Schema schema;
    private final ByteTarget target;
    private final FileFormat.Compression compression;
    private final List<ColumnDescriptor> columns;
    private final int groupBytes;
    private final ParquetFileWriter file;
    private final Deque<Group> spare = new ConcurrentLinkedDeque<>();
    private Group open;
    private long filled;
    private long written;

    /** @param tables how many tables share the memory for open row groups */
    public ParquetWriter(Schema schema, ByteTarget target, FileFormat.Compression compression, int tables) {
        this.schema = schema;
        this.target = target;
        this.compression = compression;
        MessageType message = ParquetColumns.message(schema);
        columns = message.getColumns();
        groupBytes = Math.min(LARGEST_GROUP, ALL_OPEN_GROUPS / tables);
        open = new Group();
        try {
            file = new ParquetFileWriter(
                    outputFile(target),
                    message,
                    ParquetFileWriter.Mode.CREATE,
                    LARGEST_GROUP,
                    0,
                    STATISTICS_BYTES,
                    STATISTICS_BYTES,
                    true);
            file.start();
        } catch (IOException e) {
            throw CobtabException.writing(target.name(), e);
        }
    }

    private static OutputFile outputFile(ByteTarget target) {
        OutputStream buffered = new BufferedOutputStream(target.asStream(), 1 << 16);
        PositionOutputStream stream = new PositionOutputStream() {
            private long position;

            @Override
            public long getPos() {
                return position;
            }

            @Override
            public void write(int b) throws IOException {
                buffered.write(b);
                position++;
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                buffered.write(bytes, from, length);
                position += length;
            }

            @Override
            public void close() throws IOException {
                buffered.flush();
            }
        };
        return new OutputFile() {
            @Override
            public PositionOutputStream create(long blockSizeHint) {
                return stream;
            }

            @Override
            public PositionOutputStream createOrOverwrite(long blockSizeHint) {
                return stream;
            }

            @Override
            public boolean supportsBlockSize() {
                return false;
            }

            @Override
            public long defaultBlockSize() {
                return 0;
            }
        };
    }

    @Override
    public Lane newLane() {
        return new Lane() {
            private final Group own = new Group();
            private @Nullable Group full;

            @Override
            public void prepare(Batch batch) {
                own.rows = batch.rows();
                for (int i = 0; i < own.pages.length && own.rows > 0; i++) {
                    try {
                        own.pages[i].set(batch.column(i), own.rows);
                    } catch (BadValue unfit) {
                        throw StoredDecimals.needsScale(schema, i, unfit);
                    }
                }
            }

            @Override
            public void claim() {
                for (int i = 0; i < own.pages.length && own.rows > 0; i++) {
                    open.pages[i].append(own.pages[i]);
                }
                open.rows += own.rows;
                full = own.rows > 0 && open.bytes() >= groupBytes ? takeOpen() : null;
            }

            @Override
            public void complete() {
                if (full != null) {
                    write(full);
                }
            }
        };
    }

    private Group takeOpen() {
        Group full = open;
        full.number = filled++;
        open = Objects.requireNonNullElseGet(spare.poll(), Group::new);
        return full;
    }

    private void write(Group group) {
        ByteRun page = BUFFERS.get()[0];
        ByteRun packed = BUFFERS.get()[1];
        int[] sizes = new int[group.pages.length];
        int[] ends = new int[group.pages.length + 1];
        try {
            packed.setLength(0);
            for (int i = 0; i < sizes.length; i++) {
                group.pages[i].writeTo(page);
                ParquetCompression.compress(compression, page, packed);
                sizes[i] = page.length();
                ends[i + 1] = packed.length();
            }
            awaitTurn(group);
            file.startBlock(group.rows);
            for (int i = 0; i < sizes.length; i++) {
                file.startColumn(columns.get(i), group.rows, ParquetCompression.name(compression));
                file.writeDataPage(
                        group.rows,
                        sizes[i],
                        BytesInput.from(packed.bytes(), ends[i], ends[i + 1] - ends[i]),
                        group.pages[i].statistics(),
                        group.rows,
                        Encoding.RLE,
                        Encoding.RLE,
                        Encoding.PLAIN);
                file.endColumn();
                group.pages[i].clear();
            }
            file.endBlock();
            group.rows = 0;
            spare.push(group);
            passTurn(written + 1);
        } catch (IOException | InterruptedException e) {
            throw CobtabException.writing(
                    target.name(), e instanceof IOException io ? io : new IOException("interrupted", e));
        }
    }

    private synchronized void awaitTurn(Group group) throws InterruptedException, IOException {
        while (written < group.number) {
            wait();
        }
        if (written > group.number) {
            throw new IOException("the run has failed");
        }
    }

    private synchronized void passTurn(long next) {
        written = Math.max(written, next);
        notifyAll();
    }

    @Override
    public void abandon() {
        passTurn(Long.MAX_VALUE - 1);
    }

    @Override
    public void finish() {
        if (open.rows > 0) {
            write(takeOpen());
        }
        spare.clear();
        try {
            file.end(Map.of());
            target.finish();
        } catch (IOException e) {
            throw CobtabException.writing(target.name(), e);
        }
    }

    @Override
    public void close() {
        target.close();
    }
}
