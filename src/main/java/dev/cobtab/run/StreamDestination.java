package dev.cobtab.run;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.io.StagedFile;
import dev.cobtab.pipeline.Destination;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.spec.FileOptions;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** One table on standard output, or on a stream of the caller's. */
final class StreamDestination implements Destination {
    static final String NAME = "standard output";

    private final OutputStream stream;
    private final FileOptions options;
    private final List<TableWriter> writers = new ArrayList<>();

    StreamDestination(OutputStream stream, FileOptions options) {
        this.stream = StagedFile.heldBack(stream);
        this.options = options;
    }

    @Override
    public List<TableWriter> open(List<Schema> tables) {
        List<TableWriter> opened = options.writers(tables, name -> ByteTarget.stream(stream, NAME));
        writers.addAll(opened);
        return opened;
    }

    @Override
    public void commit() {
        try {
            stream.flush();
        } catch (IOException e) {
            throw CobtabException.writing(NAME, e);
        }
    }

    @Override
    public void close() {
        writers.forEach(writer -> Quietly.close(writer::close));
    }
}
