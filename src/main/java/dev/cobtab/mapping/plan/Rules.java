package dev.cobtab.mapping.plan;

import dev.cobtab.codec.CodePage;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.expr.Environment;
import java.util.List;

/**
 * What the user says about a file beyond its copybook.
 *
 * @param when ITEM: CONDITION
 * @param fields NAME=TYPE
 * @param childOf CHILD=PARENT
 */
public record Rules(
        CodePage page,
        List<PlacedText> when,
        Redefines redefines,
        List<PlacedText> fields,
        List<PlacedText> skip,
        List<PlacedText> childOf,
        Empties empties,
        int recordOffset,
        Environment environment) {
    /** What becomes of a REDEFINES set that no rule settles. */
    public enum Redefines {
        STOP,
        INLINE,
        FIRST,
        ALL
    }

    /** Whether occurrences that hold only spaces, low-values or zeros become rows. */
    public enum Empties {
        KEEP,
        SKIP
    }

    public Rules with(Redefines other, List<PlacedText> otherWhen) {
        return new Rules(page, otherWhen, other, fields, skip, childOf, empties, recordOffset, environment);
    }
}
