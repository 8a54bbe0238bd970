package dev.cobtab.format.parquet;

import dev.cobtab.format.FileFormat;
import dev.cobtab.format.ReadRules;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.pipeline.Source;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TimeVector;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A seeded table of every type, whose columns differ in their nulls, runs and number of distinct values. */
final class RandomTable {
    static final List<ColumnType> TYPES = List.of(
            ColumnType.INTEGER,
            ColumnType.BIGINT,
            ColumnType.decimal(9, 2),
            ColumnType.decimal(15, 2),
            ColumnType.decimal(31, 2),
            ColumnType.DOUBLE,
            ColumnType.DATE,
            ColumnType.TIME,
            ColumnType.TIMESTAMP,
            ColumnType.text(3),
            ColumnType.text(20),
            ColumnType.text(150));

    private static final int[] LETTERS = "aaabz 0é€😀".codePoints().toArray();

    final Schema schema;
    final Batch rows;

    private final Random random;

    RandomTable(long seed, int count) {
        random = new Random(seed);
        schema = Schema.keyless(
                "T",
                IntStream.range(0, TYPES.size())
                        .mapToObj(i -> new Column("C" + i, TYPES.get(i), Column.Role.VALUE, true))
                        .toList());
        rows = new Batch(schema);
        rows.reset(count);
        rows.setRows(count);
        for (int column = 0; column < TYPES.size(); column++) {
            // Its character changes on the way, so that a dictionary may fill after it has paid.
            int change = random.nextBoolean() ? count : count / 3;
            fill(column, 0, change);
            fill(column, change, count);
        }
    }

    private void fill(int column, int from, int to) {
        int nullsInHundred = pick(0, 0, 0, 1, 50, 100);
        int run = pick(1, 1, 1, 40);
        int distinct = pick(1, 2, 5, 300, 9000, Integer.MAX_VALUE, Integer.MAX_VALUE);
        Object value = null;
        for (int row = from; row < to; row++) {
            if (row == from || random.nextInt(run) == 0) {
                Random chosen = new Random(random.nextInt(distinct) * 0x9E3779B97F4A7C15L + column);
                value = random.nextInt(100) < nullsInHundred ? null : value(TYPES.get(column), chosen);
            }
            rows.column(column).set(row, value);
        }
    }

    private int pick(int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Object value(ColumnType type, Random random) {
        return switch (type.kind()) {
            case DOUBLE -> random.nextInt(9) == 0 ? 0.0 : random.nextGaussian();
            case DATE -> LocalDate.ofEpochDay(random.nextInt(-100_000, 100_000));
            case TIME -> LocalTime.ofSecondOfDay(random.nextInt(86_400));
            case TIMESTAMP -> TimeVector.dateTime(random.nextLong(-1L << 52, 1L << 52));
            case DECIMAL -> {
                BigInteger digits =
                        new BigInteger(110, random).mod(BigInteger.TEN.pow(1 + random.nextInt(type.size())));
                yield new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
            }
            case TEXT -> {
                int[] letters = new int[random.nextInt(type.size() + 1)];
                Arrays.setAll(letters, i -> LETTERS[random.nextInt(LETTERS.length)]);
                yield new String(letters, 0, letters.length);
            }
        };
    }

    /** Writes batches of mixed sizes through three lanes, which complete them in any order. */
    void write(Path file, FileFormat.Compression compression, int tables) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            ParquetWriter writer = new ParquetWriter(schema, ByteTarget.stream(out, "out"), compression, tables);
            List<TableWriter.Lane> lanes = List.of(writer.newLane(), writer.newLane(), writer.newLane());
            for (int row = 0; row < rows.rows(); ) {
                for (TableWriter.Lane lane : lanes) {
                    int end = Math.min(rows.rows(), row + pick(0, 1, 77, 1000, 9000));
                    Batch batch = new Batch(schema);
                    batch.append(rows, row, end);
                    lane.prepare(batch);
                    lane.claim();
                    row = end;
                }
                lanes.parallelStream().forEach(TableWriter.Lane::complete);
            }
            writer.finish();
            writer.close();
        }
    }

    /** Reads a file through three lanes, which parse in any order. */
    static Batch read(Path file, Schema schema, ParquetAudit audit) throws IOException {
        Batch all = new Batch(schema);
        try (ParquetReader reader = new ParquetReader(file, schema, ReadRules.sharedBy(1, true), audit)) {
            List<Source.Lane> lanes = List.of(reader.newLane(), reader.newLane(), reader.newLane());
            for (boolean more = true; more; ) {
                for (Source.Lane lane : lanes) {
                    more = lane.take();
                }
                List<Source.Lane> backwards = new ArrayList<>(lanes);
                Collections.reverse(backwards);
                backwards.parallelStream().forEach(Source.Lane::parse);
                for (Source.Lane lane : lanes) {
                    lane.decode(InOrder.ALONE);
                    all.append(lane.table(0), 0, lane.table(0).rows());
                }
            }
        }
        return all;
    }

    /** The columns in which other rows differ from these. */
    List<Integer> differingColumns(Batch other) {
        return IntStream.range(0, rows.width())
                .filter(i -> other.rows() != rows.rows() || !rows.column(i).matchesAll(other.column(i), rows.rows()))
                .boxed()
                .toList();
    }
}
