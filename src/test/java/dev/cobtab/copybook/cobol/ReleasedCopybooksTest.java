package dev.cobtab.copybook.cobol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Release 0.1.0 read the types, pictures, literals and names of misread.cpy by rules that have changed since. */
class ReleasedCopybooksTest extends ScenarioBase {
    @BeforeEach
    void copyTheRelease() throws IOException {
        FileUtils.copyDirectory(Path.of("src/test/released/0.1.0").toFile(), s.folder.toFile());
    }

    @Test
    void whatItStoredVerifiesAndEncodesUnderItsOwnRules() {
        s.run("verify ~/misread --against ~/misread.dat").exits(0);
        s.run("encode ~/misread -o ~/again.dat").exits(0);
        assertThat(s.read("again.dat")).isEqualTo(s.read("misread.dat"));
    }

    @Test
    void aNewRunDoesNotRepeatThem() {
        s.run("convert -c ~/misread.cpy ~/misread.dat -o ~/out").exits(8, "--decimal-comma");
    }
}
