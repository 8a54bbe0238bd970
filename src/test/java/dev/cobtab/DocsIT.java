package dev.cobtab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs what the manual and the help show, in a copy of the sample files. */
class DocsIT extends ScenarioBase {
    private static final String PREAMBLE = "set -e; cobtab() { " + LauncherIT.COBTAB + " \"$@\" || [ $? = 4 ]; }\n";

    @BeforeEach
    void copySamples() {
        Path home = Path.of("").toAbsolutePath();
        s.shell("cp -r '" + home + "/copybooks' '" + home + "/testdata' .").exits(0);
    }

    private static List<String> blocks(Path page, String language) throws IOException {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    static List<Path> pagesWithCommands() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(Path.of("README.md")));
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            for (Path page : docs.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.addAll(blocks(page, "sh").isEmpty() ? List.of() : List.of(page));
            }
        }
        return pages;
    }

    /** Blocks marked sh run as they stand. Those that need the reader's own files or servers are marked shell. */
    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void thePagesCommandsRun(Path page) throws IOException {
        s.shell(PREAMBLE + String.join("", blocks(page, "sh")).replace("bin/cobtab", "cobtab"))
                .exits(0);
    }

    @Test
    void everyExampleInTheHelpRuns() {
        List<String> commands = Pattern.compile("(?m)^  ([a-z]+) ")
                .matcher(s.run("--help").out)
                .results()
                .map(line -> line.group(1))
                .toList();
        assertThat(commands).hasSizeGreaterThan(10);
        for (String command : commands) {
            List<String> examples = s.run(command + " --help")
                    .out
                    .replaceAll("\n(?=[^\\s])(?<=\\s\n)", "")
                    .lines()
                    .filter(line -> line.startsWith("  cobtab "))
                    .toList();
            assertThat(examples).isNotEmpty();
            String before = List.of("verify", "encode").contains(command)
                    ? "cobtab convert -c copybooks/bank-history.cpy testdata/bank-history.dat -o out;"
                    : "";
            examples.forEach(example ->
                    s.shell(PREAMBLE + "rm -rf out;" + before + example).exits(0));
        }
    }

    @Test
    void theJavaExampleRunsWithoutTheOptionalLibraries() throws IOException {
        s.file("Example.java", blocks(Path.of("docs/java.md"), "java").get(0));
        String required = Stream.of("cobtab", "jackson-core", "commons-csv", "commons-io", "commons-codec", "jspecify")
                .map(name ->
                        Path.of("target/lib", name + ".jar").toAbsolutePath().toString())
                .collect(joining(File.pathSeparator));
        Scenario.Result run = s.exec(
                        List.of(System.getProperty("java.home") + "/bin/java", "-cp", required, "Example.java"))
                .exits(0);
        assertThat(run.out).isEqualTo(blocks(Path.of("docs/java.md"), "text").get(0));
        assertThat(run.err).isEmpty();
    }
}
