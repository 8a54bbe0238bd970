package dev.cobtab.codec;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.Programs;
import dev.cobtab.RandomCopybook;
import dev.cobtab.ScenarioBase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

/** GnuCOBOL writes records through random copybooks, and cobtab must find the same lengths, offsets and values. */
class GnuCobolTest extends ScenarioBase {
    private static final int COPYBOOKS = 40;
    private static final int RECORDS = 3;

    @Test
    void agreesOnRandomCopybooks() throws IOException {
        String cobc = Programs.require("cobc", "gnucobol3");
        Random random = new Random(7);
        List<RandomCopybook> books = IntStream.range(0, COPYBOOKS)
                .mapToObj(i -> new RandomCopybook("R" + i, random))
                .toList();
        Map<String, String> expected = new LinkedHashMap<>();
        StringBuilder selects = new StringBuilder();
        StringBuilder files = new StringBuilder();
        StringBuilder steps = new StringBuilder();
        for (int i = 0; i < COPYBOOKS; i++) {
            s.file("R" + i + ".cpy", books.get(i).text().toString());
            selects.append("SELECT F%d ASSIGN TO 'R%d.dat'.\n".formatted(i, i));
            files.append("FD F%d.\nCOPY R%d.\n".formatted(i, i));
            steps.append("OPEN OUTPUT F" + i + "\n")
                    .append(statements("R" + i, books.get(i), expected))
                    .append("CLOSE F" + i + ".\n");
        }
        s.file(
                "p.cob",
                "IDENTIFICATION DIVISION. PROGRAM-ID. P.\nENVIRONMENT DIVISION. INPUT-OUTPUT SECTION. FILE-CONTROL.\n"
                        + selects + "DATA DIVISION. FILE SECTION.\n" + files
                        + "WORKING-STORAGE SECTION.\n01 P USAGE POINTER.\n01 A REDEFINES P BINARY-DOUBLE.\n01 B BINARY-DOUBLE.\n01 N PIC 9(6).\n01 L PIC 9(6).\n"
                        + "PROCEDURE DIVISION.\n" + steps + "STOP RUN.\n");
        s.exec(List.of(cobc, "-x", "-free", "-fodoslide", "-fcomplex-odo", "p.cob"))
                .exits(0);
        List<String> places = s.exec(List.of("./p")).exits(0).out.lines().toList();

        List<String> found = new ArrayList<>();
        Map<String, String> actual = new LinkedHashMap<>();
        for (int i = 0; i < COPYBOOKS; i++) {
            String reading = " --dialect gnucobol --odo slide --encoding iso-8859-1 ";
            Pattern.compile("\"name\": \"([^\"]+)\",\\s+\"offset\": (\\d+),\\s+\"length\": (\\d+)")
                    .matcher(s.run("layout --format json ~/R" + i + ".cpy" + reading)
                            .exits(0)
                            .out)
                    .results()
                    .forEach(item -> found.add("%s %06d %06d"
                            .formatted(
                                    item.group(1), Integer.parseInt(item.group(2)), Integer.parseInt(item.group(3)))));
            String csv = s.run("convert -o - --shape wide -c ~/R%d.cpy ~/R%d.dat".formatted(i, i)
                            + reading
                            + (books.get(i).counter() == null ? "--recfm F" : "--record-header LL00"))
                    .exits(0)
                    .out;
            for (CSVRecord row :
                    CSVParser.parse(csv, CSVFormat.RFC4180.builder().setHeader().get())) {
                row.toMap().forEach((column, value) -> actual.put(column + "#" + row.get(0), value));
            }
        }
        assertThat(places).hasSizeGreaterThan(300).isSubsetOf(found);
        assertThat(actual).containsAllEntriesOf(expected);
    }

    /** COBOL that shows where each field is, then fills and writes some records. */
    private static String statements(String record, RandomCopybook book, Map<String, String> expected) {
        StringBuilder cobol = new StringBuilder(book.counter() == null ? "" : "MOVE 3 TO " + book.counter() + "\n");
        cobol.append("SET P TO ADDRESS OF " + record + " MOVE A TO B\n").append(show(record, record));
        book.selection()
                .forEach(leaf -> cobol.append(show(
                        leaf.name(),
                        reference(leaf, Collections.nCopies(leaf.bounds().size(), 1)))));
        for (int key = 1; key <= RECORDS; key++) {
            cobol.append("MOVE SPACES TO " + record + "\n")
                    .append(book.counter() == null ? "" : "MOVE " + key + " TO " + book.counter() + "\n");
            for (RandomCopybook.Leaf leaf : book.selection()) {
                List<Integer> bounds = leaf.name().contains("V") ? List.of(key) : leaf.bounds();
                for (List<Integer> subscripts : subscripts(bounds)) {
                    String literal = leaf.literal().get();
                    cobol.append("MOVE " + literal + " TO " + reference(leaf, subscripts) + "\n");
                    expected.put(
                            leaf.name().replace('-', '_')
                                    + subscripts.stream().map(n -> "_" + n).collect(joining()) + "#" + key,
                            literal.replace("'", ""));
                }
            }
            cobol.append("WRITE " + record + "\n")
                    .append(book.counter() == null ? "" : "MOVE 3 TO " + book.counter() + "\n");
        }
        return cobol.toString();
    }

    private static String show(String name, String reference) {
        return "SET P TO ADDRESS OF %s COMPUTE N = A - B MOVE FUNCTION BYTE-LENGTH(%s) TO L DISPLAY '%s ' N ' ' L\n"
                .formatted(reference, reference, name);
    }

    private static String reference(RandomCopybook.Leaf leaf, List<Integer> subscripts) {
        return leaf.name()
                + (subscripts.isEmpty()
                        ? ""
                        : subscripts.stream().map(String::valueOf).collect(joining(", ", " (", ")")));
    }

    private static List<List<Integer>> subscripts(List<Integer> bounds) {
        if (bounds.isEmpty()) {
            return List.of(List.of());
        }
        return IntStream.rangeClosed(1, bounds.get(0))
                .boxed()
                .flatMap(first -> subscripts(bounds.subList(1, bounds.size())).stream()
                        .map(rest ->
                                Stream.concat(Stream.of(first), rest.stream()).toList()))
                .toList();
    }
}
