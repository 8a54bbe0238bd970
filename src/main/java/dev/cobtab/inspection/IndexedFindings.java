package dev.cobtab.inspection;

import static java.util.stream.Collectors.joining;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Layout;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.IndexedHeader;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the header of a Micro Focus indexed file says. */
final class IndexedFindings {
    private IndexedFindings() {}

    /** Why an indexed file cannot be read under any options. */
    static Optional<Finding> fatal(Sample sample, SourceSpec given) {
        Framing framing = given.framing().resolve(1, given.page());
        IndexedHeader header = sample.indexedHeader(framing.skipStart());
        boolean asIndexed = framing.format() == RecordFormat.AUTO
                || framing.asHeaderSays(sample.bytes()).format() == RecordFormat.INDEXED;
        if (header == null || !asIndexed) {
            return Optional.empty();
        }
        Diagnostic broken = sample.frame(framing.as(RecordFormat.INDEXED), null, Integer.MAX_VALUE)
                .broken();
        if (broken != null) {
            return damage(broken.message() + ": " + String.join("; ", broken.hints()));
        }
        long size = sample.size() - framing.skipStart() - framing.skipEnd();
        if (header.hasIndex() && sample.size() >= 0 && size != header.fileSize()) {
            return damage("the header of this Micro Focus indexed file says that it has "
                    + Words.count(header.fileSize(), "byte") + ": copy the whole file again");
        }
        return Optional.empty();
    }

    private static Optional<Finding> damage(String text) {
        return Optional.of(Finding.seen(Finding.Topic.DAMAGE, text));
    }

    /** @param plan null without a copybook */
    static List<Finding> of(Sample sample, Framing framing, @Nullable SourcePlan plan) {
        IndexedHeader header = sample.indexedHeader(framing.skipStart());
        if (header == null || framing.format() != RecordFormat.INDEXED) {
            return List.of();
        }
        List<String> facts = new ArrayList<>();
        facts.add("its header says: format " + header.format() + ", with "
                + (header.records() > 0 ? Words.count(header.records(), "record") : "records") + " of up to "
                + Words.count(header.longestRecord(), "byte"));
        if (!header.hasIndex()) {
            facts.add("its keys are in its .idx file, which is not read; name the primary one with --primary-key");
        }
        List<IndexedHeader.Key> keys = header.keys();
        for (int i = 0; i < keys.size(); i++) {
            facts.add(describe(keys.get(i), i == 0, plan));
        }
        return facts.stream()
                .map(fact -> Finding.seen(Finding.Topic.FORMAT, fact))
                .toList();
    }

    private static String describe(IndexedHeader.Key key, boolean primary, @Nullable SourcePlan plan) {
        String text = (primary ? "its primary key is " : "an alternate key is ")
                + key.parts().stream()
                        .map(part -> Words.count(part.length(), "byte") + " at offset " + Words.number(part.offset()))
                        .collect(joining(" and "))
                + (key.allowsDuplicates() ? ", and may repeat" : "");
        if (plan == null) {
            return text;
        }
        String fields = String.join(",", fieldsOf(key, plan));
        if (fields.isEmpty()) {
            return text + "; the copybook has no named fields that fill just those bytes";
        }
        return primary && !key.allowsDuplicates() && takesKey(plan, fields)
                ? text + ". To key the tables by it, pass --primary-key " + Words.shellWord(fields)
                : text + ": " + fields;
    }

    /** None unless they fill each of its parts. */
    private static List<String> fieldsOf(IndexedHeader.Key key, SourcePlan plan) {
        Layout layout = plan.model().layout();
        List<String> names = new ArrayList<>();
        for (IndexedHeader.Part part : key.parts()) {
            int at = part.offset() - plan.spec().rules().recordOffset();
            int end = at + part.length();
            for (Item item : layout.root().tree()) {
                if (item.storage() != null && !item.isFiller() && item.offset() == at && item.end() <= end) {
                    names.add(layout.uniqueName(item));
                    at = item.end();
                }
            }
            if (at != end) {
                return List.of();
            }
        }
        return names;
    }

    private static boolean takesKey(SourcePlan plan, String fields) {
        try {
            return plan.keyedBy(fields).model().hasBusinessKeys();
        } catch (CobtabException unsuited) {
            return false;
        }
    }
}
