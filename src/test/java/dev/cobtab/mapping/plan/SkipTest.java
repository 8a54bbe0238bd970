package dev.cobtab.mapping.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A condition on whole records sees only the items that the rules pick. */
class SkipTest extends ScenarioBase {
    private static final String BOOK = "01 H. 05 K PIC X. 05 N PIC 9. 88 ONE VALUE 1. 05 T PIC X. 05 BOTH PIC X. "
            + "01 D. 05 L PIC X. 05 V PIC 9. 05 W REDEFINES V PIC V9. 05 U PIC X. 05 BOTH PIC X. "
            + "01 Z. 05 MARK PIC X.";
    private static final String RULES =
            " --when H:K='H' --when D:L='D' --when D:K='E' --when V:U='a' --when W:otherwise ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        N = 1 | 1
        N <> 1 | 2
        N NOT = 1 | 2
        Not ONE | 2
        Not (N + 1 = 2) | 2
        T = 'a' | 1
        Not T = 'a' | 2
        Not T[1,1] In ('a') | 2
        T = U |
        Len(T) = 1 | 1 2
        IsNull(T) | 3 4 5 6
        N = 1 Or V = 1 | 1 3 5
        W > 0 | 4
        BOTH = 'x' | 1 3
        K = 'D' | 3 4
        K = 'E' | 5
        K = 'Z' | 6
        MARK = 'Z' | 6
        """)
    void aFieldOfAnotherItemIsNull(String condition, String records) {
        s.book(BOOK).data("'H1ax' 'H2by' 'D1ax' 'D2by' 'E1ay' 'Z1ax'");
        String shown = s.run("show -c ~/book.cpy ~/data.bin" + RULES + "--where \"" + condition + "\"")
                .exits(0)
                .out;
        assertThat(Pattern.compile("(?im)^record (\\d)")
                        .matcher(shown)
                        .results()
                        .map(found -> found.group(1))
                        .collect(joining(" ")))
                .isEqualTo(records == null ? "" : records);
    }

    @Test
    void skipPassesOverOnlyTheTypeThatItNames() {
        s.book(BOOK).data("'H1ax' 'H2by' 'D1ax'").convert(RULES + "--skip N=1").exits(0, "1 record skipped");
        assertThat(s.table("H")).containsExactly("GK_H,K,N,T,BOTH", "2,H,2,b,y");
        assertThat(s.table("D")).containsExactly("GK_D,L,V,W,U,BOTH", "3,D,1,,a,x");
    }
}
