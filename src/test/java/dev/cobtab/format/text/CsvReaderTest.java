package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TypedAs;
import dev.cobtab.table.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The byte-level reader against commons-csv and the JDK's decoder, on regular and on damaged files. */
class CsvReaderTest {
    private static final List<String> TYPES = List.of(
            "text",
            "text(3)",
            "decimal(5,2)",
            "decimal(2,2)",
            "decimal(18,0)",
            "decimal(17,8)",
            "decimal(30,9)",
            "decimal",
            "date");
    private static final List<String> ODD = List.of(
            "\"", "\"\"", ",", ";", "\n", "\r", "\r\n", " ", "\t", "-", ".", "0", "+", "'", "é", "\u3000", "NULL", "\0",
            "§", ":", "/");

    @Test
    void piecesReadAsCommonsCsvReadsTheWholeFile() throws IOException {
        int readAsBytes = 0;
        for (int seed = 0; seed < Integer.getInteger("seeds", 40) * 100; seed++) {
            Random random = new Random(seed);
            List<TypedAs> types = random.ints(1 + random.nextInt(4), 0, TYPES.size())
                    .mapToObj(i -> TypedAs.parse(TYPES.get(i)))
                    .toList();
            Schema schema = Schema.keyless(
                    "t",
                    IntStream.range(0, types.size())
                            .mapToObj(i -> new Column("c" + i, types.get(i).type()))
                            .toList());
            CsvOptions options = new CsvOptions(
                    ",,,;\t §-".charAt(random.nextInt(8)),
                    List.of("", "", "", "NULL", "0").get(random.nextInt(5)),
                    CsvOptions.Header.ABSENT,
                    random.nextInt(4) == 0 ? CsvOptions.Style.EXCEL : CsvOptions.Style.RFC4180);
            boolean exact = random.nextBoolean() || !options.nullText().isEmpty();
            CsvShape shape = new CsvShape(
                    options, schema.columnNames(), types.size() + (exact ? 0 : random.nextInt(2)), 0, exact);
            NumberStyle style = NumberStyle.values()[random.nextInt(6) % 3 * random.nextInt(2)];
            boolean asWritten = exact && random.nextBoolean();
            CsvRows rows = new CsvRows(schema, shape, types, style, random.nextBoolean(), asWritten);
            String text = file(types, shape, style, random);

            List<String> expected = new ArrayList<>();
            rows.parseText("f", text);
            describe(rows, 0, 0, expected);

            List<String> found = new ArrayList<>();
            CsvCutter cutter =
                    new CsvCutter("f", new ByteArrayInputStream(text.getBytes(UTF_8)), shape, 4 + random.nextInt(600));
            CsvColumns columns = new CsvColumns(shape, new CsvValues(types, style, options, asWritten));
            CsvPiece piece = new CsvPiece();
            long records = 0;
            long lines = 0;
            for (cutter.next(piece); piece.length() > 0; cutter.next(piece)) {
                readAsBytes += columns.read("f", piece, new Batch(schema)) < 0 ? 0 : 1;
                rows.parse("f", piece);
                describe(rows, records, lines, found);
                records += rows.records();
                lines += rows.lines();
                if (rows.malformed() != null) {
                    break;
                }
            }
            assertThat(found).as("seed %d: %s", seed, text).containsExactlyInAnyOrderElementsOf(expected);
        }
        assertThat(readAsBytes).isGreaterThan(Integer.getInteger("seeds", 40) * 50);
    }

    private static void describe(CsvRows rows, long records, long lines, List<String> out) {
        Batch batch = rows.batch();
        for (int row = 0; row < batch.rows(); row++) {
            StringBuilder text = new StringBuilder((records + batch.number(row)) + "@" + (lines + batch.line(row)));
            for (int column = 0; column < batch.width(); column++) {
                text.append(
                        batch.column(column).isNull(row)
                                ? " null"
                                : " <" + batch.column(column).text(row) + ">");
            }
            out.add(text.toString());
        }
        rows.bad().forEach(bad -> out.add((records + bad.number()) + "@" + (lines + bad.line()) + " " + bad.reason()));
        if (rows.malformed() != null) {
            out.add((lines + rows.malformed().line()) + " " + rows.malformed().reason());
        }
    }

    private static String file(List<TypedAs> types, CsvShape shape, NumberStyle style, Random random) {
        String delimiter = String.valueOf(shape.options().delimiter());
        String lineEnd = List.of("\n", "\n", "\r\n", "\r").get(random.nextInt(4));
        StringBuilder text = new StringBuilder();
        for (int row = random.nextInt(40); row >= 0; row--) {
            StringJoiner line = new StringJoiner(delimiter);
            for (TypedAs type : types) {
                String value = value(type.type(), style, random);
                boolean quoted =
                        random.nextInt(12) == 0 || value.contains(delimiter) || value.matches("(?s)\".*|.*[\r\n].*");
                String cell = quoted ? '"' + value.replace("\"", "\"\"") + '"' : value;
                line.add(random.nextInt(15) == 0 ? shape.options().nullText() : cell);
            }
            text.append(line).append(delimiter.repeat(shape.cells() - types.size()));
            text.append(row > 0 || random.nextBoolean() ? lineEnd : "");
        }
        for (int damage = random.nextInt(5) - 2; damage > 0; damage--) {
            text.insert(random.nextInt(text.length() + 1), ODD.get(random.nextInt(ODD.size())));
        }
        return text.toString();
    }

    private static String value(ColumnType type, NumberStyle style, Random random) {
        if (type.kind() == ColumnType.Kind.DATE) {
            return LocalDate.ofEpochDay(random.nextInt(40_000)).toString();
        }
        if (type.kind() == ColumnType.Kind.TEXT) {
            int length = random.nextInt(type.size() > 0 ? 2 : 70);
            return random.ints(length, 0, 10 * ODD.size())
                    .mapToObj(i -> i < ODD.size() ? ODD.get(i) : "x")
                    .collect(Collectors.joining());
        }
        int digits = 1 + random.nextInt(Math.max(2, type.size()) + random.nextInt(60) / 59);
        BigInteger size = new BigInteger(130, random).mod(BigInteger.TEN.pow(digits));
        String number =
                new BigDecimal(random.nextBoolean() ? size : size.negate(), Math.max(0, type.scale())).toPlainString();
        return style == NumberStyle.DECIMAL_COMMA ? number.replace('.', ',') : number;
    }

    @Test
    void bytesAreWellFormedJustWhenTheJdkDecodesThem() {
        Random random = new Random(1);
        int[] edges = {
            0x41, 0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5
        };
        for (int attempt = 0; attempt < 300_000; attempt++) {
            byte[] bytes = new byte[32];
            int from = random.nextInt(10);
            for (int i = from; i < bytes.length; i++) {
                bytes[i] = (byte) edges[random.nextInt(edges.length)];
            }
            int length = from + random.nextInt(5);
            String text = new String(bytes, 0, length, UTF_8);
            boolean wellFormed = Arrays.equals(text.getBytes(UTF_8), Arrays.copyOf(bytes, length));
            assertThat(Utf8.isWellFormed(bytes, 0, length)).isEqualTo(wellFormed);
            if (wellFormed) {
                assertThat(Utf8.characters(bytes, 0, length)).isEqualTo(text.codePointCount(0, text.length()));
            }
        }
    }
}
