package dev.cobtab.format.text;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.format.FileFormat;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a table as lines of CSV or JSON. Each lane prints, and compresses, its own batches. */
public final class LineWriter implements TableWriter {
    private final ByteTarget target;
    private final Supplier<BatchPrinter> printers;
    private final boolean gzip;

    LineWriter(ByteTarget target, byte[] head, Supplier<BatchPrinter> printers, FileFormat.Compression compression) {
        this.target = target;
        this.printers = printers;
        gzip = compression == FileFormat.Compression.GZIP;
        ByteRun text = new ByteRun();
        text.write(head);
        put(gzip ? compress(text, new ByteRun()) : text);
    }

    public static LineWriter csv(
            Schema schema, ByteTarget target, CsvOptions options, FileFormat.Compression compression) {
        return new LineWriter(
                target, RowPrinter.csvHead(schema, options), () -> RowPrinter.csv(schema, options), compression);
    }

    public static LineWriter json(Schema schema, ByteTarget target, FileFormat.Compression compression) {
        return new LineWriter(target, new byte[0], () -> RowPrinter.json(schema), compression);
    }

    private void put(ByteRun bytes) {
        try {
            target.asStream().write(bytes.bytes(), 0, bytes.length());
        } catch (IOException e) {
            throw CobtabException.writing(target.name(), e);
        }
    }

    /** Gzip members that follow each other are one valid file, which is what lets threads compress side by side. */
    private static ByteRun compress(ByteRun text, ByteRun packed) {
        packed.setLength(0);
        try (GZIPOutputStream out = new GZIPOutputStream(packed, 1 << 14) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            out.write(text.bytes(), 0, text.length());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return packed;
    }

    @Override
    public Lane newLane() {
        return new LineLane();
    }

    /** In place of {@link #prepare}, a caller may print the lines itself, between {@link #start} and {@link #prepared}. */
    public final class LineLane implements Lane {
        private final BatchPrinter printer = printers.get();
        private final ByteRun text = new ByteRun();
        private final ByteRun packed = new ByteRun();
        private ByteRun ready = text;
        private long position;

        /** How rows are printed, or null if they are not simply one to a line. */
        public @Nullable RowPrinter format() {
            return printer instanceof RowPrinter rows ? rows : null;
        }

        public ByteRun start() {
            text.setLength(0);
            return text;
        }

        public void prepared() {
            ready = gzip && text.length() > 0 ? compress(text, packed) : text;
        }

        @Override
        public void prepare(Batch batch) {
            printer.print(batch, start());
            prepared();
        }

        @Override
        public void claim() {
            try {
                position = target.claim(ready.bytes(), 0, ready.length());
            } catch (IOException e) {
                throw CobtabException.writing(target.name(), e);
            }
        }

        @Override
        public void complete() {
            try {
                target.write(ready.bytes(), 0, ready.length(), position);
            } catch (IOException e) {
                throw CobtabException.writing(target.name(), e);
            }
        }
    }

    @Override
    public void finish() {
        try {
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
