package dev.cobtab.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Programs;
import dev.cobtab.ScenarioBase;
import dev.cobtab.codec.CodePage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The report page, as a real browser lays it out. */
class ReportPageTest extends ScenarioBase {
    /** Loads a page in a frame, and returns what a script then finds in it. */
    private String inBrowser(String script) {
        String chromium = Programs.require("chromium", "chromium");
        s.file(
                "probe.html",
                "<iframe src='page.html' width='1200' height='800' onload='const d = this.contentDocument; d.querySelectorAll(`details`).forEach(e => e.open = true); document.body.textContent = "
                        + script + "'></iframe>");
        return s.exec(List.of(
                        chromium,
                        "--headless",
                        "--no-sandbox",
                        "--disable-background-networking",
                        "--allow-file-access-from-files",
                        "--user-data-dir=" + s.path("profile"),
                        "--dump-dom",
                        s.path("probe.html").toUri().toString()))
                .exits(0)
                .out;
    }

    @Test
    void theSignOffHasEachHashAndTotalAndKeepsUsersTextAsText() {
        s.book("01 R. 05 K PIC X(30). 05 BOSS PIC X(30). 05 PAY PIC 9V9.")
                .data("'" + "<img src=x>".concat(" ".repeat(19)) + "<script>".concat(" ".repeat(22)) + "15'")
                .file("m.yaml", """
                        files:
                          staff: {copybook: book.cpy, data: data.bin, recfm: F, primary-key: K, references: {BOSS: staff}}
                          other: {doubt: <b>unsure</b>}
                        """);
        s.run("migrate ~/m.yaml -o ~/out").exits(4);
        s.run("verify ~/out --html ~/page.html").exits(0);
        String sha = s.shell("sha256sum data.bin").out.substring(0, 64);
        assertThat(inBrowser(
                        "[d.querySelectorAll(`img, script, li b`).length, d.querySelectorAll(`.diagram rect`).length,"
                                + " d.documentElement.scrollWidth <= 1200, d.body.innerText].join(`|`)"))
                .contains(
                        "0|1|true|",
                        sha,
                        "Verified in part, with 2 exceptions.",
                        "sum of PAY\t1.5\t1.5",
                        "BOSS=&lt;script&gt;");
        s.run("verify ~/out/staff --html ~/page.html --overwrite").exits(0);
        assertThat(s.text("page.html")).contains(sha, ">Verified.<");
    }

    @Test
    void aQuoteInAValueDoesNotEndItsBarsLabel() {
        s.book("01 R. 05 T PIC X(24).").file("data.bin", CodePage.named("cp037").encode("\"><img src=x onerror=f>a"));
        s.convert("--html ~/page.html --recfm F").exits(0);
        assertThat(s.text("page.html")).contains("title=\"&quot;&gt;&lt;img").doesNotContain("<img");
    }

    @Test
    void markupInDataStaysTextAndTheCountsAreShown() {
        s.book("01 R. 05 T PIC X(24). 05 N PIC S9(3) COMP-3.")
                .data("'<img src=x onerror=f()> ' 001C '</td><script>f()</script' 007C '" + " ".repeat(24) + "' 0A1C");
        s.convert("--html ~/page.html").exits(4);
        assertThat(inBrowser("`elements: ` + d.querySelectorAll(`img, script, link, [src]`).length + d.body.innerText")
                        .replaceAll("\\s+", " "))
                .contains(
                        "elements: 0",
                        "&lt;img src=x onerror=f()&gt;",
                        "3 records read",
                        "2 converted",
                        "1 rejected",
                        "0A 1C",
                        "N decimal(3,0) 0 1 7 2 8");
    }

    @Test
    void aThousandFieldsInFiftyTablesFitTheWindow() {
        s.book("01 R.\n"
                + IntStream.range(0, 1000)
                        .mapToObj(i -> (i % 20 == 0 ? "05 T" + i + " OCCURS 2.\n" : "") + "10 A-RATHER-LONG-FIELD-NAME-"
                                + i + " PIC X(" + (1 + i % 90) + ").\n")
                        .collect(joining()));
        s.run("generate -c ~/book.cpy -n 3 -o ~/data.bin").exits(0);
        s.convert("--html ~/page.html").exits(0);
        assertThat(
                        inBrowser(
                                "[d.querySelectorAll(`.card`).length, d.querySelectorAll(`.bars`).length, d.documentElement.scrollWidth <= 1200].join()"))
                .contains("51,1101,true");
    }

    @Test
    void aPageReplacesAFileOnlyOnRequest() {
        s.book("01 R. 05 T PIC X.").data("'A'").file("page.html", "mine");
        s.convert("--html ~/page.html").exits(8, "already exists");
        assertThat(s.path("out")).doesNotExist();
        s.run("layout ~/book.cpy --html ~/page.html --overwrite").exits(0);
        assertThat(s.text("page.html")).contains("key GK_R");
    }
}
