package dev.cobtab.probe;

import static java.util.Objects.requireNonNull;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.mapping.decode.DecodedField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** For each row that has a REDEFINES set, how well each of its items suits the bytes. */
final class SetScores {
    private static final int UNEXPLAINED_BYTES = 30;
    private static final int EXACT_LENGTH = 8;

    final List<Item> members;
    final List<Row> rows = new ArrayList<>();

    /** One occurrence of the set. */
    static final class Row {
        final int chunk;
        final DecodedField.Spot spot;
        final int[] scores;
        final boolean[] faulty;
        int recordLength;

        /** The bytes from the start of the set to the end of the record. */
        int room;

        Row(int chunk, DecodedField.Spot spot, int members) {
            this.chunk = chunk;
            this.spot = spot;
            scores = new int[members];
            faulty = new boolean[members];
        }

        boolean prefersOtherThan(int member, int lead) {
            return Arrays.stream(scores).anyMatch(score -> score >= scores[member] + lead);
        }
    }

    SetScores(Fit fit, List<Item> set) {
        // A PIC X that only reserves the room suits anything.
        members = set.size() > 2
                        && set.get(0).storage() instanceof Storage.Text
                        && set.get(1).storage() == null
                ? set.subList(1, set.size())
                : set;
        int size = set.stream().mapToInt(Item::end).max().orElseThrow()
                - set.get(0).offset();
        for (int chunk = 0; chunk < fit.chunks.size(); chunk++) {
            Map<DecodedField.Spot, Row> found = new LinkedHashMap<>();
            for (int member = 0; member < members.size(); member++) {
                score(fit, chunk, member, size, found);
            }
            rows.addAll(found.values());
        }
        // Records that always have room for the longest item may be padded, so their length says nothing.
        if (fit.framing.format().hasTrueLengths() && rows.stream().anyMatch(row -> row.room < size)) {
            rows.forEach(this::weighLength);
        }
    }

    private void weighLength(Row row) {
        for (int member = 0; member < members.size(); member++) {
            Item item = members.get(member);
            row.scores[member] += row.room == item.end() - item.offset() ? EXACT_LENGTH : 0;
        }
    }

    private void score(Fit fit, int chunk, int member, int size, Map<DecodedField.Spot, Row> found) {
        Item item = members.get(member);
        CodePage page = fit.model.rules().page();
        List<Item> selection =
                item.tree().stream().filter(fit.fields::containsKey).toList();
        int named =
                selection.stream().mapToInt(leaf -> lastEnd(leaf, item)).max().orElse(item.end()) - item.offset();
        Set<Row> measured = new HashSet<>();
        for (Item leaf : selection) {
            DecodedField field = requireNonNull(fit.fields.get(leaf)).get(chunk);
            for (int index = 0; index < field.rows(); index++) {
                Row row = found.computeIfAbsent(
                        field.spotAround(item, index), spot -> new Row(chunk, spot, members.size()));
                FieldEvidence look = FieldEvidence.of(field, index, fit.kinds);
                row.scores[member] += look.weight;
                row.faulty[member] |= look == FieldEvidence.BAD || look == FieldEvidence.ABSENT;
                if (measured.add(row)) {
                    row.recordLength = fit.chunks.get(chunk).chunk().sourceLength(field.record(index));
                    int start = field.start(index) - leaf.offset() + item.offset();
                    int end = Math.min(start + size, field.recordEnd(index));
                    long unexplained = IntStream.range(start + named, end)
                            .filter(at -> field.data()[at] != 0 && field.data()[at] != (byte) page.space())
                            .count();
                    row.room = field.recordEnd(index) - start;
                    row.scores[member] -= (int) Math.min(UNEXPLAINED_BYTES, 2 * unexplained);
                }
            }
        }
    }

    /** Where a field's last occurrence inside an item ends. */
    private static int lastEnd(Item leaf, Item outer) {
        int end = leaf.offset() + leaf.size();
        for (Item part = leaf; part != null && part.isWithin(outer); part = part.parent()) {
            end += part.end() - part.offset() - part.size();
        }
        return end;
    }
}
