package dev.cobtab.bench;

import dev.cobtab.job.Cobtab;
import dev.cobtab.job.TableBatches;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Reads the narrow shape through the Java API, under Java's default options: convert|batches|rows DATA OUT. */
public final class ApiRun {
    private ApiRun() {}

    public static void main(String[] args) {
        Cobtab sales = Cobtab.copybook(Path.of("copybooks/bench/narrow.cpy")).data(Path.of(args[1]));
        long rows = 0;
        if (args[0].equals("convert")) {
            rows = sales.convert(Path.of(args[2])).table("SALE").rows();
        } else if (args[0].equals("rows")) {
            try (Stream<dev.cobtab.job.Row> all = sales.rows("SALE")) {
                rows = all.filter(row -> row.decimal("AMOUNT") != null).count();
            }
        } else {
            try (TableBatches batches = sales.batches()) {
                while (batches.next()) {
                    rows += batches.table("SALE").rows();
                }
            }
        }
        if (rows != new File(args[1]).length() / 27) {
            throw new IllegalStateException("rows are missing");
        }
    }
}
