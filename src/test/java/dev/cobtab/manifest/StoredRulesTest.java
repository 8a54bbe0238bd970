package dev.cobtab.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A manifest holds each rule to the letter, and no password of the database. */
class StoredRulesTest extends ScenarioBase {
    private static final String LOAD = "jdbc:sqlite:~/t.db?password=hunter2";

    @BeforeEach
    void writeSource() {
        s.book("01 R. 05 N PIC 9. 05 URL PIC X(12).").data("'1ftp://a:b@c 2ftp://x     3ftp://y     ?ftp://z     '");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--skip URL='ftp://a:b@c'", "--skip URL=SITE --param SITE=ftp://a:b@c"})
    void aRuleThatLooksLikeALoginComesBackExact(String rule) {
        s.convert(rule).exits(4);
        s.run("verify ~/out").exits(0);
        s.file("out/_rejects.dat", Scenario.bytes("'4ftp://a:b@c '"));
        s.run("convert --retry ~/out -o ~/again").exits(0);
        assertThat(s.text("again/R.csv")).isEqualTo("GK_R,N,URL\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--param DB=jdbc:postgresql://u:hunter2@h/d",
                "--param URL=jdbc:postgresql://h/d?password=hunter2 --skip URL='x'",
                "--param PW=hunter2"
            })
    void aParameterThatNoRuleNeedsBringsNoPassword(String options) {
        s.run("convert -c ~/book.cpy ~/data.bin -o " + LOAD + " --report ~/out " + options)
                .exits(4);
        assertThat(s.text("out/manifest.json")).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--param PW=hunter2 --skip URL=PW", "--skip URL='" + LOAD + "'"})
    void aRuleThatNeedsTheDatabasesPasswordIsRefused(String options) {
        s.run("convert -c ~/book.cpy ~/data.bin -o " + LOAD + " --report ~/out " + options)
                .exits(2, "a rule uses the database's password");
        assertThat(s.names("")).containsExactly("book.cpy", "data.bin");
    }
}
