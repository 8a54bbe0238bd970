package dev.cobtab;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with a scratch folder of its own. */
public abstract class ScenarioBase {
    protected Scenario s;

    @BeforeEach
    void makeScratch(@TempDir Path folder) {
        s = new Scenario(folder);
    }
}
