package dev.cobtab.signoff;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.migration.MigrationPlan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of one reference.
 *
 * @param rows those that refer to any
 * @param note why it was not checked, or has no constraint; or empty
 * @param examples the first few rows with no parent
 */
public record LinkOutcome(
        MigrationPlan.FileLink between, Status status, long rows, long orphans, String note, List<String> examples) {
    public enum Status {
        /** Every row has its parent, and a constraint holds it so. */
        ENFORCED(0),
        /** Every row has its parent, and there is no constraint to add. */
        SOUND(0),
        /** Every row has its parent, but the database did not take the constraint. */
        REFUSED(4),
        ORPHANS(4),
        /** One of its two files is not verified. */
        UNCHECKED(4),
        FAILED(8);

        private final int exitCode;

        Status(int exitCode) {
            this.exitCode = exitCode;
        }

        public int exitCode() {
            return exitCode;
        }

        /** Whether every row is known to have its parent. */
        public boolean holds() {
            return this == ENFORCED || this == SOUND || this == REFUSED;
        }
    }

    public static LinkOutcome unchecked(MigrationPlan.FileLink between, Status status, String why) {
        return new LinkOutcome(between, status, 0, 0, why, List.of());
    }

    /** Null if both of its files are verified, so that it can be checked. */
    public static @Nullable LinkOutcome ifUnverified(MigrationPlan.FileLink between, Map<String, FileOutcome> files) {
        for (String name : List.of(between.child(), between.parent())) {
            FileOutcome file = files.get(name);
            if (file == null || !file.status().isDone()) {
                return unchecked(between, Status.UNCHECKED, name + " is not verified");
            }
        }
        return null;
    }

    /** Whether there is nothing about it to look at. */
    public boolean isSound() {
        return status.exitCode == 0;
    }

    public Link link() {
        return between.link();
    }

    public LinkOutcome as(Status other, String why) {
        return new LinkOutcome(between, other, rows, orphans, why, examples);
    }

    public String result() {
        return switch (status) {
            case ENFORCED -> "foreign key on";
            case SOUND -> "no orphans" + (note.isEmpty() ? "" : "; " + note);
            case REFUSED -> "no orphans, but no foreign key: " + note;
            case ORPHANS -> Words.count(orphans, "orphan") + ", so no foreign key";
            case UNCHECKED -> "not checked: " + note;
            case FAILED -> "failed: " + note;
        };
    }
}
