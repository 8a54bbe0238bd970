package dev.cobtab.probe;

import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.ChunkDecoder;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.mapping.decode.UnmappedBytes;
import dev.cobtab.table.Batch;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the values say that the copybook does not: identifiers with leading zeros, and FILLER that holds data. */
public final class FieldHints {
    private static final Pattern IDENTIFIER =
            Pattern.compile("(.*_)?(ID|KEY|NO|NR|NBR|NUM|NUMBER|CODE|CD|ZIP|SSN|ACCT|ACCOUNT|PHONE|PIN)(_\\d+)?");

    private FieldHints() {}

    public static List<Finding> of(Fit fit) {
        List<Finding> found = new ArrayList<>();
        for (List<DecodedField> chunks : fit.fields.values()) {
            DecodedField field = chunks.get(0);
            if (isIdentifier(field) && hasLeadingZeros(field, fit.kinds)) {
                found.add(Finding.guess(
                        Finding.Topic.FIELDS,
                        field.item().name() + " is an identifier, and as a number it loses its leading zeros (--field "
                                + Words.shellWord(fit.model.layout().uniqueName(field.item()) + "=text")
                                + " keeps them)"));
            }
        }
        fillers(fit).ifPresent(found::add);
        return found;
    }

    private static boolean isIdentifier(DecodedField field) {
        return field.item().storage() instanceof Storage.Zoned zoned
                && !zoned.digits().signed()
                && zoned.digits().scale() == 0
                && zoned.length() > 1
                && !field.isTentative()
                && !field.isRetyped()
                && IDENTIFIER.matcher(field.item().key()).matches();
    }

    private static boolean hasLeadingZeros(DecodedField field, ByteKinds kinds) {
        return IntStream.range(0, field.rows())
                .anyMatch(row ->
                        !field.values().isNull(row) && kinds.at(field.data(), field.start(row)) == ByteKinds.ZERO);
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
