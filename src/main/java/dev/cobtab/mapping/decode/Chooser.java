package dev.cobtab.mapping.decode;

import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.node.Rows;
import dev.cobtab.expr.syntax.Syntax;
import dev.cobtab.mapping.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries the rules of one REDEFINES set in order, each on the rows that those before it left. */
final class Chooser {
    /** Fewer rules than this are tried faster than a code is looked up. */
    private static final int LEAST_RULES_TO_RECALL = 4;

    /** Fewer rows than this do not pay for finding out what the rules read. */
    private static final int LEAST_ROWS_TO_RECALL = 10_000;

    private final RowFinder finder;
    private final List<Step.Option> options;
    private final @Nullable Node[] conditions;
    private final Rows open = new Rows((row, reason) -> {});
    private final Rows holding = new Rows((row, reason) -> {});
    private int[] chosen = {};
    private long rowsToGo = LEAST_ROWS_TO_RECALL;
    private @Nullable KnownCodes known;

    Chooser(Step.Choice choice, RowFinder rows) {
        finder = rows;
        options = choice.options();
        conditions = new Node[options.size()];
        for (int i = 0; i < conditions.length; i++) {
            Syntax condition = options.get(i).condition();
            conditions[i] = condition == null
                    ? null
                    : options.get(i).site().binder(rows).condition(condition);
        }
    }

    /** For each row, the index of its variant, or -1. */
    int[] choose(int from, int to) {
        chosen = chosen.length < to ? new int[2 * to] : chosen;
        open.setRange(from, to);
        if (known != null) {
            known.recall(open, chosen);
            tryRules();
            known.learn(chosen);
            return chosen;
        }
        tryRules();
        if (rowsToGo > 0 && rowsToGo <= to - from && conditions.length >= LEAST_RULES_TO_RECALL) {
            known = KnownCodes.of(options, finder);
        }
        rowsToGo -= to - from;
        return chosen;
    }

    private void tryRules() {
        int rest = -1;
        for (int i = 0; i < conditions.length && open.count() > 0; i++) {
            Node condition = conditions[i];
            if (condition == null) {
                rest = options.get(i).variant();
            } else {
                open.split(condition.test(open), holding);
                assign(holding, options.get(i).variant());
            }
        }
        assign(open, rest);
    }

    private void assign(Rows rows, int variant) {
        for (int i = 0; i < rows.count(); i++) {
            chosen[rows.index()[i]] = variant;
        }
    }
}
