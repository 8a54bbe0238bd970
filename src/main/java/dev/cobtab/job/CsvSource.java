package dev.cobtab.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.text.CsvCutter;
import dev.cobtab.format.text.CsvRows;
import dev.cobtab.format.text.CsvShape;
import dev.cobtab.io.DataFile;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.record.RecordReader;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TypedAs;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** A CSV file as one table. Its types come from a manifest beside it and from --type; other columns are text. */
final class CsvSource implements Source {
    private final DataFile file;
    private final Charset charset;
    private final NumberStyle style;
    private final OnError onError;
    private final CsvShape shape;
    private final List<TypedAs> types = new ArrayList<>();
    private final Schema schema;
    private final CRC32C checksum = new CRC32C();
    private @Nullable BoundedInputStream stream;
    private @Nullable CsvCutter cutter;
    private long records;
    private long lines;

    /** @param known the types of those columns that are known to have one */
    CsvSource(String name, DataFile file, Settings settings, @Nullable CsvShape written, List<Column> known) {
        this.file = file;
        charset = settings.get(ReshapeOptions.ENCODING, UTF_8);
        style = ReshapeOptions.numberStyle(settings);
        onError = RunOptions.onError(settings);
        byte[] sample = file.sample();
        shape = written != null && written.heads(sample)
                ? written
                : CsvShape.detect(
                        file.name(),
                        start(sample),
                        settings.get(ReshapeOptions.INPUT_DELIMITER),
                        settings.get(ReshapeOptions.HEADER_LINE, 0L));
        lines = shape.leadingLines();
        Schema typed = Schema.keyless(name, known);
        for (String column : shape.names()) {
            TypedAs given = StepSpecs.typeOf(settings, column);
            types.add(
                    given != null
                            ? given
                            : new TypedAs(
                                    typed.indexOf(column) < 0
                                            ? ColumnType.TEXT
                                            : known.get(typed.indexOf(column)).type(),
                                    null));
        }
        schema = CsvRows.schema(name, shape, types);
        for (PlacedText given : settings.expressions(ReshapeOptions.TYPE)) {
            PlacedText column = StepSpecs.pair(ReshapeOptions.TYPE, given).name();
            if (!StepSpecs.derivedNames(settings).contains(Schema.fold(column.text()))) {
                schema.require(column.text(), column.place());
            }
        }
    }

    static CsvSource of(String name, Settings settings) {
        String given = settings.require(ReshapeOptions.CSV);
        Path path = Path.of(given).toAbsolutePath();
        Manifest manifest = given.equals("-") ? null : ManifestFile.readIfOurs(path.resolveSibling(""));
        for (Manifest.Table table : manifest == null ? List.<Manifest.Table>of() : manifest.tables()) {
            if (path.endsWith(table.file())) {
                return new CsvSource(
                        name,
                        DataFile.of(given),
                        settings,
                        shapeOf(requireNonNull(manifest), table),
                        table.schema().columns());
            }
        }
        return new CsvSource(name, DataFile.of(given), settings, null, List.of());
    }

    static CsvShape shapeOf(Manifest manifest, Manifest.Table table) {
        return CsvShape.written(
                RunOptions.files(manifest.settings(RunOptions.OF_CSV)).csv(),
                table.schema().columnNames());
    }

    /** The name of a file's table. */
    static String tableName(String file) {
        return file.equals("-")
                ? "input"
                : String.valueOf(Path.of(file).getFileName()).replaceFirst("(?i)(?<=.)(\\.[^.]*)?(\\.gz)?$", "");
    }

    private String start(byte[] sample) {
        String text = new String(sample, charset);
        if (text.indexOf('\0') >= 0 && text.indexOf('\0') < 200) {
            throw wrongCharset();
        }
        return text;
    }

    private CobtabException wrongCharset() {
        return Diagnostic.of(file.name() + " is not text in " + charset.name())
                .help("pass its charset with --encoding, such as windows-1252 or utf-16")
                .inputFault();
    }

