package dev.cobtab.pipeline;

import dev.cobtab.table.Batch;
import dev.cobtab.table.InOrder;
import dev.cobtab.table.Schema;
import java.util.List;
import java.util.function.Predicate;

/** One table whose rows can only be made one batch after another. */
public abstract class SerialSource implements Source {
    private final Schema schema;

    protected SerialSource(Schema schema) {
        this.schema = schema;
    }

    /** @param fill does what {@link #fill} does */
    public static SerialSource of(Schema schema, Predicate<Batch> fill, Runnable close) {
        return new SerialSource(schema) {
            @Override
            protected boolean fill(Batch batch) {
                return fill.test(batch);
            }

            @Override
            public void close() {
                close.run();
            }
        };
    }

    /** Fills a batch with the next rows, or empties it and returns false. */
    protected abstract boolean fill(Batch batch);

    @Override
    public final List<Schema> tables() {
        return List.of(schema);
    }

    @Override
    public final Lane newLane() {
        Batch batch = new Batch(schema);
        return new Lane() {
            @Override
            public boolean take() {
                return fill(batch);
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
    public final long size() {
        return -1;
    }

    @Override
    public final long bytesRead() {
        return 0;
    }

    @Override
    public final List<InputSummary> inputs() {
        return List.of();
    }
}
