package dev.cobtab.probe;

import static java.util.Objects.requireNonNull;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.mapping.decode.ChunkDecoder;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.record.Chunk;
import dev.cobtab.table.DecimalVector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells a header or a trailer from the records between, where the copybook describes only those. */
public final class ControlRecords {
    private static final List<String> HEADER_WORDS = List.of("HDR", "HEADER", "HEAD", "UHL", "BOF");
    private static final List<String> TRAILER_WORDS =
            List.of("TRL", "TRAILER", "TRLR", "TLR", "EOF", "FOOTER", "FTR", "UTL");
    private static final int FEWEST_RECORDS = 5;
    private static final int MOST_FIELDS = 40;

    private final Fit fit;
    private final ChunkDecoder decoder;
    private final Chunk chunk;

    /** @param fit some records at one end of a file */
    private ControlRecords(Fit fit, ChunkDecoder decoder) {
        this.fit = fit;
        this.decoder = decoder;
        chunk = decoder.chunk();
    }

    /** Why the first of some records is a header, or null. */
    public static @Nullable String header(Fit start) {
        return start.chunks.isEmpty() ? null : new ControlRecords(start, start.chunks.get(0)).mark(0, HEADER_WORDS);
    }

    /** Why the last of some records is a trailer, or null. */
    public static @Nullable String trailer(Fit end) {
        if (end.chunks.isEmpty()) {
            return null;
        }
        ControlRecords records = new ControlRecords(end, end.chunks.get(end.chunks.size() - 1));
        return records.mark(records.chunk.count() - 1, TRAILER_WORDS);
    }

    /** The field whose last value is the sum of all its others, or null. */
    public static @Nullable Item total(List<Chunk> whole, TableModel model) {
        Map<Item, Sum> sums = new LinkedHashMap<>();
        ChunkDecoder decoder = new ChunkDecoder(model, OnError.REJECT);
        for (Chunk chunk : whole) {
            decoder.decode(chunk);
            for (DecodedField field : DecodedField.allOf(decoder)) {
                if (field.values() instanceof DecimalVector numbers && field.rows() == chunk.count()) {
                    Sum sum = sums.computeIfAbsent(field.item(), item -> new Sum());
                    for (int row = 0; row < field.rows(); row++) {
                        sum.add(decoder.isConverted(row) ? numbers.values()[row] : 0);
                    }
                }
            }
        }
        return sums.keySet().stream()
                .filter(item -> requireNonNull(sums.get(item)).endsInTotal())
                .findFirst()
                .orElse(null);
    }

    private static final class Sum {
        long before;
        long last;
        int changes;

        void add(long value) {
            changes += value != last ? 1 : 0;
            before += last;
            last = value;
        }

        /** Small counts meet their sum by chance. */
        boolean endsInTotal() {
            return changes >= FEWEST_RECORDS && last >= 1000 && last == before;
        }
    }

    private @Nullable String mark(int record, List<String> words) {
        if (chunk.count() < FEWEST_RECORDS || !decoder.isConverted(record)) {
            return null;
        }
        String own = characters(record);
        for (String word : words) {
            if (opensWith(own, word)
                    && others(record).noneMatch(other -> characters(other).contains(word.substring(0, 3)))) {
                return "it is marked " + word;
            }
        }
        // A code such as H or T, where all the records between have one other.
        char code = own.isEmpty() ? ' ' : own.charAt(0);
        boolean coded = code == words.get(0).charAt(0)
                && fit.tallies.keySet().iterator().next().size() <= 2
                && others(record)
                                .map(other -> chunk.data()[chunk.starts()[other]])
                                .distinct()
                                .count()
                        == 1
                && others(record).noneMatch(other -> characters(other).startsWith(String.valueOf(code)));
        return coded && lacksText(record)
                ? "its type is " + code + ", and it lacks text that all the others have"
                : null;
    }

    /** The word stands first, or after a key of zeros or nines. */
    private static boolean opensWith(String record, String word) {
        int at = 0;
        while (at < record.length() && "09 *".indexOf(record.charAt(at)) >= 0) {
            at++;
        }
        int end = at + word.length();
        return record.startsWith(word, at) && (end == record.length() || !Character.isLetter(record.charAt(end)));
    }

    private boolean lacksText(int record) {
        for (List<DecodedField> chunks : fit.fields.values()) {
            DecodedField field = chunks.get(fit.chunks.indexOf(decoder));
            if (field.rows() == chunk.count()
                    && field.item().storage() instanceof Storage.Text
                    && field.item().offset() > 0
                    && !hasLetter(field, record)
                    && others(record).allMatch(other -> hasLetter(field, other))) {
                return true;
            }
        }
        return false;
    }

    private boolean hasLetter(DecodedField field, int row) {
        return field.isPresent(row)
                && IntStream.range(
                                field.start(row),
                                field.start(row) + field.item().size())
                        .anyMatch(at -> ByteKinds.isLetter(fit.kinds.at(field.data(), at)));
    }

    /** The records but for the first and the last, of which one may be a header and the other a trailer. */
    private IntStream others(int record) {
        return IntStream.range(1, chunk.count() - 1).filter(other -> other != record);
    }

    private String characters(int record) {
        int start = chunk.starts()[record];
        return FieldEvidence.characters(
                chunk.data(),
                start,
                start + Math.min(32, chunk.sourceLength(record)),
                fit.model.rules().page());
    }

    /**
     * Whether some field's last value is at least all those at the start and before it together, as a total must be unless
     * some are negative. Among very many fields one always is.
     *
     * @param apart whether the two have no record in common
     */
    public static boolean endsInLargest(Fit start, Fit end, boolean apart) {
        if (end.fields.size() > MOST_FIELDS) {
            return false;
        }
        for (List<DecodedField> chunks : end.fields.values()) {
            DecodedField field = chunks.get(chunks.size() - 1);
            List<DecodedField> first = start.fields.get(field.item());
            if (field.rows() > 2 && first != null && field.values() instanceof DecimalVector numbers) {
                long before = sum(field, field.rows() - 1)
                        + (apart ? sum(first.get(0), first.get(0).rows()) : 0);
                if (before > 0 && numbers.values()[field.rows() - 1] >= before) {
                    return true;
                }
            }
        }
        return false;
    }

    private static long sum(DecodedField field, int rows) {
        long sum = 0;
        for (int row = 0; row < rows; row++) {
            sum += ((DecimalVector) field.values()).values()[row];
        }
        return sum;
    }
}
