package dev.cobtab.command.inspect;

import dev.cobtab.inspection.Inspection;
import dev.cobtab.inspection.Inspector;
import dev.cobtab.io.DataFile;
import dev.cobtab.option.Option;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.probe.FileSamples;
import dev.cobtab.spec.SourceSpec;

/** Says what a file is, whether a copybook fits it, and how to convert it. */
public final class Inspect {
    public static final Option<String> DATA =
            Option.text("data", "DATA", "The data file. - is standard input, and a name that ends in .gz is unpacked.");
    public static final Option<String> JOB = Option.text("job", "FILE", "Save the conversion as a job file.");

    private Inspect() {}

    public static Inspection run(Settings settings) {
        String data = settings.require(DATA);
        SourceSpec spec = SourceOptions.parse(settings);
        return new Inspector(
                        spec, new FileSamples(DataFile.of(data), spec.framing().skipStart()))
                .inspect();
    }
}
