package dev.cobtab.pipeline;

/**
 * The generated keys that one run took in one table, whether or not each of them got a row.
 *
 * @param retries 0 if its records came from a data file, 1 if they are such a run's rejects, and so on. A retry has only
 *     those keys of its range that were rejected before
 * @param crc32c that of the records which a retry read, or 0
 * @param hasRows whether the run wrote a row with one of these keys, to any table
 * @param endsInGap whether the last key has no row, so that the tables do not show it to be taken
 */
public record Load(
        String table, long firstKey, long lastKey, long retries, long crc32c, boolean hasRows, boolean endsInGap) {}
