package dev.cobtab.expr;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.syntax.Syntax;
import dev.cobtab.table.Schema;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The names inside a routine: its arguments, each of which stands for what the call passed. */
record RoutineScope(Environment.Routine routine, Syntax.Call call, Binder caller) implements Scope {
    RoutineScope {
        if (caller.isInside(routine)) {
            throw Diagnostic.of("the routine " + routine.name() + " calls itself")
                    .at(call.place())
                    .help("rewrite it without recursion")
                    .inputFault();
        }
        if (call.arguments().size() != routine.arguments().size()) {
            throw Diagnostic.of(routine.name() + " takes "
                            + Words.count(routine.arguments().size(), "argument"))
                    .at(call.place())
                    .help("call it as " + routine.name() + "(" + String.join(", ", routine.arguments()) + ")")
                    .inputFault();
        }
    }

    @Override
    public Collection<String> names() {
        return routine.arguments();
    }

    @Override
    public @Nullable Node name(Syntax.Reference reference, Binder binder) {
        int position = routine.arguments().stream().map(Schema::fold).toList().indexOf(Schema.fold(reference.name()));
        return position < 0 ? null : caller.bind(call.arguments().get(position));
    }
}
