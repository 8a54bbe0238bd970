package dev.cobtab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The archives and a fresh clone, as a user meets them. */
class ReleaseIT extends ScenarioBase {
    private static final String MAIN_JOB =
            " convert -c \"$h\"/copybooks/bank-history.cpy \"$h\"/testdata/bank-history.dat ";

    /** Unpacks into a read-only folder with a space in its name, and returns a script's first lines, which link to it. */
    private String unpack(String how) {
        s.shell("mkdir 'a b' && cd 'a b' && " + how).exits(0);
        assertThat(s.names("a b")).hasSize(1);
        return "h=$(echo \"$PWD\"/a?b/*); chmod +x \"$h\"/bin/cobtab; chmod -R a-w \"$h\"; trap 'chmod -R u+w \"$h\"' EXIT; ln -s \"$h\"/bin/cobtab link; export LC_ALL=C XDG_CACHE_HOME=$PWD/cache; set -e;";
    }

    @Test
    void theTarRunsThroughALinkAndHasEverything() {
        String out = s.shell(
                        unpack("tar xzf " + SparkHome.artifact(".tar.gz")) + "./link --version; ./link" + MAIN_JOB
                                + "-o out --format parquet --html page.html; ./link verify out;" + "./link" + MAIN_JOB
                                + "-o jdbc:sqlite:a.db --report loaded; ./link verify loaded; source \"$h\"/share/completion/cobtab.bash; complete -p cobtab; cd \"$h\"; find .")
                .exits(0)
                .out;
        assertThat(out)
                .containsPattern("cobtab \\d+\\.\\d+")
                .contains(
                        "Verified.",
                        "_complete_cobtab",
                        "bin/cobtab.cmd",
                        "man1/cobtab-convert.1",
                        "licenses/THIRD-PARTY.txt",
                        "CHANGELOG.md")
                .doesNotContain("lib/hadoop", "lib/spark");
    }

    @Test
    void theZipRunsOnEveryJavaThatIsInstalled() {
        String out = s.shell(unpack(System.getProperty("java.home") + "/bin/jar xf " + SparkHome.artifact(".zip"))
                        + "for j in '" + System.getProperty("java.home")
                        + "' /usr/lib/jvm/*-2[1-9]-*; do [ -d $j ] || continue; export JAVA_HOME=$j;" + "./link"
                        + MAIN_JOB + "-o out --overwrite --format parquet 2>&1; done")
                .exits(0)
                .out;
        assertThat(out).contains("3 tables written").doesNotContain("WARNING");
    }

    @Test
    void takesADriverFromAJar() throws java.net.URISyntaxException {
        String driver = Path.of(org.duckdb.DuckDBDriver.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        s.shell("h=" + Path.of("").toAbsolutePath() + "; " + LauncherIT.COBTAB + MAIN_JOB
                        + "-o jdbc:duckdb:a.db --report r --driver " + driver + " && " + LauncherIT.COBTAB
                        + " verify r")
                .exits(0);
    }

    @Test
    void aCloneBuildsItselfAndRunsTheMainJob() {
        org.junit.jupiter.api.Assumptions.assumeTrue(Files.exists(Path.of(".git")), "not a git checkout");
        s.shell("git clone -q " + Path.of("").toUri() + " h && h=h && h/bin/cobtab" + MAIN_JOB + "-o out")
                .exits(0, "3 tables written");
    }
}
