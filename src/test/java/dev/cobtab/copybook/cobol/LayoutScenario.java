package dev.cobtab.copybook.cobol;

import static java.util.stream.Collectors.joining;

import dev.cobtab.ScenarioBase;
import java.util.regex.Pattern;

/** For tests that write book.cpy and look at its layout. */
abstract class LayoutScenario extends ScenarioBase {
    /** Each named item as NAME@offset+length. */
    String layout(String options) {
        String json = s.run("layout ~/book.cpy --format json " + options).exits(0).out;
        return Pattern.compile("\"name\": \"([^\"]+)\",\\s+\"offset\": (\\d+),\\s+\"length\": (\\d+)")
                .matcher(json)
                .results()
                .filter(item -> !item.group(1).equals("FILLER"))
                .map(item -> item.group(1) + "@" + item.group(2) + "+" + item.group(3))
                .collect(joining(" "));
    }

    static String card(String sequence, String code, String identification) {
        return String.format("%-6s%-66s%s\n", sequence, code, identification);
    }
}
