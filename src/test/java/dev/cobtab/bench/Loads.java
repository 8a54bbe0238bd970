package dev.cobtab.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Times loads into databases, each beside that database's own loader on the finished CSV. */
final class Loads {
    private final Bench bench;
    private final Path tables;

    Loads(Bench bench) {
        this.bench = bench;
        tables = bench.folder.resolve("csv");
    }

    void run() throws IOException {
        String url = Bench.setting("BENCH_POSTGRES", "");
        for (String shape : List.of("narrow", "text", "detail")) {
            Bench.Input input = bench.shape(shape, Benchmark.PART / 4);
            if (!url.isEmpty()) {
                postgres(input, url);
            }
            if (bench.has("sqlite3")) {
                sqlite(input);
            }
        }
    }

    /** Converts to CSV, and returns the tables' names with masters first. */
    private List<String> convert(Bench.Input input, String dialect) throws IOException {
        bench.run(load(input, tables.toString()) + " --overwrite --sql-dialect " + dialect);
        List<String> names = new ArrayList<>();
        new com.fasterxml.jackson.databind.ObjectMapper()
                .readTree(tables.resolve("manifest.json").toFile())
                .get("tables")
                .forEach(table -> names.add(table.get("name").asText()));
        return names;
    }

    private static String load(Bench.Input input, String target) {
        return "bin/cobtab convert " + input.options() + " " + input.data() + " -o '" + target + "'";
    }

    private void postgres(Bench.Input input, String url) throws IOException {
        List<String> names = convert(input, "postgresql");
        String psql = "psql -q -v ON_ERROR_STOP=1 '" + url + "'";
        String copy = psql + " -1 -f " + tables + "/schema.sql"
                + names.stream()
                        .map(name -> " -c \"\\copy " + name + " FROM " + tables + "/" + name + ".csv CSV HEADER\"")
                        .collect(Collectors.joining());
        String drop = psql + " -c 'DROP TABLE IF EXISTS " + String.join(", ", names) + "'";
        List<Bench.Timing> times =
                bench.timeAfter(drop, 3, copy, load(input, "jdbc:" + url) + " --report " + bench.out);
        bench.run("bin/cobtab verify " + bench.out + " && " + drop);
        Bench.report(input.name() + " into PostgreSQL", times.get(1), "psql \\copy", times.get(0));
    }

    private void sqlite(Bench.Input input) throws IOException {
        Path file = bench.folder.resolve("load.db");
        String copy = "sqlite3 -bail " + file + " '.read " + tables + "/schema.sql'"
                + convert(input, "sqlite").stream()
                        .map(name -> " '.import --csv --skip 1 " + tables + "/" + name + ".csv " + name + "'")
                        .collect(Collectors.joining());
        List<Bench.Timing> times = bench.timeAfter(
                "rm -f " + file, 3, copy, load(input, "jdbc:sqlite:" + file) + " --report " + bench.out);
        bench.run("bin/cobtab verify " + bench.out + " && rm " + file);
        Bench.report(input.name() + " into SQLite", times.get(1), "sqlite3 .import", times.get(0));
    }
}
