package dev.cobtab.inspection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

/** Measures the fit check both ways. -Dseeds sets how many files are made for each kind of mistake, and -Dseed the first. */
class FitMeasureTest extends ScenarioBase {
    private static final int SEEDS = Integer.getInteger("seeds", 40);
    private static final int FIRST = Integer.getInteger("seed", 0);

    private Scenario.Result convert(Mistake.Input input, String more) {
        return s.book(input.copybook()).file("data.bin", input.data()).convert("--overwrite " + input.options() + more);
    }

    private static Random random(int seed, int kind) {
        return new Random(new SplittableRandom(100L * seed + kind).nextLong());
    }

    @Test
    void stopsNoRightReading() {
        List<String> stopped = new ArrayList<>();
        int longer = 0;
        int[] doubted = new int[2];
        int[] sizes = {1, 2, 3, 5, 8, 13, 40, 300, 3000};
        for (int seed = FIRST; seed < FIRST + SEEDS; seed++) {
            for (int i = 0; i < sizes.length; i++) {
                Random random = random(seed, 50 + i);
                BusinessFile file = new BusinessFile(
                        random, sizes[i], seed % 4 == 0 ? BusinessField.GERMAN : BusinessField.ENGLISH);
                if (file.format != BusinessFile.Format.FIXED && random.nextInt(5) == 0) {
                    // A copybook may describe only the start of its records.
                    BusinessField tail = file.newField("TAIL", random);
                    int length = file.length();
                    file.tail = tail;
                    // One that describes under half of them is refused until --recfm is given.
                    file.tail = file.length() <= 2 * length ? tail : null;
                }
                Scenario.Result result = convert(Mistake.Input.of(file), "");
                doubted[file.tail == null ? 0 : 1] += result.code == 4 ? 1 : 0;
                longer += file.tail == null ? 0 : 1;
                if (result.code != 0 && !(result.code == 4 && result.err.contains("doubt:"))) {
                    stopped.add("seed " + seed + ", " + sizes[i] + " records\n" + file.copybook() + result.err);
                    keep("right-" + seed + "-" + sizes[i], Mistake.Input.of(file));
                }
            }
        }
        System.out.println(
                stopped.size() + " of " + SEEDS * sizes.length + " right readings were stopped; " + doubted[1]
                        + " of the " + longer + " with longer records were doubted, and " + doubted[0] + " others");
        assertThat(doubted[0]).isLessThanOrEqualTo(SEEDS * sizes.length / 500);
        assertThat(stopped).isEmpty();
    }

    @Test
    void catchesTheMistakesThatChangeAValue() throws IOException {
        List<String> missed = new ArrayList<>();
        List<String> stopped = new ArrayList<>();
        int harmful = 0;
        for (Mistake mistake : Mistake.values()) {
            int[] before = {harmful, missed.size()};
            for (int seed = FIRST; seed < FIRST + SEEDS; seed++) {
                Mistake.Pair pair = mistake.make(random(seed, mistake.ordinal()));
                Scenario.Result right = convert(pair.right(), "");
                if (right.code != 0 && right.code != 4) {
                    stopped.add(mistake + " " + seed + "\n" + right.err);
                    keep("right-" + mistake + "-" + seed, pair.right());
                    continue;
                }
                Map<String, List<String>> values = values();
                if (convert(pair.wrong(), " --no-fit-check").code == 0 && values().equals(values)) {
                    continue;
                }
                harmful++;
                Scenario.Result wrong = convert(pair.wrong(), "");
                assertThat(wrong.code).as(wrong.err).isIn(0, 4, 8);
                if (wrong.code == 0) {
                    missed.add(mistake + " " + seed + ": " + pair.kind());
                    keep(mistake + "-" + seed, pair.wrong());
                }
            }
            System.out.println(
                    mistake + ": " + (missed.size() - before[1]) + " of " + (harmful - before[0]) + " missed");
        }
        System.out.println(missed.size() + " of " + harmful + " missed in all: " + missed);
        assertThat(stopped).isEmpty();
        assertThat(harmful).isGreaterThan(SEEDS * Mistake.values().length * 3 / 4);
        assertThat(missed).hasSizeLessThanOrEqualTo(harmful / 100);
    }

    /** Each column's values. A field that the file lacks has none that could change. */
    private Map<String, List<String>> values() throws IOException {
        Map<String, List<String>> columns = new HashMap<>();
        for (String table : s.names("out").stream()
                .filter(name -> name.matches("[A-Z].*\\.csv"))
                .toList()) {
            for (CSVRecord row : CSVParser.parse(
                    s.text("out/" + table),
                    CSVFormat.DEFAULT.builder().setHeader().get())) {
                row.toMap()
                        .forEach((name, value) -> columns.computeIfAbsent(table + name, key -> new ArrayList<>())
                                .add(value));
            }
        }
        columns.remove("R.csvDROPPED");
        return columns;
    }

    /** -Dkeep names a folder for the inputs that went wrong. */
    private static void keep(String name, Mistake.Input input) {
        String folder = System.getProperty("keep");
        if (folder != null) {
            new Scenario(Path.of(folder, name))
                    .book(input.copybook())
                    .file("data.bin", input.data())
                    .file("options", input.options());
        }
    }
}
