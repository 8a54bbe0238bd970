package dev.cobtab.survey;

import static java.util.stream.Collectors.joining;

import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.handover.Member;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
import dev.cobtab.table.Schema;
import dev.cobtab.table.sort.KeyList;
import dev.cobtab.table.sort.RowKey;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Takes the first key that is named for a file and that its records bear out. */
final class KeySearch {
    /** So much of a file is read to confirm its key and to count it. */
    private static final long MOST_BYTES = 64 << 20;

    private static final int LEAST_RISING = 20;

    /** @param spelling as --primary-key takes it */
    record Named(String source, String spelling) {}

    private final Member file;
    private final SourcePlan keyless;
    private final List<String> evidence;
    private SourcePlan plan;
    private RecordScan scan;

    /** Throws if the file cannot be read to its end. */
    KeySearch(Member file, SourceSpec reading, List<String> evidence) {
        this.file = file;
        this.evidence = evidence;
        keyless = SourcePlan.of(reading);
        plan = keyless;
        scan = RecordScan.of(plan, file, MOST_BYTES, lane -> true);
    }

    SourcePlan plan() {
        return plan;
    }

    RecordScan scan() {
        return scan;
    }

    /** Returns why none of them holds, or empty. */
    String takeFirst(Stream<Named> keys) {
        Map<String, String> refusals = new LinkedHashMap<>();
        for (Iterator<Named> each = keys.iterator(); each.hasNext(); ) {
            Named key = each.next();
            String refusal = refusals.containsKey(key.spelling) ? "" : take(key.spelling);
            if (!refusal.isEmpty()) {
                refusals.put(key.spelling, key.source + " gives the key " + key.spelling + ", but " + refusal);
            } else if (!refusals.containsKey(key.spelling)) {
                evidence.addAll(refusals.values());
                evidence.add(key.source + " gives the key " + key.spelling + ", which no two records share");
                return "";
            }
        }
        return String.join("; ", refusals.values());
    }

    private String take(String key) {
        try {
            SourcePlan keyed = keyless.keyedBy(key);
            RecordScan with = RecordScan.of(keyed, file, MOST_BYTES, lane -> true);
            if (!Trial.isMostlyGood(with.bad(), with.records())) {
                return "that is blank in " + Words.count(with.bad() - scan.bad(), "record");
            }
            TableModel model = keyed.model();
            plan = model.keyedRegions().size() == 1
                    ? keyless.keyedBy(model.keyFields(model.keyedRegions().get(0)).stream()
                            .map(part -> model.layout().uniqueName(part.field().item()))
                            .collect(joining(",")))
                    : keyed;
            scan = with;
            return "";
        } catch (CobtabException fault) {
            if (fault.blame() == CobtabException.Blame.SYSTEM) {
                throw fault;
            }
            // The file has been read with no key, so this is the key's fault. The message for a repeated one holds its
            // value, and a migration file holds no data.
            String message = fault.diagnostic().message();
            return fault.diagnostic().place() instanceof Place.Source ? message : "two records have the same one";
        }
    }

    /** PAY-CUST-ID may rise too, but a customer can pay twice. */
    private static boolean isOwnIdentifier(Item field, Schema table) {
        List<String> words = KeyNames.ofColumn(field.key());
        return KeyNames.isIdentifier(field.key())
                && (words.size() < 2 || KeyNames.areAlike(KeyNames.last(words), KeyNames.ofRecord(table.name())));
    }

    /** With nothing else to go by: the first field, if it is named like a key and rises from each record to the next, as in an unloaded KSDS. */
    void takeRising() {
        TableModel model = keyless.model();
        Schema master = model.schemas().get(0);
        Item first = model.placements().stream()
                .filter(placed -> placed.table() == 0)
                .map(TableModel.Placement::item)
                .findFirst()
                .orElse(null);
        if (first == null
                || first.offset() > 0
                || scan.records() < LEAST_RISING
                || !isOwnIdentifier(first, master)
                || model.layout().root().children().size() > 1) {
            return;
        }
        RowKey key = new RowKey(new int[] {master.primaryKey().size()}, model.keyCollation());
        KeyList keys = new KeyList();
        boolean rises = RecordScan.of(keyless, file, MOST_BYTES, lane -> {
                                    key.encode(lane.table(0), keys);
                                    return keys.endOfRise(0) == keys.count();
                                })
                                .records()
                        == scan.records()
                && keys.endOfRise(0) == keys.count();
        if (rises && take(model.layout().uniqueName(first)).isEmpty()) {
            evidence.add("nothing names a key, but " + first.name() + " rises from each record to the next");
        }
    }
}
