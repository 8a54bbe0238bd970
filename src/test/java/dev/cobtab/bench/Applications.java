package dev.cobtab.bench;

import dev.cobtab.RandomHandover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Times survey on a large handover, and migrate beside the same conversions and proofs as commands of their own. */
record Applications(Bench bench) {
    private static final int FILES = 2000;
    private static final int SMALL_FILES = 40;
    private static final String HEAP = "env COBTAB_OPTS=-Xmx512m bin/cobtab ";

    void run() throws IOException {
        Path large = bench.folder.resolve("large");
        new RandomHandover(large, 7, FILES, 5000, 500).withPrograms(2500, 150);
        Path yaml = bench.folder.resolve("large.yaml");
        List<Bench.Timing> times = bench.time(
                3,
                "sh -c 'find " + large + " -type f | xargs cat | iconv -f IBM037 -t UTF-8 -o " + bench.out + "'",
                HEAP + "survey " + large + " --overwrite -o " + yaml);
        if (Files.readString(yaml).contains("    doubt:")) {
            throw new IllegalStateException("some files are not settled");
        }
        Bench.report("survey of 2,000 files", times.get(1), "iconv", times.get(0));
        Bench.report(
                "migrate of those",
                bench.time(1, HEAP + "migrate " + yaml + " -o " + bench.out).get(0),
                "their survey",
                times.get(1));
        bench.run("rm -r " + large);
        compare("40 files of 100 KB", SMALL_FILES, 500);
        compare("3 files of 300 MB", 3, 1_200_000);
    }

    private void compare(String what, int files, int records) throws IOException {
        Path folder = bench.folder.resolve("application");
        RandomHandover handover = new RandomHandover(folder, 11, files, files, records);
        StringBuilder plain = new StringBuilder("files:\n");
        StringBuilder linked = new StringBuilder("files:\n");
        StringBuilder script = new StringBuilder("set -e\n");
        for (int n = 0; n < files; n++) {
            String noun = RandomHandover.noun(n);
            String book = folder + "/copy/" + RandomHandover.book(n) + ".cpy";
            String data = folder + "/data/PROD." + noun + ".PS";
            String entry = "  " + noun + ": {copybook: " + book + ", data: " + data + ", primary-key: " + noun + "-ID";
            String parent = n == 0 ? "" : RandomHandover.noun(handover.parentOf(n));
            plain.append(entry).append("}\n");
            linked.append(entry)
                    .append(n == 0 ? "" : ", references: {OF-" + parent + "-ID: " + parent + "}")
                    .append("}\n");
            script.append("bin/cobtab convert -c " + book + " " + data + " --primary-key " + noun + "-ID -o "
                    + bench.out + "/" + noun + "\n");
            script.append("bin/cobtab verify " + bench.out + "/" + noun + "\n");
        }
        Files.writeString(folder.resolve("plain.yaml"), plain);
        Files.writeString(folder.resolve("linked.yaml"), linked);
        Files.writeString(folder.resolve("script"), script);
        List<Bench.Timing> times = bench.time(
                3,
                "sh " + folder + "/script",
                "bin/cobtab migrate " + folder + "/plain.yaml -o " + bench.out,
                "env COBTAB_OPTS=-Xmx256m bin/cobtab migrate " + folder + "/linked.yaml -o " + bench.out);
        Bench.report("migrate, " + what, times.get(1), "one by one", times.get(0));
        Bench.report("  with references", times.get(2), "one by one", times.get(0));
        bench.run("! test -e " + bench.out + "/_orphans.csv && rm -r " + folder + " " + bench.out);
    }
}
