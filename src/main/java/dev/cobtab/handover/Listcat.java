package dev.cobtab.handover;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the output of LISTCAT ALL. A cluster's key, length and count stand under its DATA entry. */
final class Listcat {
    private static final Pattern ENTRY =
            Pattern.compile(".? *(CLUSTER|DATA|INDEX|AIX|PATH|NONVSAM|GDG BASE|ALIAS) -{2,} (\\S+)\\s*");
    private static final Pattern VALUE =
            Pattern.compile("(?<![\\w-])(KEYLEN|RKP|AVGLRECL|MAXLRECL|REC-TOTAL|CLUSTER|AIX)-{2,}([^\\s-]\\S*)");

    private final String source;
    private final DataSets known;
    private final Map<String, String> values = new HashMap<>();
    private String kind = "";
    private String name = "";

    private Listcat(String source, DataSets known) {
        this.source = source;
        this.known = known;
    }

    static void read(String source, List<String> lines, DataSets known) {
        Listcat listing = new Listcat(source, known);
        for (String line : lines) {
            Matcher entry = ENTRY.matcher(line);
            if (entry.matches()) {
                listing.finish();
                listing.kind = entry.group(1);
                listing.name = entry.group(2);
            } else {
                VALUE.matcher(line)
                        .results()
                        .forEach(value -> listing.values.putIfAbsent(value.group(1), value.group(2)));
            }
        }
        listing.finish();
    }

    private long number(String keyword) {
        String value = values.getOrDefault(keyword, "");
        return value.matches("\\d{1,18}") ? Long.parseLong(value) : -1;
    }

    private void finish() {
        String cluster = values.getOrDefault("CLUSTER", "");
        if (kind.equals("AIX") || kind.equals("PATH")) {
            known.copy(source, "a path", values.getOrDefault("CLUSTER", values.getOrDefault("AIX", "")), name);
        } else if (kind.equals("DATA")) {
            if (number("KEYLEN") > 0 && number("RKP") >= 0) {
                known.add(cluster, new Fact.Key(source, Fact.Authority.CATALOG, (int) number("KEYLEN"), (int)
                        number("RKP")));
            }
            if (number("MAXLRECL") > 0) {
                known.add(
                        cluster,
                        new Fact.Length(
                                source,
                                Fact.Authority.CATALOG,
                                (int) number("MAXLRECL"),
                                number("MAXLRECL") != number("AVGLRECL")));
            }
            if (number("REC-TOTAL") >= 0) {
                known.add(cluster, new Fact.Count(source, number("REC-TOTAL")));
            }
        }
        values.clear();
    }
}
