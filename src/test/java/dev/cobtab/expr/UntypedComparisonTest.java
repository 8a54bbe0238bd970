package dev.cobtab.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two CSV columns with no type may hold codes or amounts, so a row that hangs on which is not guessed at. */
class UntypedComparisonTest extends ScenarioBase {
    @ParameterizedTest
    @ValueSource(strings = {"A = B", "A <> B", "A <= B", "A > B", "A In (B)", "Trim(A) = Trim(B)"})
    void oneNumberInTwoSpellingsRejectsItsRow(String condition) {
        s.file("in.csv", "A,B\n1,1\n007,7\n2,10\nx,y\n1.50,1.5\n07,07\n1e2,100\n");
        s.run("transform ~/in.csv -o ~/out --set \"R=" + condition + "\"").exits(4, "3 records rejected", "--type");
        assertThat(s.table("in")).extracting(line -> line.split(",", -1)[0]).containsExactly("A", "1", "2", "x", "07");
    }

    @ParameterizedTest
    @CsvSource({"--type A=decimal,1,0", "--type A=text,0,1", "--type A=text --type B=text(5),0,1"})
    void aTypeSettlesIt(String types, String equal, String less) {
        s.file("in.csv", "A,B\n007,7\n");
        assertThat(s.run("transform ~/in.csv --set \"E=(A = B)\" --set L=A<B --columns E,L " + types)
                        .exits(0)
                        .out)
                .isEqualTo("E,L\n" + equal + "," + less + "\n");
    }

    @Test
    void textsThatAreUnequalInAnyStyleNeedNoType() {
        s.file("in.csv", "A;B\n1,5;2,5\n3,5;3,5\n");
        assertThat(s.run("transform ~/in.csv --input-delimiter ; --set \"E=(A = B)\" --columns E")
                        .exits(0)
                        .out)
                .isEqualTo("E\n0\n1\n");
    }
}
