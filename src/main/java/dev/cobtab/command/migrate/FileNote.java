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
 * @param sizes what {@link Target#measure} gave after the last load; none while one is under way
 * @param evidence null until that load is verified
 */
record FileNote(
        String fingerprint,
        List<String> tables,
        boolean isWhole,
        Map<String, Long> sizes,
        @Nullable Evidence evidence) {
    static final FileNote NONE = new FileNote("", List.of(), true, Map.of(), null);

    FileNote with(@Nullable Evidence proof) {
        return new FileNote(fingerprint, tables, isWhole, sizes, proof);
    }

    /** The same tables, whose report has gone. */
    FileNote withoutLoad() {
        return new FileNote("", tables, isWhole, sizes, null);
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
                .object("sizes", () -> sizes.forEach(json::number));
        Evidence proof = evidence;
        if (proof != null) {
            json.object("evidence", () -> EvidenceJson.write(json, proof));
        }
    }

    static FileNote read(Document json) {
        Map<String, Long> sizes = new TreeMap<>();
        json.get("sizes")
                .entries()
                .forEach(size ->
                        sizes.put(size.key(), Long.parseLong(size.value().string())));
        return new FileNote(
                json.string("fingerprint"),
                json.each("ownTables", Document::string),
                Boolean.parseBoolean(json.string("oneLoad")),
                sizes,
                json.get("evidence").isNull() ? null : EvidenceJson.read(json.get("evidence")));
    }
}
