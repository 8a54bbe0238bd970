package dev.cobtab.job;

import dev.cobtab.codec.CodePage;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.mapping.decode.ParentLinks;
import dev.cobtab.mapping.encode.RecordEncoder;
import dev.cobtab.mapping.encode.TableWindow;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.record.Chunk;
import dev.cobtab.record.Framing;
import dev.cobtab.record.Mark;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.record.RecordWriter;
import dev.cobtab.table.InOrder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns tables back into a data file. */
public final class Encode {
    public static final Option<String> TABLES = StoredOutput.TABLES;

    /** @param missing the source's rejected and skipped records that are not in the file */
    public record Result(long records, long missing, String format) {}

    private final StoredOutput output;
    private final TableModel model;
    private final Framing framing;
    private final Fillers fillers;
    private final UnaryOperator<byte @Nullable []> translation;

    /** Whether the file is framed and coded as the source was, so that the source's framing bytes apply. */
    private final boolean likeSource;

    private Encode(Settings given, Listener listener) {
        output = new StoredOutput(given);
        SourcePlan reading = output.reading();
        reading.requireSettled();
        model = reading.model();
        framing = RecordFile.framing(reading);
        model.requireSuits(framing.format());
        if (model.firstOfShape() > 0) {
            throw Diagnostic.of("encode needs master and detail tables")
                    .help("convert with --shape tables or nested")
                    .inputFault();
        }
        if (output.manifest == null) {
            fillers = Fillers.declared(model);
            translation = UnaryOperator.identity();
            likeSource = false;
            return;
        }
        SourcePlan source = new StoredOutput(new Settings().add(TABLES, output.folder.toString())).reading();
        CodePage from = source.model().rules().page();
        boolean sameLayout = places(source.model()).equals(places(model));
        boolean samePage = from.charset().equals(model.rules().page().charset());
        translation = !sameLayout
                ? bytes -> null
                : samePage
                        ? UnaryOperator.identity()
                        : bytes -> from.translate(bytes, model.rules().page());
        Framing before = source.givenFraming();
        likeSource = sameLayout
                && samePage
                && (before.format().isBlocked()
                        ? before.as(framing.format()).equals(framing)
                                && framing.format().isBlocked()
                                && !given.has(ReadOptions.RECFM)
                        : before.equals(framing));
        fillers = !sameLayout
                ? Fillers.declared(model)
                : Fillers.stored(model, output.copybook().fillers(), translation);
        if (!sameLayout && output.manifest.unmappedRows() > 0) {
            listener.note("the layout is not the source's, so the bytes in " + UnmappedLog.FILE + " are left out");
        }
    }

    private static List<String> places(TableModel model) {
        return model.layout().root().tree().stream()
                .map(item -> model.rules().recordOffset() + item.offset() + "+" + item.size())
                .toList();
    }

    public static List<Command.Group> groups() {
        return List.of(
                new Command.Group(
                        "Main options",
                        List.of(RecordOptions.OUTPUT, ReadOptions.COPYBOOK, RunOptions.OVERWRITE, RunOptions.THREADS)),
                Command.FILE,
                Command.MODEL,
                Command.COPYBOOK,
                new Command.Group(
                        "Database",
                        Command.join(List.of(RunOptions.REPORT, RunOptions.SQL_DIALECT), DatabaseOptions.OF_LOGIN)));
    }

    public static Result run(Settings given, Console console) {
        boolean toStream = given.require(RecordOptions.OUTPUT).equals("-");
        Encode encode = new Encode(given, console.listener());
        try (StoredTables tables = new StoredTables(encode.output, encode.model.schemas())) {
            return tables.withRows(
                    rows -> {
                        Pass pass = encode.new Pass(rows);
                        RecordFile.write(given, console, pass::writeTo);
                        return pass.result();
                    },
                    !toStream);
        }
    }

    private final class Pass {
        private final List<KeyedRows> rows;
        private final ParentLinks parentLinks = new ParentLinks(model, Map.of());
        private final List<RecordEncoder> encoders = new ArrayList<>();
        private long windows;
        private long records;

        Pass(List<KeyedRows> rows) {
            this.rows = rows;
        }

        Result result() {
            Manifest.Records source =
                    output.manifest == null ? new Manifest.Records(0, 0, 0, 0, 0, 0) : output.manifest.records();
            boolean keptWhole = output.settings.get(RunOptions.KEEP_BYTES) == RunOptions.KeepBytes.EXACT;
            String format = (likeSource && output.copybook().recfm().equals("VB")
                            ? framing.as(RecordFormat.VB)
                            : framing)
                    .describe();
            return new Result(
                    records,
                    keptWhole
                            ? encoders.stream()
                                    .mapToLong(RecordEncoder::leftOut)
                                    .sum()
                            : source.rejected() + source.skipped(),
                    format);
        }

        void writeTo(OutputStream out) throws IOException {
            List<Manifest.Input> inputs = likeSource && output.manifest != null
                    ? output.manifest.inputs().stream()
                            .filter(input -> input.size() > 0)
                            .toList()
                    : List.of();
            RecordWriter writer = new RecordWriter(out, framing);
            writer.head(
                    inputs.isEmpty() && likeSource
                            ? new byte[0]
                            : ends(inputs.isEmpty() ? "" : inputs.get(0).head(), (int) framing.skipStart()));
            Workers.run(Stream.generate(() -> worker(writer))
                    .limit(Run.threads(output.settings))
                    .toList());
            writer.finish(
                    inputs.isEmpty() && likeSource
                            ? new byte[0]
                            : ends(
                                    inputs.isEmpty()
                                            ? ""
                                            : inputs.get(inputs.size() - 1).tail(),
                                    framing.skipEnd()));
        }

        private static byte[] ends(String kept, int skipped) {
            return kept.isEmpty() ? new byte[skipped] : HexFormat.of().parseHex(kept);
        }

        private Workers.Worker worker(RecordWriter writer) {
            TableWindow window = new TableWindow(model.schemas());
            RecordEncoder encoder = new RecordEncoder(model, fillers, framing, translation);
            encoders.add(encoder);
            return new Workers.Worker() {
                private long earlier;

                @Override
                public boolean take() {
                    earlier = windows++;
                    long bound = KeyedRows.nearestHorizon(rows, model.recordsPerWindow());
                    KeyedRows.fill(rows, bound, window);
                    return bound < Long.MAX_VALUE;
                }

                @Override
                public void process(InOrder order, boolean last) {
                    Chunk chunk = encoder.encode(window, earlier);
                    Runnable parents = encoder.check(parentLinks);
                    order.run(() -> {
                        parents.run();
                        for (int record = 0; record < chunk.count(); record++) {
                            write(writer, chunk, record, likeSource ? encoder.marks(record) : List.of());
                        }
                        records += chunk.count();
                    });
                }
            };
        }

        private void write(RecordWriter writer, Chunk chunk, int record, List<Mark> marks) {
            try {
                writer.write(
                        chunk.data(), chunk.starts()[record], chunk.ends()[record] - chunk.starts()[record], marks);
            } catch (BadValue unframed) {
                throw Diagnostic.of(unframed.reason())
                        .at("key " + chunk.key(record))
                        .help("correct its rows, or choose another --recfm or --lrecl")
                        .inputFault();
            } catch (IOException e) {
                throw CobtabException.writing(output.settings.require(RecordOptions.OUTPUT), e);
            }
        }
    }
}
