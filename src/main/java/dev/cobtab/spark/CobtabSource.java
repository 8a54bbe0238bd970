package dev.cobtab.spark;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** What {@code spark.read.format("cobtab")} finds. */
public final class CobtabSource implements TableProvider, DataSourceRegister {
    @Override
    public String shortName() {
        return "cobtab";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return new CobtabTable(options).columns;
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        return new CobtabTable(properties);
    }

    private static final class CobtabTable implements SupportsRead {
        private final Configuration hadoop =
                SparkSession.active().sessionState().newHadoopConf();
        private final SparkOptions options;
        private final List<String> paths = new ArrayList<>();
        private final Schema table;
        private final StructType columns;

        CobtabTable(Map<String, String> given) {
            options = SparkOptions.of(given, hadoop);
            SourcePlan plan = options.plan();
            table = plan.model().schemas().get(options.tableIndex(plan));
            columns = SparkColumn.structOf(table);
            CaseInsensitiveStringMap folded = new CaseInsensitiveStringMap(given);
            if (folded.containsKey("path")) {
                paths.add(folded.get("path"));
            }
            try (JsonParser list = new JsonFactory().createParser(folded.getOrDefault("paths", "[]"))) {
                list.nextToken();
                for (String path = list.nextTextValue(); path != null; path = list.nextTextValue()) {
                    paths.add(path);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public String name() {
            return table.name();
        }

        // Its successor's default calls it.
        @SuppressWarnings("deprecation")
        @Override
        public StructType schema() {
            return columns;
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_READ);
        }

        @Override
        public ScanBuilder newScanBuilder(CaseInsensitiveStringMap ignored) {
            return new SupportsPushDownRequiredColumns() {
                private StructType wanted = columns;

                @Override
                public void pruneColumns(StructType required) {
                    wanted = required;
                }

                @Override
                public Scan build() {
                    return new CobtabScan(options, paths, wanted, hadoop);
                }
            };
        }
    }
}
