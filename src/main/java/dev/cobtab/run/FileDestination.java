package dev.cobtab.run;

import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.io.StagedFile;
import dev.cobtab.pipeline.Destination;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.spec.FileOptions;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;

/** One table in one file, which appears whole or not at all. */
final class FileDestination implements Destination {
    private final StagedFile file;
    private final FileOptions options;
    private final List<TableWriter> writers = new ArrayList<>();

    FileDestination(StagedFile file, FileOptions options) {
        this.file = file;
        this.options = options;
    }

    @Override
    public List<TableWriter> open(List<Schema> tables) {
        List<TableWriter> opened = options.writers(tables, name -> file.newTarget());
        writers.addAll(opened);
        return opened;
    }

    @Override
    public void commit() {
        file.publish();
    }

    @Override
    public void close() {
        writers.forEach(writer -> Quietly.close(writer::close));
        file.close();
    }
}
