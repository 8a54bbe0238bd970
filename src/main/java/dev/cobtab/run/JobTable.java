package dev.cobtab.run;

import dev.cobtab.pipeline.Pipeline;
import dev.cobtab.table.Schema;
import org.jspecify.annotations.Nullable;

/** A table of a job, and once it is bound, where it flows. */
final class JobTable {
    final OpenSource origin;
    final String name;

    /** The kind of step that makes it, or empty for one of the source's own. */
    final String step;

    boolean consumed;
    boolean written;
    private @Nullable Pipeline pipeline;
    private int index;

    /** @param origin the source whose rows it is made from */
    JobTable(OpenSource origin, String name, String step) {
        this.origin = origin;
        this.name = name;
        this.step = step;
    }

    void bind(Pipeline carrier, int position) {
        pipeline = carrier;
        index = position;
    }

    @Nullable
    Pipeline pipeline() {
        return pipeline;
    }

    int index() {
        return index;
    }

    /** Null until it is bound. */
    @Nullable
    Schema schema() {
        return pipeline == null ? null : pipeline.tables().get(index);
    }

    boolean isOfSource() {
        return step.isEmpty();
    }

    /** Whether it only lies behind a flat shape, and so is never written and feeds no step. */
    boolean isHidden() {
        return isOfSource() && index < origin.firstOffered();
    }

    /** Its name in the output, as far as that is settled. */
    String storedName() {
        return isOfSource() ? origin.prefix() + name : name;
    }

    String qualifiedName() {
        return isOfSource() ? origin.name() + "." + name : name;
    }
}
