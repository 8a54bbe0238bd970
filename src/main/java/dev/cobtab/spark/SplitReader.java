package dev.cobtab.spark;

import dev.cobtab.option.RunOptions;
import dev.cobtab.pipeline.BadRecord;
import dev.cobtab.read.RecordBatches;
import dev.cobtab.record.Framing;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.Batch;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Reads one split on an executor, and lends Spark the engine's own vectors. */
final class SplitReader implements PartitionReader<ColumnarBatch> {
    record Factory(SparkOptions options, List<String> columns, Broadcast<SerializableConfiguration> hadoop)
            implements PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            return new SplitReader(
                    options,
                    columns,
                    (CobtabScan.Part) partition,
                    hadoop.value().value());
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("the scan declares that it is columnar");
        }
    }

    private final int table;
    private final int[] columns;
    private final RecordBatches batches;
    private final @Nullable SplitRejects rejects;
    private final ColumnVector[] vectors;
    private final ColumnarBatch lent;

    private SplitReader(SparkOptions options, List<String> names, CobtabScan.Part part, Configuration hadoop) {
        SourcePlan plan = options.plan();
        table = options.tableIndex(plan);
        columns = names.stream()
                .mapToInt(plan.model().schemas().get(table)::indexOf)
                .toArray();
        BitSet wanted = new BitSet();
        Arrays.stream(columns).forEach(wanted::set);
        Framing framing = plan.framing(part.format());
        rejects = options.rejects().isEmpty()
                ? null
                : new SplitRejects(
                        options.rejects(),
                        part,
                        plan.tables().get(0).name(),
                        framing,
                        RunOptions.maxErrors(options.settings()),
                        hadoop);
        batches = RecordBatches.ofSplit(
                plan,
                part.file().open(hadoop),
                framing,
                part.split(),
                table,
                wanted,
                rejects == null ? SplitReader::stop : rejects);
        vectors = new ColumnVector[columns.length];
        lent = new ColumnarBatch(vectors);
    }

    @Override
    public boolean next() throws IOException {
        while (batches.next()) {
            Batch batch = batches.table(table);
            if (batch.rows() > 0) {
                Arrays.setAll(vectors, column -> new SparkColumn(batch.column(columns[column]), batch.rows()));
                lent.setNumRows(batch.rows());
                return true;
            }
        }
        if (rejects != null) {
            rejects.publish(SplitRejects.Extent.WHOLE_SPLIT);
        }
        return false;
    }

    private static void stop(BadRecord bad) {
        throw bad.faults()
                .get(0)
                .diagnostic()
                .help("to go on without bad records, give them a folder: .option(\"rejects\", FOLDER)")
                .inputFault();
    }

    @Override
    public ColumnarBatch get() {
        return lent;
    }

    @Override
    public void close() throws IOException {
        batches.close();
        if (rejects != null) {
            rejects.publish(SplitRejects.Extent.PART_OF_SPLIT);
        }
    }
}
