package dev.cobtab.job;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.DataFile;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.record.RecordFormat;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The main job: data files through a copybook into tables. */
final class Convert {
    private Convert() {}

    /** @param streams inputs that are not named in the settings */
    static Manifest run(Settings given, List<DataFile> streams, Console console) {
        String retried = given.get(RunOptions.RETRY);
        Retry retry = retried == null ? null : new Retry(Path.of(retried), given);
        Settings settings = retry == null ? given : retry.settings();
        settings.require(RunOptions.OUTPUT);
        List<DataFile> files = inputs(settings, streams);
        SourcePlan reading = retry == null ? SourcePlan.of(settings) : retry.reading();

        RecordSource source = new RecordSource(reading, files, RunOptions.onError(settings));
        TableModel model = reading.model();
        List<Integer> toWrite = Run.chosen(settings, source.tables(), model.tablesOfShape());
        List<Path> inputs = Stream.of(ReadOptions.DATA, ReadOptions.COPYBOOK, RunOptions.RETRY)
                .flatMap(option -> settings.texts(option).stream())
                .map(Path::of)
                .toList();
        try (source;
                Run run = new Run("convert", settings, model.rules().environment(), inputs, console)) {
            run.listener.planned(model);
            if (reading.givenFraming().format() == RecordFormat.AUTO) {
                run.listener.note("record format: " + source.framing().describe());
            }
            if (run.output.logFolder() != null) {
                source.learnFillers();
            }
            run.output.requireRoomFor(run.output.placesOf(
                    toWrite.stream().map(source.tables()::get).toList()));
            Pipeline strand = new Pipeline(source);
            run.connect(
                    strand,
                    toWrite,
                    IntStream.range(0, model.normalTables()).boxed().toList());
            Checks.validate(
                    settings,
                    source.tables().subList(0, model.normalTables()),
                    model.rules().environment());
            long firstKey = retry != null
                    ? 1
                    : run.firstKey(toWrite.stream().map(source.tables()::get).toList());
            source.startAt(firstKey);
            if (retry != null) {
                source.retry(retry.keys());
            }
            run.describeCopybook(() -> source.describe(firstKey));
            Manifest manifest = run.complete(() -> {
                run.stream(strand);
                return source.nextKey();
            });
            if (source.valuesOfOtherReadings() > 0) {
                run.listener.note(Words.count(source.valuesOfOtherReadings(), "value")
                        + " left null, where the bytes belong to another item of a REDEFINES set");
            }
            return manifest;
        }
    }

    static List<DataFile> inputs(Settings settings, List<DataFile> streams) {
        if (streams.isEmpty()) {
            settings.require(ReadOptions.DATA);
        }
        return Stream.concat(dataFiles(settings).stream(), streams.stream()).toList();
    }

    static List<DataFile> dataFiles(Settings settings) {
        List<String> names = settings.texts(ReadOptions.DATA);
        if (Collections.frequency(names, "-") > 1) {
            throw settings.refuse(ReadOptions.DATA, "standard input can be read only once");
        }
        return names.stream().map(DataFile::of).toList();
    }
}
