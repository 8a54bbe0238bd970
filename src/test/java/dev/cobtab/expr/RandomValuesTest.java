package dev.cobtab.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds what works on bytes and longs against the JDK's String and BigDecimal. */
class RandomValuesTest extends ScenarioBase {
    private static final int[] CHARACTERS =
            "aaabbzAZ@[`{   éÉßÿµİıΣжЖ€😀".codePoints().toArray();

    private final Random random = new Random(1);
    private List<List<String>> rows = List.of();

    private void given(Supplier<String> a, Supplier<String> b) {
        rows = Stream.generate(() -> List.of(a.get(), b.get())).limit(2000).toList();
        s.file(
                "in.csv",
                rows.stream()
                        .map(row -> "1,\"" + row.get(0) + "\",\"" + row.get(1) + "\"\n")
                        .collect(joining("", "n,a,b\n", "")));
    }

    private void gives(String expression, BiFunction<String, String, Object> expected) {
        String out = s.run(List.of(
                        "transform", s.path("in.csv").toString(), "--set", "c='<' : (" + expression + ") : '>'"))
                .exits(0)
                .out;
        assertThat(out.lines()
                        .skip(1)
                        .map(line -> line.substring(line.indexOf('<') + 1, line.indexOf('>')))
                        .toList())
                .as(expression)
                .isEqualTo(rows.stream()
                        .map(row -> spelled(expected.apply(row.get(0), row.get(1))))
                        .toList());
    }

    private static String spelled(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? "1" : "0";
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    private String text(int least, int most) {
        int kinds = random.nextBoolean() ? 5 : CHARACTERS.length;
        return textOf(random.ints(random.nextInt(least, most + 1), 0, kinds)
                .map(i -> CHARACTERS[i])
                .toArray());
    }

    private static String textOf(int[] characters) {
        return new String(characters, 0, characters.length);
    }

    private static String part(String text, int skipped, int length) {
        return textOf(text.codePoints().skip(Math.max(0, skipped)).limit(length).toArray());
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    @Test
    void textFunctionsCountCharacters() {
        given(() -> text(0, 24), () -> text(1, 2));
        gives("Len(a)", (a, b) -> length(a));
        gives("a[3,10]", (a, b) -> part(a, 2, 10));
        gives("Right(a, 9)", (a, b) -> part(a, length(a) - 9, 9));
        gives("UpCase(a) : UpCase(b)", (a, b) -> (a + b).toUpperCase(Locale.ROOT));
        gives("DownCase(a)", (a, b) -> a.toLowerCase(Locale.ROOT));
        gives("DownCase(b)", (a, b) -> b.toLowerCase(Locale.ROOT));
        gives("Trim(a)", (a, b) -> a.strip().replaceAll(" +", " "));
        gives("Trim(a, b, 'A')", (a, b) -> a.replace(part(b, 0, 1), ""));
        gives("Change(a, b, 'é-')", (a, b) -> a.replace(b, "é-"));
        gives("Contains(a, b)", String::contains);
        gives("StartsWith(a, b)", String::startsWith);
        gives("EndsWith(a, b)", String::endsWith);
        gives("Index(a, b)", (a, b) -> a.contains(b) ? a.codePointCount(0, a.indexOf(b)) + 1 : 0);
        gives(
                "Field(a, b, 2, 2)",
                (a, b) -> Stream.of(a.split(Pattern.quote(part(b, 0, 1)), -1))
                        .skip(1)
                        .limit(2)
                        .collect(joining(part(b, 0, 1))));
        gives(
                "'aaaaa' : a < 'aaaaaaab'",
                (a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), "aab".getBytes(UTF_8)) < 0);
    }

    private String number() {
        return BigDecimal.valueOf(random.nextLong() >> random.nextInt(64) | 1, random.nextInt(3) * random.nextInt(11))
                .toPlainString();
    }

    @Test
    void arithmeticIsExactOnBothSidesOfEighteenDigits() {
        given(this::number, this::number);
        gives("a + b", (a, b) -> new BigDecimal(a).add(new BigDecimal(b)));
        gives("a - b", (a, b) -> new BigDecimal(a).subtract(new BigDecimal(b)));
        gives("a + 0 < b", (a, b) -> new BigDecimal(a).compareTo(new BigDecimal(b)) < 0);
        gives("a + 0 = a * 1.00", (a, b) -> true);
        gives("Mod(a, b)", (a, b) -> new BigDecimal(a).remainder(new BigDecimal(b)));
        gives("a / 7.5", (a, b) -> new BigDecimal(a).divide(new BigDecimal("7.5"), 10, RoundingMode.HALF_UP));
    }
}
