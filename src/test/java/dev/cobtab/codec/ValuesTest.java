package dev.cobtab.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** How each byte pattern is read. The cases are in testdata/values.txt. */
class ValuesTest extends ScenarioBase {
    static Stream<String> cases() throws IOException {
        return Files.readAllLines(Path.of("testdata/values.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void readsAsTheRulesSay(String line) {
        String[] cells = Arrays.stream(line.split("\\|", -1)).map(String::strip).toArray(String[]::new);
        s.book("01 R. 05 F " + cells[0] + ".").data(cells[1]);
        Scenario.Result result = s.convert("--recfm F --on-error fail " + cells[3]);
        if (cells[2].startsWith("bad")) {
            result.exits(8, "F is not", "record 1", cells[2].substring(3).strip());
        } else {
            result.exits(0);
            String expected = Pattern.compile("<(\\p{XDigit}+)>")
                    .matcher(cells[2])
                    .replaceAll(code -> Character.toString(Integer.parseInt(code.group(1), 16)));
            assertThat(s.text("out/R.csv")).isEqualTo("GK_R,F\n1," + (expected.equals("null") ? "" : expected) + "\n");
        }
    }
}
