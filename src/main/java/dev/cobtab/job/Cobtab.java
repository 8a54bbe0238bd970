package dev.cobtab.job;

import dev.cobtab.command.compare.Compare;
import dev.cobtab.command.convert.Convert;
import dev.cobtab.command.encode.Encode;
import dev.cobtab.command.migrate.Migrate;
import dev.cobtab.command.migrate.VerifyMigration;
import dev.cobtab.command.survey.Survey;
import dev.cobtab.command.verify.Verify;
import dev.cobtab.copybook.Layout;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.io.Claims;
import dev.cobtab.io.DataFile;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RecordOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.read.RecordBatches;
import dev.cobtab.run.Console;
import dev.cobtab.signoff.SignOff;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Schema;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The way in for Java programs: name a copybook, add options and data, then read rows or convert. It prints nothing and
 * never exits; every fault is a {@link CobtabException}. One thread uses a builder, and may run it more than once.
 */
public final class Cobtab {
    private final Settings settings;
    private final List<DataFile> streams = new ArrayList<>();
    private Listener listener = Listener.SILENT;
    private @Nullable Consumer<Fault> faults;

    private Cobtab(Settings settings) {
        this.settings = settings;
    }

    /** Several copybooks act as one with several 01s. */
    public static Cobtab copybook(Path first, Path... more) {
        Cobtab builder = new Cobtab(new Settings().add(ReadOptions.COPYBOOK, first.toString()));
        Stream.of(more).forEach(book -> builder.settings.add(ReadOptions.COPYBOOK, book.toString()));
        return builder;
    }

    /** Proves an output folder, or the database of a report folder, against its source. */
    public static Command<Verification> verify(Path output) {
        return verify(output.toString());
    }

    /** @param url a jdbc: URL, which needs the option "report" */
    public static Command<Verification> verify(String url) {
        return new Command<>(
                "verify",
                Verify.groups(),
                new Settings().add(Verify.TABLES, url),
                (given, console) -> Verification.of(Verify.run(given, console.observer())));
    }

    /** Turns the tables of a folder, or of the database of a report folder, into a data file. */
    public static Command<Encoding> encode(Path tables, Path data) {
        return encode(tables.toString(), data);
    }

    /** @param url a jdbc: URL, which needs the option "report", or a copybook */
    public static Command<Encoding> encode(String url, Path data) {
        return new Command<>(
                "encode",
                Encode.groups(),
                new Settings().add(Encode.TABLES, url).add(RecordOptions.OUTPUT, nameOf(data)),
                (given, console) -> Encoding.of(Encode.run(given, console)));
    }

    /** Compares two data files, files of a table, or folders. */
    public static Command<Comparison> compare(Path old, Path fresh) {
        return compare(nameOf(old), nameOf(fresh));
    }

    /** The same, where either may be a jdbc: URL. */
    public static Command<Comparison> compare(String old, String fresh) {
        return new Command<>(
                Compare.NAME,
                Compare.groups(),
                new Settings().add(Compare.SIDES, old).add(Compare.SIDES, fresh),
                (given, console) -> Comparison.of(Compare.run(given, console), given.get(Compare.OUTPUT)));
    }

    /** Writes the migration file for a handover folder. */
    public static Command<Surveying> survey(Path folder, Path migration) {
        return new Command<>(
                "survey",
                Survey.GROUPS,
                new Settings().add(Survey.FOLDER, folder.toString()).add(RunOptions.OUTPUT, nameOf(migration)),
                (given, console) -> Surveying.of(Survey.run(given, console)));
    }

    /** Converts and verifies the files of a migration, or those that an earlier run has left. */
    public static Command<Migration> migrate(Path migration) {
        return new Command<>(
                "migrate",
                Migrate.GROUPS,
                new Settings().add(Migrate.MIGRATION, migration.toString()),
                (given, console) -> {
                    Migrate.Result result = Migrate.run(given, console.observer());
                    return Migration.of(result.signOff(), result.exitCode());
                });
    }

    /** Proves the output or report folder of a migration again. */
    public static Command<Migration> verifyMigration(Path folder) {
        return new Command<>(
                "verify", Verify.groups(), new Settings().add(Verify.TABLES, folder.toString()), (given, console) -> {
                    SignOff found = VerifyMigration.run(given, console.observer());
                    return Migration.of(found, found.exitCodeOfProof());
                });
    }

    /** A file named - is not a standard stream here. */
    private static String nameOf(Path file) {
        return file.toString().equals("-") ? "./-" : file.toString();
    }

    Settings readingOptions() {
        return settings.only(OptionGroup.join(List.of(ReadOptions.COPYBOOK), ReadOptions.ALL));
    }

