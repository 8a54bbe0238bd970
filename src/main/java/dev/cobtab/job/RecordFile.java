package dev.cobtab.job;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** A data file that appears whole or not at all; or standard output, for "-". A name that ends in .gz is compressed. */
final class RecordFile {
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private RecordFile() {}

    static void write(Settings settings, Console console, Content content) {
        String name = settings.require(RecordOptions.OUTPUT);
        try {
            if (name.equals("-")) {
                OutputStream out = Output.heldBack(console.standardOutput());
                content.writeTo(out);
                out.flush();
                return;
            }
            try (Staging staging = Output.stageFile(Path.of(name), settings.is(RunOptions.OVERWRITE))) {
                try (OutputStream file = StagedFolder.durableStream(staging.path());
                        OutputStream out = name.endsWith(".gz")
                                ? new BufferedOutputStream(new GZIPOutputStream(file, 1 << 16))
                                : file) {
                    content.writeTo(out);
                }
                staging.publish();
            }
        } catch (IOException e) {
            throw CobtabException.writing(name.equals("-") ? "standard output" : name, e);
        }
    }

    /** The framing of a new file. Where the options leave it open, records whose length varies get descriptor words. */
    static Framing framing(SourcePlan reading) {
        Framing framing = reading.givenFraming();
        if (framing.format() != RecordFormat.AUTO) {
            return framing;
        }
        boolean varies = reading.model().layout().root().tree().stream().anyMatch(item -> item.dependingOn() != null);
        return framing.as(varies && !reading.settings().has(ReadOptions.LRECL) ? RecordFormat.V : RecordFormat.F);
    }
}
