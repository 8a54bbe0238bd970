package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.format.FileFormat;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;

/** The tuned CSV writer against commons-csv. */
class CsvWriterTest {
    @Property(tries = 150, seed = "1")
    void commonsCsvReadsBackEveryValue(@ForAll long seed, @ForAll boolean semicolons) throws IOException {
        Random random = new Random(seed);
        List<Column> columns = new ArrayList<>();
        for (int i = 0, width = 2 + random.nextInt(6); i < width; i++) {
            columns.add(new Column("c,\"" + i, randomType(random)));
        }
        Schema schema = Schema.keyless("t", columns);
        Batch batch = new Batch(schema);
        List<List<String>> expected = new ArrayList<>(List.of(schema.columnNames()));
        for (int rows = random.nextInt(1200); batch.rows() < rows; ) {
            int row = batch.addRow();
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                Object value =
                        random.nextInt(20) == 0 ? null : value(columns.get(i).type(), random);
                batch.column(i).set(row, value);
                cells.add(value instanceof BigDecimal number ? number.toPlainString() : (String) value);
            }
            expected.add(cells);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        char delimiter = semicolons ? ';' : ',';
        TableWriter.Lane lane = LineWriter.csv(
                        schema,
                        ByteTarget.stream(out, "t"),
                        new CsvOptions(delimiter, "", CsvOptions.Header.PRESENT, CsvOptions.Style.RFC4180),
                        FileFormat.Compression.NONE)
                .newLane();
        lane.prepare(batch);
        lane.claim();
        lane.complete();
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .get();
        assertThat(CSVParser.parse(out.toString(UTF_8), format).stream()
                        .map(CSVRecord::toList)
                        .toList())
                .isEqualTo(expected);
    }

    private static ColumnType randomType(Random random) {
        int precision = 1 + random.nextInt(38);
        if (random.nextInt(3) == 0) {
            return ColumnType.TEXT;
        }
        if (random.nextInt(5) == 0) {
            return ColumnType.NUMBER;
        }
        return ColumnType.decimal(precision, random.nextInt(Math.min(precision, 9) + 1));
    }

    private static Object value(ColumnType type, Random random) {
        if (type.kind() == ColumnType.Kind.TEXT) {
            String rare = ",;\"\n\r\t\\é日";
            return random.ints(random.nextInt(30), 0, 120)
                    .mapToObj(i -> String.valueOf(i < rare.length() ? rare.charAt(i) : (char) ('a' + i % 26)))
                    .collect(joining());
        }
        BigInteger size = new BigInteger(140, random)
                .mod(BigInteger.TEN.pow(1 + random.nextInt(type.hasFixedScale() ? type.size() : 40)));
        return new BigDecimal(
                random.nextInt(3) == 0 ? size.negate() : size,
                type.hasFixedScale() ? type.scale() : random.nextInt(40));
    }
}
