package dev.cobtab.mapping.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No child goes under a parent that may not be its own. */
class ParentsTest extends ScenarioBase {
    @BeforeEach
    void writeTheCopybook() {
        s.book("01 H. 05 K PIC X. 05 N PIC 9. 01 D. 05 K PIC X. 05 V PIC 9. 01 S. 05 K PIC X. 05 W PIC 9.");
    }

    private Scenario.Result convert(String data, String options) {
        return s.data(data)
                .convert("--when H:K='H' --when D:K='D' --when S:K='S' --child-of D=H --child-of S=D " + options);
    }

    @Test
    void aRecordThatMeetsNoRuleEndsEveryOpenParent() {
        convert("'H1D2S3' 'h4' 'S5D6S7' 'H8D9S1H2D3S4'", "").exits(4);
        assertThat(s.table("D")).containsExactly("GK_D,GK_H,K,V", "2,1,D,2", "9,8,D,9", "12,11,D,3");
        assertThat(s.table("S")).containsExactly("GK_S,GK_D,K,W", "3,2,S,3", "10,9,S,1", "13,12,S,4");
        assertThat(s.text("out/_rejects.csv")).contains("D follows a record that meets no --when rule");
        s.run("verify ~/out").exits(0);

        s.run("convert --retry ~/out -o ~/again --when H:K='h'").exits(4);
        assertThat(s.text("again/D.csv")).isEqualTo("GK_D,GK_H,K,V\n6,4,D,6\n");
        assertThat(s.text("again/S.csv")).isEqualTo("GK_S,GK_D,K,W\n7,6,S,7\n");
    }

    @Test
    void aRecordOfNoTypeThatIsSkippedEndsNothing() {
        convert("'H1' '**' 'D2'", "--skip K='*'").exits(0, "1 record skipped");
        assertThat(s.table("D")).containsExactly("GK_D,GK_H,K,V", "3,1,D,2");
    }

    @Test
    void aChildWhoseOwnSetMeetsNoRuleEndsNothing() {
        s.book("01 H. 05 K PIC XX. 01 D. 05 K PIC X. 05 A PIC 9. 05 B REDEFINES A PIC V9.")
                .data("'H D1' 'D7' 'D2'")
                .convert("--when H:K='H' --when D:K='D' --when A:A<5 --child-of D=H")
                .exits(4, "1 record rejected");
        assertThat(s.table("D")).containsExactly("GK_D,GK_H,K,A", "2,1,D,1", "4,1,D,2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--keep-bytes exact"})
    void aSkippedParentTakesAllBelowIt(String kept) {
        convert("'H1D2S3' 'H4D?S5D6' 'H7D8S9'", "--skip \"K = 'H' And N = 4\" " + kept)
                .exits(0, "4 records skipped");
        assertThat(s.table("D")).containsExactly("GK_D,GK_H,K,V", "2,1,D,2", "9,8,D,8");
        assertThat(s.table("S")).containsExactly("GK_S,GK_D,K,W", "3,2,S,3", "10,9,S,9");
        s.run("verify ~/out").exits(0);
        assertThat(s.run("encode ~/out -o -").bytes)
                .isEqualTo(kept.isEmpty() ? Scenario.bytes("'H1D2S3H7D8S9'") : s.read("data.bin"));
    }

    @Test
    void aSkippedParentTakesItsChildrenInLaterChunks() {
        convert("'H1" + "D2".repeat(40_000) + "H3D4'", "--skip N=1").exits(0, "40,001 records skipped");
        assertThat(s.table("D")).containsExactly("GK_D,GK_H,K,V", "40003,40002,D,4");
    }
}
