package dev.cobtab.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.format.jdbc.SqlSchema;
import dev.cobtab.io.StagedFolder;
import dev.cobtab.pipeline.Destination;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.spec.TargetSpec;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;

/** A file for each table, and {@code schema.sql}, in a folder that appears whole or not at all. */
final class FolderDestination implements Destination {
    static final String SCHEMA = "schema.sql";

    private final StagedFolder folder;
    private final TargetSpec.InFiles spec;
    private final List<Schema> tables = new ArrayList<>();
    private final List<TableWriter> writers = new ArrayList<>();

    FolderDestination(StagedFolder folder, TargetSpec.InFiles spec) {
        this.folder = folder;
        this.spec = spec;
    }

    @Override
    public List<TableWriter> open(List<Schema> more) {
        for (Schema table : more) {
            if (LogFolder.isNameOfLog(table.name())) {
                throw Diagnostic.of("a table cannot be named " + table.name() + ", which is the name of a log")
                        .help("give it another name")
                        .inputFault();
            }
        }
        tables.addAll(more);
        List<TableWriter> opened = spec.options().writers(more, folder::newTarget);
        writers.addAll(opened);
        return opened;
    }

    @Override
    public String fileOf(Schema table) {
        // By name, because the first call of a record's own equals is slow enough to show in a small run.
        return spec.options()
                .fileNames(tables)
                .get(tables.stream().map(Schema::name).toList().indexOf(table.name()));
    }

    @Override
    public void prepare() {
        folder.write(SCHEMA, SqlSchema.script(tables, spec.sql()).getBytes(UTF_8));
    }

    @Override
    public void commit() {
        folder.publish();
    }

    @Override
    public void close() {
        writers.forEach(writer -> Quietly.close(writer::close));
        folder.close();
    }
}
