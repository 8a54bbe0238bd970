package dev.cobtab.signoff;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Secrets;
import org.jspecify.annotations.Nullable;

/**
 * What became of one file.
 *
 * @param message why it is not verified, or empty
 * @param evidence null unless its tables were held against it
 */
public record FileOutcome(
        String name,
        Status status,
        String message,
        int exitCode,
        @Nullable Evidence evidence) {
    public enum Status {
        VERIFIED("verified"),
        /** An earlier run loaded and verified it. */
        UNCHANGED("unchanged"),
        DOUBTED("passed over"),
        NOT_CHOSEN("not run"),
        FAILED("failed"),
        /** It refers to a file that failed. */
        STOPPED("stopped"),
        UNFINISHED("unfinished");

        private final String label;

        Status(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        public boolean isDone() {
            return this == VERIFIED || this == UNCHANGED;
        }

        public boolean isFailure() {
            return this == FAILED || this == STOPPED || this == UNFINISHED;
        }
    }

    public static FileOutcome of(String name, Status done, Evidence evidence) {
        if (!evidence.differences().isEmpty()) {
            return new FileOutcome(
                    name,
                    Status.FAILED,
                    "its tables do not match it: " + evidence.differences().get(0),
                    8,
                    evidence);
        }
        return new FileOutcome(name, done, "", evidence.needsALook() ? 4 : 0, evidence);
    }

    public static FileOutcome without(String name, Status status, String message) {
        int code = status.isFailure() ? 8 : 0;
        return new FileOutcome(name, status, message, status == Status.DOUBTED ? 4 : code, null);
    }

    /** A wrong option in one file's entry is bad input, as it is in a job file. */
    public static FileOutcome failed(String name, CobtabException fault) {
        return new FileOutcome(
                name,
                Status.FAILED,
                Secrets.mask(fault.diagnostic().message()),
                Math.max(8, fault.blame().exitCode()),
                null);
    }
}
