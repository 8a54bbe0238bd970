package dev.cobtab.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.node.Rows;
import dev.cobtab.expr.syntax.Syntax;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FunctionsTest extends ScenarioBase {
    static Stream<BuiltIn> functions() {
        return Functions.byCategory().values().stream().flatMap(List::stream);
    }

    private Scenario.Result derive(String expression) {
        s.file("one.csv", "ID,A-B,A,B,Unit Price,Nothing\n1,x,7,2.50,3,\n");
        return s.run(List.of(
                "transform",
                s.path("one.csv").toString(),
                "--set",
                "R=" + expression,
                "--columns",
                "R",
                "--param",
                "P=1 + 1"));
    }

    private String value(String expression) throws IOException {
        String out = derive(expression).exits(0).out;
        return out.equals("R\n\n")
                ? "null"
                : CSVParser.parse(out, CSVFormat.RFC4180).getRecords().get(1).get(0);
    }

    @ParameterizedTest
    @MethodSource("functions")
    void eachGivesItsDocumentedValue(BuiltIn function) throws IOException {
        String value = value(function.example());
        if (function.result().isEmpty()) {
            assertThat(value)
                    .matches(
                            function.name().contains("Name")
                                    ? "\\S+"
                                    : "(20\\d\\d-\\d\\d-\\d\\d)? ?(\\d\\d:\\d\\d:\\d\\d(\\.\\d{6})?)?")
                    .isNotEmpty();
        } else if (function.signature().endsWith("double")) {
            BigDecimal expected = new BigDecimal(function.result());
            assertThat(new BigDecimal(value).setScale(expected.scale(), RoundingMode.HALF_UP))
                    .isEqualTo(expected);
        } else {
            assertThat(value).isEqualTo(function.result());
        }
    }

    @Test
    void theReferencePageListsThemAll() throws IOException {
        assertThat(Functions.byCategory()).hasSize(10);
        assertThat(functions().filter(function -> !function.result().isEmpty())).hasSizeGreaterThan(100);
        assertThat(Files.readString(Path.of("docs/functions.md")))
                .isEqualTo(s.run("functions --markdown").exits(0).out);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        A-B : (A - B) : (A-1) | x4.506
        "2" + "2" : "3" | 43
        0.1 + 0.2 = 0.3 | 1
        -2 ^ 2 + 2 ^ -1 | -3.5000000000
        2 / 3 | 0.6666666667
        -A / 0.0003 | -23333.3333333333
        99999999999999999 * 99999999999999999 + 1 | 9999999999999999800000000000000002
        [Unit Price] * in.B + unit_price | 10.50
        A > B And A < 10 | 1
        Nothing + 1 | null
        Nothing = Nothing | null
        If Nothing = 1 Then 'a' Else 'b' | b
        (Nothing = 1 Or A = 7) : (Nothing = 1 And A = 8) | 10
        If B = 2.5 Then 0 Else Div(1, 0) | 0
        A Not In (1, 2) | 1
        'abcdef'[2,3] : 'abcdef'[2] : 'a,b'[',',2,1] | bcdefb
        #P# : P | 1 + 11 + 1
        DateOffsetByComponents('2011-03-31', 0, -1, 0) | 2011-02-28
        StringToDate('31 Jan 2024') > '2024-01-30' | 1
        """)
    void theLanguageIsExactAndNullSpreads(String expression, String expected) throws IOException {
        assertThat(value(expression)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        Lenn(A) | did you mean Len?
        Left(A) | call it as Left(text s, number n)
        If A Then 1 | every If needs an Else
        CurrentDate() + 1 | this is a date, where a decimal is needed
        A + 'x' | 'x' is not a number
        DateToString(A, '%q') | not a date format
        A / (B - 2.5) | division by zero
        StringToDate('01/02/2024') | ambiguous date
        """)
    void mistakesAreNamed(String expression, String message) {
        derive(expression).exits(8, message);
    }

    @Property(tries = 200, seed = "1")
    void arithmeticAgreesWithBigDecimal(@ForAll long seed) {
        Random random = new Random(seed);
        BigDecimal[] n = Stream.generate(() -> new BigDecimal(
                        new BigInteger(1 + random.nextInt(70), random).add(BigInteger.ONE), random.nextInt(12)))
                .limit(2)
                .toArray(BigDecimal[]::new);
        Binder binder = new Binder(
                new Scope() {
                    @Override
                    public Collection<String> names() {
                        return List.of();
                    }

                    @Override
                    public Node name(Syntax.Reference reference, Binder unused) {
                        return null;
                    }
                },
                Environment.of(Map.of()));
        Rows one = new Rows((row, reason) -> {});
        one.setRange(0, 1);
        Map.of(
                        "+",
                        n[1].subtract(n[0]),
                        "-",
                        n[0].add(n[1]).negate(),
                        "*",
                        n[0].multiply(n[1]).negate(),
                        "/",
                        n[0].negate().divide(n[1], 10, RoundingMode.HALF_UP))
                .forEach((operator, expected) -> {
                    Object actual = binder.bind(binder.parse(
                                    PlacedText.inOption(
                                            "--set", "-" + n[0].toPlainString() + operator + n[1].toPlainString()),
                                    null))
                            .evaluate(one)
                            .get(0);
                    assertThat(actual).isEqualTo(expected.precision() > 38 && actual == null ? null : expected);
                });
    }

    @Test
    void digitsOfADateTakeTheScaleOfTheirColumnAndNoOther() {
        s.file("one.csv", "D\n2012-08-18\n");
        assertThat(s.run(
                                "transform ~/one.csv --set A=DateToDecimal(D) --set \"B=If DateToDecimal(D) > 20120101 Then DateToDecimal(D) Else 0\" --set C=DateToDecimal(D)-20120000"
                                        + " --type A=decimal(10,2) --type B=decimal(10,2) --type C=decimal(10,2) --columns A,B,C")
                        .exits(0)
                        .out)
                .isEqualTo("A,B,C\n201208.18,201208.18,818.00\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        TimeToDecimal('20:06:58.25', '%hh%nn%ss.3') | 200658250
        TimestampToDecimal('1958-08-18 20:06:58.000001', '%yyyy%mm%dd%hh%nn%ss.6') | 19580818200658000001
        TimeToString(DecimalToTime(80658250, '%hh%nn%ss.3'), '%hh:%nn:%ss.3') | 08:06:58.250
        IsValid('date', '2024-02-29') | 1
        IsValid('date', '20240229') | 0
        IsValid('date', '2024/02/29') | 0
        IsValid('date', '2024-2-9') | 0
        IsValid('date', '20240229', '%yyyy%mm%dd') | 1
        IsValid('time', '12:01') | 0
        IsValid('timestamp', '2024-02-29') | 0
        IsValid('timestamp', '2024-02-29 12:01:00') | 1
        IsValidDate('20240229') | 0
        IsValidDecimal('0', 1) | 1
        Char(233, 1) | é
        """)
    void conversionsFollowDataStage(String expression, String expected) throws IOException {
        assertThat(value(expression)).isEqualTo(expected);
    }

    @Test
    void whatCannotBeDoneIsNamed() {
        assertThat(derive("DateToDecimal('2012-08-18', '%yyyy.%mm%dd')").err).contains("more than digits");
        derive("Oconv(1, 'D2')").exits(8, "DataStage's Oconv is not supported");
        assertThat(Functions.ABSENT)
                .doesNotContainAnyElementsOf(functions().map(BuiltIn::name).toList());
    }
}
