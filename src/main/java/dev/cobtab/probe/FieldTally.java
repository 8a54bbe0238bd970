package dev.cobtab.probe;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.table.Bytes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The evidence of one field, added up over its rows. */
final class FieldTally {
    private static final FieldEvidence[] KINDS = FieldEvidence.values();

    private static final int FEWEST_PACKED = 8;

    final Item item;
    private final int[] counts = new int[KINDS.length];

    /** Any bytes are a binary number or a float, so one that only repeats is no further evidence. */
    private final @Nullable Set<Long> seen;

    private final BitSet unlikelyStarts = new BitSet(0);
    private int packed;

    int rows;
    int support;
    int against;

    FieldTally(Item item) {
        this.item = item;
        seen = item.storage() instanceof Storage.Binary || item.storage() instanceof Storage.Floating
                ? new HashSet<>()
                : null;
    }

    void add(DecodedField field, int row, FieldEvidence evidence) {
        if (seen != null
                && field.isPresent(row)
                && !seen.add(Bytes.load(field.data(), field.start(row)) & Bytes.lowBytes(Math.min(8, item.size())))) {
            return;
        }
        if (item.storage() instanceof Storage.Binary && field.isPresent(row)) {
            addBinary(field.data(), field.start(row), evidence);
        }
        counts[evidence.ordinal()]++;
        rows++;
        int bits = evidence.bits(item.size());
        if (bits > 0) {
            support += bits;
        } else {
            against -= bits;
        }
    }

    private void addBinary(byte[] data, int start, FieldEvidence evidence) {
        if (evidence.isStrong()) {
            unlikelyStarts.set(data[start] & 0xFF);
        }
        String nibbles = Words.hex(data, start, start + item.size());
        int sign = nibbles.length() - 1;
        boolean valid = "CDF".indexOf(nibbles.charAt(sign)) >= 0;
        for (int at = 0; at < sign; at++) {
            valid &= nibbles.charAt(at) <= '9';
        }
        packed += valid ? 1 : 0;
    }

    int unlikelyStarts() {
        return unlikelyStarts.cardinality();
    }

    /** To be called after the last row. A binary number is a valid packed one now and then, but not each time. */
    void finish() {
        int filled = rows - count(FieldEvidence.BLANK);
        if (packed >= FEWEST_PACKED && packed == filled) {
            Arrays.fill(counts, 0);
            counts[FieldEvidence.PACKED.ordinal()] = filled;
            counts[FieldEvidence.BLANK.ordinal()] = rows - filled;
            support = 0;
            against = -FieldEvidence.PACKED.weight * filled;
        }
    }

    int score() {
        return support - against;
    }

    int count(FieldEvidence... kinds) {
        int count = 0;
        for (FieldEvidence kind : kinds) {
            count += counts[kind.ordinal()];
        }
        return count;
    }

    /** Whether over half of the rows that are not blank are of these kinds. */
    boolean isMostly(FieldEvidence... kinds) {
        return 2 * count(kinds) > rows - count(FieldEvidence.BLANK);
    }

    /** Whether a good part of its rows speak strongly against its declaration. */
    boolean objects() {
        int strong = 0;
        for (FieldEvidence kind : KINDS) {
            strong += kind.isStrong() ? counts[kind.ordinal()] : 0;
        }
        return strong >= 2 && 3 * strong >= rows - count(FieldEvidence.BLANK);
    }

    /** How its rows look, by the kind that weighs most against it, or else the commonest. */
    String describe() {
        FieldEvidence worst = KINDS[0];
        for (FieldEvidence kind : KINDS) {
            boolean more =
                    against > 0 ? count(kind) * kind.weight < count(worst) * worst.weight : count(kind) > count(worst);
            worst = more ? kind : worst;
        }
        return worst.label + " in " + Words.number(count(worst)) + " of "
                + Words.count(rows, seen == null ? "row" : "distinct value");
    }
    /** Whether a good part of its rows speak against its declaration at all. */
    boolean isOftenOdd() {
        int odd = 0;
        for (FieldEvidence kind : KINDS) {
            odd += kind.weight < 0 ? counts[kind.ordinal()] : 0;
        }
        return odd >= 2 && 6 * odd >= rows - count(FieldEvidence.BLANK);
    }

    /** Whether about the same share of its rows are of each kind. */
    boolean looksLike(FieldTally other) {
        double apart = 0;
        for (int kind = 0; kind < counts.length; kind++) {
            apart += Math.abs(counts[kind] / (rows + 1.0) - other.counts[kind] / (other.rows + 1.0));
        }
        return apart < 0.05;
    }
}