    /** Sets any option of {@code convert} by its long name; a flag takes "true". One that can repeat is added to. */
    public Cobtab option(String name, String value) {
        Option<?> option = OptionGroup.named(name, Convert.GROUPS, RunManifest.CONVERT);
        settings.add(option, value).get(option);
        return this;
    }

    public Cobtab encoding(String codePage) {
        return option(ReadOptions.ENCODING.name(), codePage);
    }

    /** Picks an item of a REDEFINES set, or an 01, for the records that meet a condition. */
    public Cobtab when(String item, String condition) {
        return option(ReadOptions.WHEN.name(), item + ": " + condition);
    }

    /** Says what the copybook cannot, such as {@code field("OPENED", "date(YYYYMMDD)")}. */
    public Cobtab field(String name, String type) {
        return option(ReadOptions.FIELD.name(), name + "=" + type);
    }

    /** Adds a data file. Keys run on from one input to the next. */
    public Cobtab data(Path file) {
        if (streams.isEmpty()) {
            settings.add(ReadOptions.DATA, nameOf(file));
        } else {
            streams.add(DataFile.of(file.toString()));
        }
        return this;
    }

    /** Adds a stream, which the next run reads to its end and closes. Messages call it by the name given. */
    public Cobtab data(String name, InputStream stream) {
        streams.add(DataFile.of(name, stream));
        return this;
    }

    /** Hears a conversion's progress, notes and faults. */
    public Cobtab listener(Listener hearer) {
        listener = hearer;
        return this;
    }

    /** Lets {@link #rows} and {@link #batches} go on past bad records, and takes their faults. Without it, the first is thrown. */
    public Cobtab onFault(Consumer<Fault> handler) {
        faults = handler;
        return this;
    }

    private SourcePlan plan() {
        return SourcePlan.of(SourceOptions.parse(settings));
    }

    /** The copybook as a tree of items, with their offsets and sizes. */
    public Layout layout() {
        return plan().model().layout();
    }

    /** The tables that the copybook becomes. */
    public List<Schema> tables() {
        SourcePlan plan = plan();
        plan.requireSettled();
        return plan.tables();
    }

    /** All tables' rows in column vectors, with no object made for a value. Close it when done. */
    public TableBatches batches() {
        return batches(plan());
    }

    private TableBatches batches(SourcePlan plan) {
        for (Option<?> option : List.of(RunOptions.CHECK, RunOptions.KEYS, RunOptions.RETRY)) {
            if (settings.has(option)) {
                throw settings.refuse(option, "it is only for convert()");
            }
        }
        Consumer<Fault> handler = faults;
        return new TableBatches(
                plan,
                RecordBatches.of(
                        plan,
                        Convert.inputs(settings, takeStreams()),
                        RunOptions.firstKey(settings),
                        handler == null ? null : bad -> bad.faults().forEach(handler),
                        doubt -> listener.note("doubt: " + doubt)));
    }

    private List<DataFile> takeStreams() {
        streams.forEach(DataFile::claim);
        return List.copyOf(streams);
    }

    /** One table's rows in source order, read as they are asked for. Close the stream when done. */
    public Stream<Row> rows(String table) {
        SourcePlan plan = plan();
        int index = plan.tableIndex(table) - plan.model().firstOfShape();
        Schema schema = plan.tables().get(index);
        TableBatches batches = batches(plan);
        Iterator<Row> rows = new Iterator<>() {
            private Batch batch = new Batch(schema);
            private int row;

            @Override
            public boolean hasNext() {
                while (row == batch.rows()) {
                    if (!batches.next()) {
                        return false;
                    }
                    batch = batches.table(index);
                    row = 0;
                }
                return true;
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return Row.of(schema, batch, row++);
            }
        };
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false)
                .onClose(batches::close);
    }

    /** Writes the tables to a folder, which appears whole or not at all. */
    public Manifest convert(Path folder) {
        return convert(nameOf(folder), OutputStream.nullOutputStream());
    }

    /** Loads the tables into the database of a jdbc: URL, all or nothing. */
    public Manifest load(String url) {
        if (!DatabaseOptions.isUrl(url)) {
            throw Diagnostic.of("a database's URL starts with jdbc:")
                    .help("for a folder, call convert()")
                    .usageFault();
        }
        return convert(url, OutputStream.nullOutputStream());
    }

    /** Writes one table to a stream, which stays open; or all of them to the "output" option, if that is set. */
    public Manifest convert(OutputStream out) {
        return convert(settings.get(RunOptions.OUTPUT, "-"), out);
    }

    private Manifest convert(String output, OutputStream out) {
        Settings given = settings.copy().add(RunOptions.OUTPUT, output);
        return Manifest.of(
                Claims.during(() -> Convert.run(given, takeStreams(), new Console(out, new Hearing(listener)))));
    }
}
