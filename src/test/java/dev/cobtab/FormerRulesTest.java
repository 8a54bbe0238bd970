package dev.cobtab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Release 0.1.0 read each of these files by a rule that has since changed. What it stored keeps that rule. */
class FormerRulesTest extends ScenarioBase {
    @BeforeEach
    void copyTheRelease() throws IOException {
        FileUtils.copyDirectory(Path.of("src/test/released/0.1.0").toFile(), s.folder.toFile());
    }

    @ParameterizedTest
    @ValueSource(strings = {"overlaid", "blanks", "escapes", "signs", "kin"})
    void aStoredOutputVerifiesAndEncodesToItsSource(String name) {
        s.run("verify ~/" + name + " --against ~/" + name + ".dat").exits(0);
        assertThat(s.run("encode ~/" + name + " -o -").exits(0).bytes).isEqualTo(s.read(name + ".dat"));
    }

    @ParameterizedTest
    @CsvSource({
        "overlaid,'',8,--record ENTRY-ROW",
        "blanks,'',4,--binary-spaces",
        "escapes,--encoding ascii --dialect microfocus --recfm text,8,without escapes",
        "signs,--encoding ascii --dialect fujitsu,4,72 is not a digit"
    })
    void aNewRunFollowsTheNewRule(String name, String options, int code, String message) {
        s.run("convert -c ~/" + name + ".cpy ~/" + name + ".dat -o ~/out " + options)
                .exits(code, message);
    }
}
