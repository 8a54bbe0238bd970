package dev.cobtab.job;

import java.util.List;

/**
 * What verify found. Each converted record is identical, equal in value, or different.
 *
 * @param records what became of the source's records when it was read again
 * @param tablesNotWritten those that --table left out, of which nothing is proved
 * @param equalInValue the records that encode to other bytes than the source's, with every field's value the same
 * @param differences the first few, in key order
 * @param differenceCount all of them
 */
public record Reconciliation(
        List<Manifest.Input> inputs,
        Manifest.Records records,
        Sizes bytes,
        List<Table> tables,
        List<String> tablesNotWritten,
        long identical,
        long equalInValue,
        long different,
        List<String> differences,
        long differenceCount) {
    /** The source's bytes: those of its records, by what became of them, and those that only frame them. */
    public record Sizes(long converted, long rejected, long skipped, long framing) {
        public long read() {
            return converted + rejected + skipped + framing;
        }
    }

    /** One table's rows and totals as the source gives them, and as they are stored. */
    public record Table(Manifest.Table source, Manifest.Table target) {}

    public boolean isVerified() {
        return differenceCount == 0;
    }
}
