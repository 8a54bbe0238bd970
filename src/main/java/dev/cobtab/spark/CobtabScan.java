package dev.cobtab.spark;

import dev.cobtab.io.DataFile;
import dev.cobtab.option.RunOptions;
import dev.cobtab.read.DetectedFraming;
import dev.cobtab.read.Split;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.SourcePlan;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.slf4j.LoggerFactory;

/** Plans one read on the driver: it settles the record format, cuts the files into splits and numbers their records. */
final class CobtabScan implements Scan, Batch {
    private static final long LEAST_SPLIT_BYTES = 4 << 20;

    /** @param read tells this read's rejects from those of another input, other options or other splits */
    record Part(HadoopFiles.Input file, RecordFormat format, Split split, String read) implements InputPartition {}

    private final JavaSparkContext spark =
            JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext());
    private final SparkOptions options;
    private final List<String> paths;
    private final StructType columns;
    private final Configuration hadoop;
    private final Broadcast<SerializableConfiguration> sharedHadoop;
    private final List<Part> parts = new ArrayList<>();

    CobtabScan(SparkOptions options, List<String> paths, StructType columns, Configuration hadoop) {
        this.options = options;
        this.paths = paths;
        this.columns = columns;
        this.hadoop = hadoop;
        sharedHadoop = spark.broadcast(new SerializableConfiguration(hadoop));
    }

    @Override
    public StructType readSchema() {
        return columns;
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new SplitReader.Factory(options, List.of(columns.fieldNames()), sharedHadoop);
    }

    @Override
    public InputPartition[] planInputPartitions() {
        if (parts.isEmpty()) {
            plan();
        }
        return parts.toArray(new InputPartition[0]);
    }

    private void plan() {
        SourcePlan plan = options.plan();
        List<HadoopFiles.Input> files = HadoopFiles.list(paths, hadoop);
        List<DataFile> opened = files.stream().map(file -> file.open(hadoop)).toList();
        DetectedFraming format = DetectedFraming.of(plan, opened);
        format.requireFit(plan, opened);
        format.doubts()
                .forEach(doubt -> LoggerFactory.getLogger(CobtabScan.class).warn("doubt: {}", doubt));
        long bytes = splitBytes(files);
        String read = HexFormat.of()
                .toHexDigits((files.toString() + options.values() + options.copybook() + bytes).hashCode());
        if (!options.rejects().isEmpty()) {
            SplitRejects.requireOnly(read, options.rejects(), hadoop);
        }
        RecordFormat recfm = format.readAs().format();
        List<List<Split>> splits =
                files.stream().allMatch(file -> Split.isArithmetic(file.open(hadoop), format.readAs(), plan))
                        ? files.stream()
                                .map(file -> Split.of(file.open(hadoop), format.readAs(), plan, bytes))
                                .toList()
                        : scanOnExecutors(files, recfm, bytes, options, sharedHadoop);
        long keys = RunOptions.firstKey(options.settings()) - 1;
        for (int file = 0; file < files.size(); file++) {
            for (Split split : splits.get(file)) {
                parts.add(new Part(files.get(file), recfm, split.after(keys), read));
            }
            keys += splits.get(file).stream().mapToLong(Split::records).sum();
        }
    }

    private List<List<Split>> scanOnExecutors(
            List<HadoopFiles.Input> files,
            RecordFormat recfm,
            long bytes,
            SparkOptions sent,
            Broadcast<SerializableConfiguration> configuration) {
        return spark.parallelize(files, files.size())
                .map(file -> {
                    SourcePlan plan = sent.plan();
                    return Split.of(file.open(configuration.value().value()), plan.framing(recfm), plan, bytes);
                })
                .collect();
    }

    /** As Spark does for its own files: small enough to keep every core busy. */
    private long splitBytes(List<HadoopFiles.Input> files) {
        long share = files.stream().mapToLong(HadoopFiles.Input::size).sum() / spark.defaultParallelism() + 1;
        long most = SparkSession.active().sessionState().conf().filesMaxPartitionBytes();
        return options.splitBytes() > 0 ? options.splitBytes() : Math.min(most, Math.max(LEAST_SPLIT_BYTES, share));
    }
}
