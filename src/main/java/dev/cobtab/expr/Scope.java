package dev.cobtab.expr;

import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.syntax.Syntax;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What the names in an expression mean where it is used. */
public interface Scope {
    /** The names that exist here, for telling A-B from a subtraction and for suggestions. */
    Collection<String> names();

    /** A new node for a name, or null if there is no such name. */
    @Nullable
    Node name(Syntax.Reference reference, Binder binder);

    /** A new node for an @ variable that only this scope has. */
    default @Nullable Node variable(Syntax.SystemVariable variable) {
        return null;
    }

    /** A new node for a function that only this scope has. */
    default @Nullable Node call(Syntax.Call call, Binder binder) {
        return null;
    }

    /** Whether the expression is one that release 0.1.0 stored, and must mean what it meant then. */
    default boolean isFormer() {
        return false;
    }

    /** Whether the names are fields of a source record, whose comparisons are null only where it has no such field. */
    default boolean isRecord() {
        return false;
    }
}
