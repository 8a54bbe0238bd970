package dev.cobtab.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * How each value is written. Generate and encode share their codecs, so a round trip cannot show a mistake that both
 * make. The cases are in testdata/encoded.txt.
 */
class EncodedBytesTest extends ScenarioBase {
    static Stream<String> cases() throws IOException {
        return Files.readAllLines(Path.of("testdata/encoded.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void writesAsTheRulesSay(String line) {
        String[] cells = Arrays.stream(line.split("\\|", -1)).map(String::strip).toArray(String[]::new);
        s.book("01 R. 05 F " + cells[0] + ".").file("tables/R.csv", "GK_R,F\n1," + cells[1] + "\n");
        Scenario.Result result = s.run("encode ~/tables -c ~/book.cpy -o - --recfm F " + cells[3]);
        if (cells[2].startsWith("bad")) {
            result.exits(8, "R.F", cells[2].substring(3).strip());
        } else {
            assertThat(HexFormat.of().withUpperCase().formatHex(result.exits(0).bytes))
                    .as(line)
                    .isEqualTo(cells[2].replace(" ", ""));
        }
    }
}
