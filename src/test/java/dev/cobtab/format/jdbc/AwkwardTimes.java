package dev.cobtab.format.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import java.util.List;
import java.util.TimeZone;

/** Dates and times that java.sql's classes change: before the Gregorian calendar, in its gap, and in a skipped hour. */
final class AwkwardTimes {
    static final List<String> DATES = List.of("0001-01-01", "1582-10-10", "2024-03-10", "9999-12-31");

    private AwkwardTimes() {}

    static void loadAndVerify(Scenario s, String url, String options) {
        s.book("01 R. 05 D PIC X(10). 05 TS PIC X(26).")
                .data(DATES.stream()
                        .map(date -> date + date + "-02.30.00.000001")
                        .collect(joining("", "'", "'")));
        s.file("times.csv", "k,t\n1,02:30:00\n2,23:59:59.999999\n3,\n");
        TimeZone usual = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            s.run("convert -c ~/book.cpy ~/data.bin --field D=date(DB2) --field TS=timestamp(DB2) --report ~/report -o "
                            + url + " " + options)
                    .exits(0);
            s.run("verify " + url + " --report ~/report").exits(0);
            assertThat(s.run("encode " + url + " --report ~/report -o -").exits(0).bytes)
                    .isEqualTo(s.read("data.bin"));
            s.file("job.yaml", "sources: {times: {csv: times.csv, type: {t: time}}}")
                    .run("run ~/job.yaml --report ~/second -o " + url + " " + options)
                    .exits(0);
            s.run("verify " + url + " --report ~/second").exits(0);
        } finally {
            TimeZone.setDefault(usual);
        }
    }
}
