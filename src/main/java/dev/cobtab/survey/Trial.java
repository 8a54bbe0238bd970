package dev.cobtab.survey;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.handover.Fact;
import dev.cobtab.inspection.Inspection;
import dev.cobtab.inspection.Inspector;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.probe.FileSamples;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Fit;
import dev.cobtab.record.Chunk;
import dev.cobtab.spec.SourceSpec;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One layout, held against one file's bytes as {@code inspect} does it.
 *
 * @param reading null if no options make it convert
 * @param objection why it does not suit the file, or empty
 * @param guess what its options leave in doubt, or empty
 */
record Trial(
        LayoutChoice choice,
        @Nullable SourceSpec reading,
        @Nullable Fit fit,
        String objection,
        String guess,
        List<String> remarks) {
    /** A header and a trailer may be bad in a file of any size. */
    private static final int BAD_ALLOWED = 2;

    private static final int RECORDS_TO_EACH_BAD = 10;
    private static final int SHORTEST_HIDDEN_FIELD = 4;

    /** @param lengths what the members say of the records, the most trusted first */
    static Trial of(LayoutChoice choice, Settings given, FileSamples samples, List<Fact.Length> lengths) {
        Trial unaided = inspected(choice, choice.settings(given), samples, lengths);
        Fact.Length length =
                nearest(lengths, unaided.fit == null ? 0 : unaided.fit.model().longestRecord());
        if (unaided.suits()
                || length == null
                || length.mayVary()
                || samples.start().size() % length.length() != 0) {
            return unaided;
        }
        // Text alone may not show where the records end.
        Trial told = inspected(
                choice,
                choice.settings(given)
                        .put(ReadOptions.LRECL, (long) length.length())
                        .put(ReadOptions.RECORD_OFFSET, 0L),
                samples,
                lengths);
        return told.suits() ? told : unaided;
    }

    /** The first that gives this length, or else the first. Members often disagree. */
    static Fact.@Nullable Length nearest(List<Fact.Length> lengths, int wanted) {
        return lengths.stream()
                .min(Comparator.comparing(length -> length.length() != wanted))
                .orElse(null);
    }

    private static Trial inspected(
            LayoutChoice choice, Settings settings, FileSamples samples, List<Fact.Length> lengths) {
        Inspection found;
        try {
            found = new Inspector(SourceOptions.parse(settings), samples).inspect();
        } catch (CobtabException fault) {
            return new Trial(choice, null, null, fault.diagnostic().message(), "", List.of());
        }
        SourceSpec reading = found.reading();
        Fit fit = found.fit();
        if (reading == null || fit == null) {
            return new Trial(choice, null, fit, why(found), "", List.of());
        }
        List<String> remarks = found.findings().stream()
                .filter(finding -> finding.certainty() == Finding.Certainty.GUESS
                        && finding.topic() != Finding.Topic.FORMAT
                        && finding.topic() != Finding.Topic.FIELDS)
                .map(Finding::sentence)
                .toList();
        String guess = found.findings().stream()
                .filter(finding -> finding.certainty() == Finding.Certainty.GUESS
                        && (finding.topic() == Finding.Topic.RULES || finding.topic() == Finding.Topic.DAMAGE))
                .map(Finding::text)
                .collect(joining("; "));
        if (guess.isEmpty() && fit.hasOddField() && !fit.isFirm()) {
            guess = "a field mostly holds what its picture does not suggest, as under another version of the copybook";
        }
        if (guess.isEmpty() && hasDataInFiller(fit)) {
            guess =
                    "a FILLER holds other data in most records, as if fields had been added since this version of the copybook";
        }
        return new Trial(
                choice,
                reading,
                fit,
                strain(reading, fit, nearest(lengths, fit.lengths().max().orElse(0))),
                guess,
                remarks);
    }

    /** Only the plain case counts: one record type, and a FILLER at a fixed place. */
    private static boolean hasDataInFiller(Fit fit) {
        Item root = fit.model().layout().root();
        if (!fit.hasStrays()
                || root.children().size() > 1
                || fit.chunks().isEmpty()
                || fit.model().variesWithinType()) {
            return false;
        }
        Chunk chunk = fit.chunks().get(0).chunk();
        return root.children().get(0).overlays().stream()
                .filter(views -> views.size() == 1
                        && views.get(0).isFiller()
                        && views.get(0).storage() != null
                        && views.get(0).size() >= SHORTEST_HIDDEN_FIELD)
                .map(views -> views.get(0))
                .anyMatch(filler -> 2
                                * IntStream.range(0, chunk.count())
                                        .mapToObj(chunk::source)
                                        .map(record -> Words.hex(
                                                record,
                                                Math.min(record.length, filler.offset()),
                                                Math.min(record.length, filler.end())))
                                        .distinct()
                                        .count()
                        > Math.max(chunk.count(), SHORTEST_HIDDEN_FIELD));
    }

    private static String why(Inspection found) {
        for (Finding.Topic topic :
                List.of(Finding.Topic.DAMAGE, Finding.Topic.DOUBTS, Finding.Topic.MISFIT, Finding.Topic.FIT)) {
            for (Finding finding : found.findings()) {
                if (finding.topic() == topic) {
                    return finding.text();
                }
            }
        }
        return found.findings().isEmpty()
                ? "it does not fit"
                : found.findings().get(0).text();
    }

    /** Enough options make nearly any layout fit some part of a file, so a survey takes none that leaves bytes out. */
    private static String strain(SourceSpec reading, Fit fit, Fact.@Nullable Length length) {
        if (reading.rules().recordOffset() > 0
                || reading.framing().skipStart() > 0
                || reading.framing().skipEnd() > 0
                || !reading.copybook().replacements().isEmpty()) {
            return "it fits only if bytes are passed over or its text is changed; `cobtab inspect` says how";
        }
        int described = fit.model().longestRecord();
        int longest = fit.lengths().max().orElse(0);
        boolean fixed = fit.framing().format().isFixed();
        boolean isKnownPadding = length != null && length.length() == longest;
        if (fit.hasTails()
                || (fixed
                        && longest != described
                        && !isKnownPadding
                        && fit.model().segments().isEmpty())
                || fit.hasLinesThatEndEarly()) {
            return "the records have " + (fixed ? "" : "up to ") + Words.count(longest, "byte") + ", and it describes "
                    + Words.number(described);
        }
        if (fixed && length != null && !length.mayVary() && !isKnownPadding && !fit.isFirm()) {
            return length.source() + " gives the records " + Words.count(length.length(), "byte")
                    + ", and it describes " + Words.number(described);
        }
        return isMostlyGood(fit.badCount(), fit.records())
                ? ""
                : Words.number(fit.badCount()) + " of the first " + Words.count(fit.records(), "record")
                        + " do not fit it";
    }

    static boolean isMostlyGood(long bad, long records) {
        return bad == 0 || (bad <= BAD_ALLOWED && 2 * bad < records) || RECORDS_TO_EACH_BAD * bad <= records;
    }

    boolean suits() {
        return objection.isEmpty();
    }

    /** Whether the bytes show where its fields lie, which a lead that is only a likeness of names needs. */
    boolean isConfirmed() {
        return fit != null && (fit.isChecked() || fit.isAligned());
    }

    /** Each named field's place and storage. Two layouts of one shape give the same values. */
    Set<String> shape() {
        Set<String> fields = new HashSet<>();
        for (Item item : requireNonNull(fit).model().layout().root().tree()) {
            if (!item.isFiller() && (item.storage() != null || item.occurs() != null)) {
                fields.add(item.offset() + " " + item.end() + " " + item.storage());
            }
        }
        return fields;
    }

    /** Whether it has each of the other's numbers, and cuts its texts no less finely. */
    boolean refines(Trial other) {
        Set<String> own = shape();
        List<Item> items = requireNonNull(fit).model().layout().root().tree();
        for (Item item : requireNonNull(other.fit).model().layout().root().tree()) {
            if (item.storage() == null
                    || item.isFiller()
                    || own.contains(item.offset() + " " + item.end() + " " + item.storage())) {
                continue;
            }
            boolean isCutFurther = item.storage() instanceof Storage.Text
                    && items.stream().anyMatch(part -> part.offset() == item.offset())
                    && items.stream().anyMatch(part -> part.end() == item.end());
            if (!isCutFurther) {
                return false;
            }
        }
        return own.size() >= other.shape().size();
    }
}
