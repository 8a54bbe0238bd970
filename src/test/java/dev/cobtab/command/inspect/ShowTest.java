package dev.cobtab.command.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShowTest extends ScenarioBase {
    private static final String SHOW = "show -c ~/book.cpy ~/data.bin --when A:IS-A --when B:otherwise ";

    @BeforeEach
    void write() {
        s.book(
                        "01 R. 05 K PIC X. 88 IS-A VALUE 'A'. 05 A. 10 N PIC S9(3) COMP-3 OCCURS 2. 05 B REDEFINES A. 10 T PIC XXX. 10 FILLER PIC X.")
                .data("'A' 012D 1A3C 'Bxyz!' 'A' 001C 002C");
    }

    private String show(String options) {
        return s.run(SHOW + options).exits(0).out.replaceAll(" +", " ");
    }

    @Test
    void showsHexValuesBadFieldsVariantsAndLevel88s() {
        assertThat(show(""))
                .contains(
                        "05 K 0 PIC X C1 'A' IS-A",
                        "05 A 1 (live)",
                        "10 N(1) 1 PIC S9(3) COMP-3 012D -12",
                        "! 10 N(2) 3 PIC S9(3) COMP-3 1A3C BAD",
                        "05 B 1 (not this record's)")
                .doesNotContain("Record 2");
    }

    @Test
    void choosesRecordsByNumberOrCondition() {
        assertThat(show("--at 2-3"))
                .contains("Record 2, at byte 5", "10 FILLER 4 PIC X 5A", "Record 3")
                .doesNotContain("Record 1");
        assertThat(show("--where \"T = 'xyz'\"")).contains("Record 2").doesNotContain("Record 1", "Record 3");
        s.run(SHOW + "--at 9").exits(8, "has 3 records");
    }

    @Test
    void dumpsHexWithNoCopybook() {
        assertThat(s.run("show ~/data.bin --lrecl 5 --at 2 --encoding cp037").exits(0).out)
                .contains("C2 A7 A8 A9 5A", "|Bxyz!|");
    }

    @Test
    void reachesARecordDeepInALargeFile() throws IOException {
        try (java.io.RandomAccessFile sparse =
                new java.io.RandomAccessFile(s.path("data.bin").toFile(), "rw")) {
            sparse.seek(5L * 999_999_999);
            sparse.write(Scenario.bytes("'Bfar '"));
        }
        assertThat(show("--recfm F --at 1000000000")).contains("at byte 4,999,999,995", "'far'");
    }

    @Test
    void aFaultSaysHowToSeeItsRecord() {
        s.convert("--when A:IS-A --when B:otherwise").exits(4, "see the whole record with: cobtab show -c", "--at 1\n");
    }
}
