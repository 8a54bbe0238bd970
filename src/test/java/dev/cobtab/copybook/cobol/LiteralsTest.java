package dev.cobtab.copybook.cobol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiteralsTest extends ScenarioBase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "X'C1' & 'B' & X'7D' & \"D\"",
                "'A' & X'C27D' & 'D'",
                "'A'&X'C2'&\"'D\"",
                "X'C1' & X'C27DC4'",
                "JOINED",
                "BYTES"
            })
    void eachPartOfAJoinedLiteralKeepsItsKind(String literal) {
        s.book("78 JOINED VALUE 'A' & X'C27DC4'.\n78 BYTES VALUE X'C1C27DC4'.\n01 R. 05 F PIC X(4). 88 HIT VALUE "
                        + literal + ".\n")
                .data("C1C27DC4 'ABCD'");
        s.convert("--skip HIT").exits(0);
        assertThat(s.table("R")).containsExactly("GK_R,F", "2,ABCD");
    }

    @Test
    void aFillerIsWrittenWithItsJoinedValue() {
        s.book("01 R. 05 FILLER PIC X(4) VALUE X'B4' & 'Hi!'. 05 F PIC X.\n");
        s.run("generate -c ~/book.cpy -n 1 -o ~/made.dat").exits(0);
        assertThat(s.read("made.dat")).startsWith(Scenario.bytes("B4 'Hi!'"));
    }

    @Test
    void aHexPartMustBeHex() {
        s.book("01 R PIC X(4) VALUE 'Hi' & X'B'.\n");
        s.run("layout ~/book.cpy").exits(8, "not a hexadecimal literal");
    }
}
