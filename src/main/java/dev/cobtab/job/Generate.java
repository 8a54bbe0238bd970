package dev.cobtab.job;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.encode.RecordGenerator;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordWriter;
import java.util.List;

/** Writes seeded test data for a copybook. */
public final class Generate {
    private Generate() {}

    public static List<Command.Group> groups() {
        return List.of(
                new Command.Group(
                        "Main options",
                        List.of(
                                ReadOptions.COPYBOOK,
                                RecordOptions.COUNT,
                                RecordOptions.OUTPUT,
                                RecordOptions.SEED,
                                RunOptions.OVERWRITE)),
                Command.MODEL,
                Command.FILE,
                Command.COPYBOOK);
    }

    public static void run(Settings settings, Console console) {
        long count = settings.require(RecordOptions.COUNT);
        SourcePlan reading = SourcePlan.of(settings);
        Framing framing = RecordFile.framing(reading);
        reading.model().requireSuits(framing.format());
        RecordGenerator generator = new RecordGenerator(
                reading.model(),
                settings.get(RecordOptions.SEED, 1L),
                !framing.format().hasTrueLengths());
        RecordFile.write(settings, console, out -> {
            RecordWriter writer = new RecordWriter(out, framing);
            writer.head(new byte[(int) framing.skipStart()]);
            try {
                generator.write(count, writer);
            } catch (BadValue unframed) {
                throw Diagnostic.of(unframed.reason())
                        .help("choose another --recfm or --lrecl")
                        .inputFault();
            }
            writer.finish(new byte[framing.skipEnd()]);
        });
        console.listener().note(Words.count(count, "record") + " written as " + framing.describe());
    }
}
