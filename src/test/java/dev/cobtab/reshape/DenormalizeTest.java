package dev.cobtab.reshape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DenormalizeTest extends ScenarioBase {
    private static final String MARKS = " --group ID,Name --key Subject --value Score";

    @Test
    void eachStudentGetsOneRowInAnyInputOrder() throws IOException {
        assertThat(s.run("denormalize testdata/marks.csv --aggregate max" + MARKS)
                        .exits(0)
                        .out)
                .isEqualTo("ID,Name,Maths,Physics,Chemistry\n1,Asha,91,78,85\n2,Bruno,10,70,64\n");
        List<String> lines = new ArrayList<>(Files.readAllLines(Path.of("testdata/marks.csv")));
        Collections.reverse(lines.subList(1, lines.size()));
        s.file("in.csv", String.join("\n", lines));
        assertThat(s.run("denormalize ~/in.csv --aggregate max" + MARKS).exits(0).out)
                .isEqualTo("ID,Name,Maths,Physics,Chemistry\n2,Bruno,10,70,64\n1,Asha,91,78,85\n");
        s.run("denormalize testdata/marks.csv" + MARKS)
                .exits(8, "(2, Bruno) has a second value for Maths", "line 8", "--aggregate");
        s.run("denormalize testdata/marks.csv --sorted --aggregate max" + MARKS).exits(8, "not sorted", "line 4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        new-row | fruit,08:00,08:10 fruit,08:20,08:30
        last    | fruit,08:20,08:30
        first   | fruit,08:00,08:10
        min     | fruit,08:00,08:10
        count   | fruit,2,2
        concat  | fruit,08:00+08:20,08:10+08:30
        """)
    void repeatsAreCombinedOnRequest(String aggregate, String rows) {
        String expected = "Kind,apples,oranges\n" + rows.replace(' ', '\n') + "\n";
        String command =
                "denormalize testdata/fruit.csv --group Kind --key Fruit --value Delivered --separator + --aggregate "
                        + aggregate;
        assertThat(s.run(command).exits(0).out).isEqualTo(expected);
        assertThat(s.run(command + " --sorted --target apples=apples --target oranges=oranges")
                        .exits(0)
                        .out)
                .isEqualTo(expected);
    }

    @Test
    void targetsHaveTheirOwnFieldTypeAndAggregate() {
        s.file("in.csv", "G,K,V,D\n1,a,1,02/01/2024\n1,a,2,01/03/2024\n1,z,9,\n2,a,,\n");
        assertThat(s.run(
                                "denormalize ~/in.csv --group G --key K --target S=a:V::sum --target M=a:V:decimal(5,2):avg --target L=a:D:date(%dd/%mm/%yyyy):max --target N=b:V::count")
                        .exits(0, "1 row had a key that no target takes: z")
                        .out)
                .isEqualTo("G,S,M,L,N\n1,3,1.50,2024-03-01,0\n2,,,,0\n");
    }

    @Test
    void takesSeveralSeriesOrNoKey() {
        s.file("in.csv", "G,K,V,L,W\n1,a,x,b,y\n1,c,z,d,\n");
        assertThat(s.run("denormalize ~/in.csv --key K --value V --key L --value W")
                        .exits(0)
                        .out)
                .isEqualTo("G,a_V,b_W,c_V,d_W\n1,x,y,z,\n");
        assertThat(s.run("denormalize ~/in.csv --group G --value V --aggregate concat --separator \"; \"")
                        .exits(0)
                        .out)
                .isEqualTo("G,V\n1,x; z\n");
    }

    @Test
    void textUnderOneKeyLeavesTheOtherColumnsNumbers() {
        s.file("m.csv", "g,k,v\n1,a,9\n1,a,10\n1,b,x\n1,b,2\n");
        assertThat(s.run("denormalize ~/m.csv --group g --key k --value v --aggregate max")
                        .exits(0, "compared as text", ": b;")
                        .out)
                .isEqualTo("g,a,b\n1,10,x\n");
    }
}
