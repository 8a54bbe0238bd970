package dev.cobtab.manifest;

/**
 * Records read = converted + rejected + skipped.
 *
 * @param nulled the converted records that have a bad value made null
 * @param failedInSteps the rows that a later step rejected or nulled
 */
public record RecordCounts(long read, long converted, long rejected, long skipped, long nulled, long failedInSteps) {
    public static final RecordCounts NONE = new RecordCounts(0, 0, 0, 0, 0, 0);

    public RecordCounts plus(RecordCounts other) {
        return new RecordCounts(
                read + other.read,
                converted + other.converted,
                rejected + other.rejected,
                skipped + other.skipped,
                nulled + other.nulled,
                failedInSteps + other.failedInSteps);
    }

    public long faulty() {
        return rejected + nulled + failedInSteps;
    }
}
