package dev.cobtab.job;

import dev.cobtab.table.Batch;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import java.util.List;
import java.util.function.Predicate;

/** The rows of a step that had to see all of its input first. */
final class GatheredSource implements Source {
    private final Schema schema;
    private final Predicate<Batch> fill;

    /** @param fill fills a batch with the next rows, or empties it and returns false */
    GatheredSource(Schema schema, Predicate<Batch> fill) {
        this.schema = schema;
        this.fill = fill;
    }

    @Override
    public List<Schema> tables() {
        return List.of(schema);
    }

    @Override
    public Lane newLane() {
        Batch batch = new Batch(schema);
        return new Lane() {
            @Override
            public boolean take() {
                return fill.test(batch);
            }

            @Override
            public Intake decode(InOrder order) {
                return new Intake(0, 0, List.of());
            }

            @Override
            public Batch table(int index) {
                return batch;
            }
        };
    }

    @Override
    public long size() {
        return -1;
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    public List<Manifest.Input> inputs() {
        return List.of();
    }

    @Override
    public void close() {}
}
