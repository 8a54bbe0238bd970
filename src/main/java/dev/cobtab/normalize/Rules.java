package dev.cobtab.normalize;

import dev.cobtab.codec.CodePage;
import dev.cobtab.expr.Environment;
import dev.cobtab.expr.Expression;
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
        List<Expression> when,
        Redefines redefines,
        List<Expression> fields,
        List<Expression> skip,
        List<Expression> childOf,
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

    public Rules with(Redefines other, List<Expression> otherWhen) {
        return new Rules(page, otherWhen, other, fields, skip, childOf, empties, recordOffset, environment);
    }
}
