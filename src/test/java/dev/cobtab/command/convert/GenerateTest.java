package dev.cobtab.command.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;

class GenerateTest extends ScenarioBase {
    @Test
    void followsConditionsCountersAndRulesAndRepeatsForASeed() {
        s.book(
                "01 H. 05 K PIC XX. 05 S PIC X. 88 OK VALUE 'A' 'B'. 01 D. 05 K PIC XX. 05 N PIC 9. 05 T PIC 9 OCCURS 2 TO 4 DEPENDING N.");
        String rules = " --when H:K='HD' --when \"D: K In ('D1', 'D2')\" --child-of D=H";
        s.run("generate -c ~/book.cpy -n 300 -o ~/data.bin --seed 5" + rules).exits(0);
        s.convert(rules).exits(0, "300 records read");
        assertThat(s.table("H").stream()
                        .skip(1)
                        .map(row -> row.substring(row.indexOf(',')))
                        .distinct())
                .containsExactlyInAnyOrder(",HD,A", ",HD,B");
        assertThat(s.table("D").stream()
                        .skip(1)
                        .map(row -> row.substring(row.length() - 4))
                        .distinct())
                .containsExactlyInAnyOrder("D1,2", "D1,3", "D1,4", "D2,2", "D2,3", "D2,4");
        assertThat(s.run("generate -c ~/book.cpy -n 300 -o - --seed 5" + rules).exits(0).bytes)
                .isEqualTo(s.read("data.bin"));
        assertThat(s.run("generate -c ~/book.cpy -n 300 -o - --seed 6" + rules).exits(0).bytes)
                .isNotEqualTo(s.read("data.bin"));
    }

    @Test
    void aVariantIsNotMadeOfTheBytesOfAnother() {
        s.book("01 R. 05 K PIC 9. 05 A. 10 S PIC X. 88 OK VALUE 'Y'. 05 B REDEFINES A. 10 N PIC 9.");
        String rules = " --when A:K<5 --when B:otherwise";
        s.run("generate -c ~/book.cpy -n 300 -o ~/data.bin" + rules).exits(0);
        s.convert(rules).exits(0);
        assertThat(s.table("A").stream().skip(1)).isNotEmpty().allMatch(row -> row.endsWith(",Y"));
        assertThat(s.table("B")).hasSizeGreaterThan(1);
    }

    @Test
    void needsNoRulesAndSaysWhenNoneCanHold() {
        s.run("generate -c copybooks/customer.cpy -n 20 -o ~/data.bin").exits(0);
        assertThat(s.read("data.bin")).hasSize(20 * 47);
        s.run("generate -c copybooks/customer.cpy -n 20 -o ~/data.bin").exits(8, "--overwrite");
        s.run("generate -c copybooks/customer.cpy -n 1 -o ~/none.bin --when FIRM:1=2")
                .exits(8, "cannot make a record");
    }
}
