package dev.cobtab.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlankBinaryTest extends ScenarioBase {
    @ParameterizedTest
    @CsvSource({"--binary-spaces null,0", "--on-error null,4", "--on-error null --keep-bytes exact,4"})
    void nullsComeBackAsSpaces(String options, int code) {
        s.book("01 R. 05 H PIC S9(4) COMP. 05 F PIC S9(7)V99 COMP. 05 D PIC 9(18) COMP.")
                .data("0001 00000002 0000000000000003 4040 40404040 4040404040404040 0004 00000005 0000000000000006")
                .convert(options)
                .exits(code);
        assertThat(s.table("R")).containsExactly("GK_R,H,F,D", "1,1,0.02,3", "2,,,", "3,4,0.05,6");
        assertThat(s.run("verify ~/out").exits(0).out).contains(" 0 equal in value, 0 different");
        s.run("encode ~/out -o ~/again.bin").exits(0);
        assertThat(s.read("again.bin")).isEqualTo(s.read("data.bin"));
    }

    @Test
    void aBlankIsEmpty() {
        s.book("01 R. 05 T OCCURS 2. 10 N PIC 9. 10 F PIC S9(9) COMP.")
                .data("'0' 40404040 '1' 00000002")
                .convert("--skip-empty")
                .exits(0);
        assertThat(s.table("T")).containsExactly("GK_R,GCID_T,N,F", "1,2,1,2");
    }
}
