package dev.cobtab.command.migrate;

import dev.cobtab.format.text.JsonText;
import dev.cobtab.option.Document;
import dev.cobtab.signoff.Evidence;
import dev.cobtab.signoff.EvidenceJson;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a migration remembers of one file. It is written before a load, after it, and after its proof, so that a run which is
 * killed anywhere leaves a note that is true.
 *
 * @param fingerprint of all that decides the rows; empty if the last load may not have ended
 * @param tables those that the migration made, or found empty, and so may replace
 * @param isWhole whether they hold only the rows of one load, as against those of several merges
 * @param sizes what {@link Target#measure} gave after the last load that is known to have ended
 * @param pending the rows of each table after a load that may have been committed since
 * @param evidence null until that load is verified
 */
record FileNote(
        String fingerprint,
        List<String> tables,
        boolean isWhole,
        Map<String, Long> sizes,
        Map<String, Long> pending,
        @Nullable Evidence evidence) {
    static final FileNote NONE = ofLoad("", List.of(), true, Map.of());

    static FileNote ofLoad(String fingerprint, List<String> tables, boolean isWhole, Map<String, Long> sizes) {
        return new FileNote(fingerprint, tables, isWhole, sizes, Map.of(), null);
    }

    FileNote with(@Nullable Evidence proof) {
        return new FileNote(fingerprint, tables, isWhole, sizes, pending, proof);
    }

    FileNote committing(Map<String, Long> rows) {
        return new FileNote(fingerprint, tables, isWhole, sizes, rows, null);
    }

    /** The same tables, whose report has gone. */
    FileNote withoutLoad() {
        return new FileNote("", tables, isWhole, sizes, pending, null);
    }

    /** Whether a table of this size may be as the migration left it. */
    boolean explains(String table, long size) {
        return size == 0 || size == sizes.getOrDefault(table, 0L) || size == pending.getOrDefault(table, 0L);
    }

    /** The tables that it may have rows in. */
    List<String> allTables() {
        return Stream.concat(tables.stream(), sizes.keySet().stream())
                .distinct()
                .toList();
    }

    void write(JsonText json) {
        json.text("fingerprint", fingerprint)
                .texts("ownTables", tables)
                .truth("oneLoad", isWhole)
                .object("sizes", () -> sizes.forEach(json::number))
                .object("pending", () -> pending.forEach(json::number));
        Evidence proof = evidence;
        if (proof != null) {
            json.object("evidence", () -> EvidenceJson.write(json, proof));
        }
    }

    static FileNote read(Document json) {
        return new FileNote(
                json.string("fingerprint"),
                json.each("ownTables", Document::string),
                Boolean.parseBoolean(json.string("oneLoad")),
                numbers(json.get("sizes")),
                numbers(json.get("pending")),
                json.get("evidence").isNull() ? null : EvidenceJson.read(json.get("evidence")));
    }

    private static Map<String, Long> numbers(Document json) {
        Map<String, Long> numbers = new TreeMap<>();
        json.entries()
                .forEach(member ->
                        numbers.put(member.key(), Long.parseLong(member.value().string())));
        return numbers;
    }
}
