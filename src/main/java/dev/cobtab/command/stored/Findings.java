package dev.cobtab.command.stored;

import dev.cobtab.pipeline.BadRecord;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** How completely the tables hold the converted records of one chunk, or of all chunks so far. */
final class Findings {
    /** How many of something, and in which fields. */
    static final class Tally {
        final Set<String> names = new LinkedHashSet<>();
        long count;

        void add(Tally other) {
            names.addAll(other.names);
            count += other.count;
        }
    }

    /** Records that have bytes which the tables lack, and where the first such byte is. */
    static final class Loss {
        List<String> first = List.of();
        long records;

        void note(long key, int offset) {
            if (records++ == 0) {
                first = List.of("first at key " + key + ", offset " + offset);
            }
        }

        void add(Loss later) {
            first = records == 0 ? later.first : first;
            records += later.records;
        }
    }

    final Tally nulled = new Tally();
    final Tally rounded = new Tally();
    final Loss nullViews = new Loss();
    final Loss otherBytes = new Loss();
    long emptyOccurrences;
    Reconciliation.Outcomes outcomes = Reconciliation.Outcomes.NONE;

    void add(Findings later) {
        nulled.add(later.nulled);
        rounded.add(later.rounded);
        nullViews.add(later.nullViews);
        otherBytes.add(later.otherBytes);
        emptyOccurrences += later.emptyOccurrences;
        outcomes = outcomes.plus(later.outcomes);
    }

    void addNulled(List<BadRecord> bad) {
        for (BadRecord record : bad) {
            if (!record.rejected()) {
                nulled.count++;
                record.faults().forEach(fault -> nulled.names.add(withoutSubscripts(fault.field())));
            }
        }
    }

    /** A fault names an occurrence, as in AMOUNT(2,1). */
    static String withoutSubscripts(String field) {
        return field.replaceFirst("\\([\\d,]+\\)$", "");
    }
}
