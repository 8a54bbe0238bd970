package dev.cobtab.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest extends ScenarioBase {
    static Stream<String> urls() {
        List<String> passwords = List.of(
                "Qzx;Wvk",
                "Qzx?Wvk",
                "Qzx&Wvk",
                "Qzx@Wvk",
                "Qzx/Wvk",
                "Qzx Wvk",
                "Qzx:Wvk",
                "Qzx#Wvk",
                "Qzx%3BWvk",
                "Qzx=Wvk",
                "12;Wvk",
                "Qzx@a=Wvk",
                "{Qzx}};a=Wvk}",
                "\"Qzx@;a=Wvk\"");
        return Stream.of(
                        "jdbc:nosuchdb://localhost:1/d?user=t&password=PW",
                        "jdbc:nosuchdb://localhost:1/d?sslPassword=PW&user=t",
                        "JDBC:nosuchdb://localhost:1;user=me@corp;Pwd=PW;encrypt=true",
                        "jdbc:nosuchdb://localhost:1/d:password=PW;",
                        "jdbc:nosuchdb://(host=localhost,password=PW)/d",
                        "jdbc:nosuchdb://me@corp:PW@localhost:1/d",
                        "nosuchdb://t:PW@localhost:1/d",
                        "JDBC:oracle:thin:scott/PW@//localhost:1/d")
                .flatMap(url -> passwords.stream().map(password -> url.replace("PW", password)));
    }

    /** No driver takes these URLs, so nothing connects. */
    @ParameterizedTest
    @MethodSource("urls")
    void noPartOfAPasswordIsShown(String url) {
        String csv = s.file("in.csv", "a\n1\n").path("in.csv").toString();
        s.file("job.yaml", "sources: {t: {csv: in.csv}}\noutput: {to: '" + url + "', " + " ".repeat(150) + "typo: 1}");
        for (List<String> line : List.of(
                List.of("transform", csv, "-o", url, "--sql-dialect", "mysql", "--debug"),
                List.of("transform", csv, url),
                List.of("transform", csv, "--threads", url),
                List.of("transform", url),
                List.of("verify", url),
                List.of("run", s.path("job.yaml").toString()))) {
            assertThat(s.run(line).err).contains("error:").doesNotContain("Qzx", "Wvk");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:sqlserver://h:1433;user=me@corp;password=***;encrypt=true",
                "jdbc:postgresql://h:5432/d?user=me@corp&password=***&ssl=true",
                "jdbc:postgresql://[::1]:5432/d?user=me@corp",
                "jdbc:mysql://t:***@h:3306/d?application=a@b",
                "jdbc:db2://h:50000/d:user=me@corp;password=***;",
                "jdbc:oracle:thin:scott/***@//h:1521/d"
            })
    void theRestOfAUrlStaysSoThatVerifyCanUseIt(String masked) {
        assertThat(Secrets.mask(masked.replace("***", "a@b;c"))).isEqualTo(masked);
    }

    @Test
    void whatADriverSaysLosesEverySpellingAndPiece() {
        assertThat(Secrets.mask("bad port qzx, no setting Wvk; got Qzx;Wvk", List.of("Qzx%3BWvk")))
                .isEqualTo("bad port ***, no setting ***; got ***");
    }

    @Test
    void oneThatIsGivenAsToOtherToolsIsNotShown() {
        for (String option : List.of("-pQzx", "--password Qzx", "--password=Qzx")) {
            assertThat(s.run("transform in.csv " + option).exits(2, "has no option").err)
                    .doesNotContain("Qzx");
        }
        s.file("job.yaml", "sources: {t: {csv: in.csv}}\noutput:\n  password: Qzx\n");
        assertThat(s.run("run ~/job.yaml").exits(8, "no setting password").err).doesNotContain("Qzx");
    }

    @Test
    void aManifestHoldsNone() {
        s.book("01 R PIC X.")
                .data("'a'")
                .run("convert -c ~/book.cpy ~/data.bin -o jdbc:sqlite:~/t.db?password=Qzx%3BWvk --report ~/r"
                        + " --param A=Qzx;Wvk --param DB_PASSWORD=Jyq --param U=jdbc:x://u:Jyq?a@h")
                .exits(0);
        assertThat(s.text("r/manifest.json")).doesNotContain("Qzx", "Wvk", "Jyq");
        s.run("verify ~/r").exits(0);
    }
}