    /** What the user should know about how the file was read. */
    List<String> notes() {
        return shape.exact() || shape.leadingLines() <= 1
                ? List.of()
                : List.of(file.name() + ": the header is on line " + shape.leadingLines());
    }

    @Override
    public List<Schema> tables() {
        return List.of(schema);
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public long bytesRead() {
        return stream == null ? 0 : stream.getCount();
    }

    @Override
    public List<Manifest.Input> inputs() {
        return List.of(Manifest.Input.of(
                file, new RecordReader.Summary(file.name(), bytesRead(), checksum.getValue(), records, "", ""), false));
    }

    private String nextPiece() {
        try {
            if (cutter == null) {
                stream = BoundedInputStream.builder()
                        .setInputStream(new BufferedInputStream(new CheckedInputStream(file.open(), checksum), 1 << 17))
                        .get();
                cutter = new CsvCutter(file.name(), new InputStreamReader(stream, charset.newDecoder()), shape);
            }
            return cutter.next();
        } catch (CharacterCodingException malformed) {
            throw wrongCharset();
        } catch (IOException e) {
            throw CobtabException.reading(file.name(), e);
        }
    }

    @Override
    public CsvLane newLane() {
        return new CsvLane();
    }

    final class CsvLane implements Lane {
        private final CsvRows rows = new CsvRows(shape, types, style, onError == OnError.NULL);
        private String piece = "";
        private Batch batch = new Batch(schema);
        private long recordsBefore;
        private long linesBefore;

        @Override
        public boolean take() {
            piece = nextPiece();
            return !piece.isEmpty();
        }

        @Override
        public Intake decode(InOrder order) {
            return parse().place(order);
        }

        CsvLane parse() {
            batch = rows.parse(file.name(), piece);
            return this;
        }

        /** Numbers the parsed rows and their lines from the start of the file. */
        Intake place(InOrder order) {
            order.run(() -> {
                recordsBefore = records;
                linesBefore = lines;
                records += rows.records();
                lines += rows.lines();
            });
            CsvRows.Malformed malformed = rows.malformed();
            if (malformed != null) {
                throw Diagnostic.of("this is not valid CSV: " + malformed.reason())
                        .at(file.name() + ", line " + Words.number(linesBefore + malformed.line()))
                        .help("inside a quoted cell, write a quote twice")
                        .inputFault();
            }
            for (int row = 0; row < batch.rows(); row++) {
                batch.setOrigin(row, file.name(), recordsBefore + batch.number(row), linesBefore + batch.line(row));
            }
            Map<Integer, BadRecord> bad = new LinkedHashMap<>();
            rows.bad()
                    .forEach(row -> bad.computeIfAbsent(
                                    row.number(),
                                    number -> new BadRecord(number - 1, !row.kept(), new ArrayList<>(), new byte[0], 0))
                            .faults()
                            .add(fault(row)));
            return new Intake(rows.records(), 0, List.copyOf(bad.values()));
        }

        private Fault fault(CsvRows.BadRow row) {
            long line = linesBefore + row.line();
            Diagnostic diagnostic = Diagnostic.of(row.reason())
                    .at(file.name() + ", line " + Words.number(line))
                    .note("the row is " + Words.quote(row.text()))
                    .help(
                            row.column().isEmpty()
                                    ? "put a cell that holds the delimiter in quotes; if the delimiter was misjudged, pass --input-delimiter"
                                    : "correct the value, or the column's --type");
            return new Fault(
                    recordsBefore + row.number(),
                    file.name(),
                    -1,
                    line,
                    row.column(),
                    row.text(),
                    row.reason(),
                    diagnostic);
        }

        @Override
        public Batch table(int index) {
            return batch;
        }
    }

    @Override
    public void close() {
        Quietly.close(stream);
    }
}
