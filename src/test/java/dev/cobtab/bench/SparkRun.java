package dev.cobtab.bench;

import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** Times a Spark source after the session has started, to Parquet and then with no writer: SOURCE BOOK DATA OUT. */
public final class SparkRun {
    private SparkRun() {}

    public static void main(String[] args) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        long start = System.nanoTime();
        Dataset<?> rows =
                spark.read().format(args[0]).option("copybook", args[1]).load(args[2]);
        rows.write().parquet(args[3]);
        long written = System.nanoTime();
        rows.write().format("noop").mode("overwrite").save();
        long read = System.nanoTime();
        System.out.printf(
                Locale.ROOT,
                "to Parquet %.2f s, read alone %.2f s, %d rows%n",
                (written - start) / 1e9,
                (read - written) / 1e9,
                spark.read().parquet(args[3]).count());
        spark.stop();
    }
}
