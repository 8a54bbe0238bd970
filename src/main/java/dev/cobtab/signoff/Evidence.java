package dev.cobtab.signoff;

import dev.cobtab.manifest.RecordCounts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is proved of one conversion.
 *
 * @param verified when
 * @param readings the options that each source was read with
 * @param checks the control totals, all of which held
 * @param rejects the first few faults
 * @param warnings why its values may be wrong
 * @param unverified all that the proof does not cover
 * @param differences the first few; none if it is verified
 */
public record Evidence(
        String verified,
        List<Digest> inputs,
        List<Digest> layouts,
        List<String> readings,
        RecordCounts records,
        List<Table> tables,
        List<String> checks,
        List<String> rejects,
        List<String> warnings,
        List<String> unverified,
        List<String> differences) {
    /** @param parents the tables of the same source that it lies under */
    public record Table(
            String name, List<String> key, List<String> parents, long sourceRows, long targetRows, List<Sum> sums) {}

    public record Sum(String column, String source, String target) {}

    public static String now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** Whether it has what the exit code 4 stands for. */
    public boolean needsALook() {
        return records.faulty() > 0 || !warnings.isEmpty();
    }

    public Evidence withUnverified(List<String> more) {
        return new Evidence(
                verified,
                inputs,
                layouts,
                readings,
                records,
                tables,
                checks,
                rejects,
                warnings,
                Stream.concat(unverified.stream(), more.stream()).toList(),
                differences);
    }

    /** The same, for files of the same content in other places. */
    public Evidence withInputs(List<Digest> moved) {
        return new Evidence(
                verified,
                moved,
                layouts,
                readings,
                records,
                tables,
                checks,
                rejects,
                warnings,
                unverified,
                differences);
    }
}
