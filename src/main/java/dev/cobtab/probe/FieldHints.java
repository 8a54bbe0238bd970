package dev.cobtab.probe;

import static java.util.stream.Collectors.joining;

import dev.cobtab.codec.Codecs;
import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.ChunkDecoder;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.mapping.decode.UnmappedBytes;
import dev.cobtab.table.Batch;
import dev.cobtab.table.DatePattern;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What the values say that the copybook does not: dates, FILLER that holds data, and binary fields full of spaces. */
public final class FieldHints {
    private static final List<String> DATES = List.of(
            "YYYYMMDD",
            "YYYY-MM-DD",
            "YYYY/MM/DD",
            "DD.MM.YYYY",
            "DD/MM/YYYY",
            "MM/DD/YYYY",
            "YYYYDDD",
            "CYYMMDD",
            "DDMMYYYY",
            "MMDDYYYY",
            "DB2",
            "%yyyy-%mm-%dd %hh:%nn:%ss.6");
    private static final long YEAR_1900 = -25_567 * TimeVector.MICROS_PER_DAY;
    private static final long YEAR_2100 = 47_482 * TimeVector.MICROS_PER_DAY;

    private FieldHints() {}

    public static List<Finding> of(Fit fit) {
        List<Finding> found = new ArrayList<>();
        List<DatePattern> patterns = DATES.stream().map(DatePattern::new).toList();
        int space = fit.model.rules().page().space();
        fit.fields.forEach((item, chunks) -> {
            DecodedField field = chunks.get(0);
            if (field.isTentative()) {
                return;
            }
            if (item.storage() instanceof Storage.Binary) {
                long spaces = IntStream.range(0, field.rows())
                        .filter(row -> field.isPresent(row)
                                && FieldEvidence.isAll(
                                        field.data(), field.start(row), field.start(row) + item.size(), space))
                        .count();
                if (spaces > 0 && item.size() > 1) {
                    found.add(Finding.seen(
                            Finding.Topic.FIELDS,
                            item.name() + " is binary, and holds spaces in " + Words.count(spaces, "row")
                                    + ". They are read as a number, which may never have been set"));
                }
            }
            date(field, patterns, fit.model.layout()).ifPresent(found::add);
        });
        fillers(fit).ifPresent(found::add);
        found.addAll(scaledViews(fit));
        return found;
    }

    private static Optional<Finding> date(DecodedField field, List<DatePattern> patterns, Layout layout) {
        Vector values = field.values();
        Storage.Digits digits = Codecs.digitsOf(field.item().storage());
        if (!(values instanceof TextVector)
                && !(values instanceof DecimalVector && digits != null && digits.scale() == 0 && digits.count() <= 9)) {
            return Optional.empty();
        }
        List<String> texts = IntStream.range(0, Math.min(200, field.rows()))
                .filter(row -> !values.isNull(row))
                .mapToObj(values::text)
                .filter(text -> !text.matches("[0 ]*|9+|9999-12-31|99991231"))
                .distinct()
                .toList();
        boolean named = field.item().key().matches(".*(DATE|DOB|_DT|DT_|_TS|STAMP).*");
        List<DatePattern> fitting = patterns.stream()
                .filter(pattern -> texts.size() >= (named ? 1 : 5)
                        && texts.stream().allMatch(text -> {
                            long micros = pattern.parse(
                                    values instanceof TextVector
                                            ? text
                                            : "0".repeat(Math.max(0, Math.min(1, pattern.width() - text.length())))
                                                    + text);
                            return micros >= YEAR_1900 && micros < YEAR_2100;
                        }))
                .toList();
        String options = fitting.stream()
                .map(pattern -> "--field "
                        + Words.shellWord(
                                layout.uniqueName(field.item()) + (pattern.hasTime() ? "=timestamp(" : "=date(")
                                        + DATES.get(patterns.indexOf(pattern)) + ")"))
                .collect(joining(" or "));
        if (fitting.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                Finding.Topic.FIELDS,
                named && fitting.size() == 1 ? Finding.Certainty.LIKELY : Finding.Certainty.GUESS,
                field.item().name() + " holds dates (" + options + ")",
                ""));
    }

    /** Packed items over the same bytes are read as views, each at its own scale, though a record may mean only one. */
    private static List<Finding> scaledViews(Fit fit) {
        Map<Integer, DecodedField> byOffset = new HashMap<>();
        List<Finding> found = new ArrayList<>();
        fit.fields.forEach((item, chunks) -> {
            DecodedField field = chunks.get(0);
            DecodedField first = item.storage() instanceof Storage.Packed && !field.isTentative() && field.rows() > 0
                    ? byOffset.putIfAbsent(item.offset(), field)
                    : null;
            if (first != null
                    && first.values().type().scale() != field.values().type().scale()
                    && first.rowAt(field.spotAround(item, 0)) >= 0) {
                found.add(
                        Finding.guess(
                                Finding.Topic.RULES,
                                first.item().name() + " and " + item.name()
                                        + " are views of one number at different scales, and both are filled. If each record holds only one, add --when rules"));
            }
        });
        return found;
    }

    private static Optional<Finding> fillers(Fit fit) {
        Set<String> offsets = new LinkedHashSet<>();
        int runs = 0;
        for (ChunkDecoder chunk : fit.chunks) {
            Batch unmapped = new UnmappedBytes(chunk, Fillers.declared(fit.model), fit.framing.format()).find();
            for (int row = 0; row < unmapped.rows(); row++) {
                if (!unmapped.column(2).isNull(row)
                        && !unmapped.column(2).text(row).isEmpty()) {
                    runs++;
                    offsets.add(unmapped.column(1).text(row));
                }
            }
        }
        return runs == 0
                ? Optional.empty()
                : Optional.of(Finding.seen(
                        Finding.Topic.FIELDS,
                        "FILLER, or bytes past the layout, hold data " + Words.count(runs, "time")
                                + ", at record offset " + Words.list(offsets)
                                + ". convert keeps such bytes out of the tables, in the manifest and _unmapped.csv"));
    }
}
