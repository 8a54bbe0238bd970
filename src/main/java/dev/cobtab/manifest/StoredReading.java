package dev.cobtab.manifest;

import dev.cobtab.format.text.CsvSpec;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.spec.FramingSpec;
import dev.cobtab.spec.SourceSpec;
import java.util.List;

/** How a source was read, in enough detail to read it again. */
public sealed interface StoredReading {
    /**
     * @param spec settled, so that it needs no copybook file
     * @param retried the output whose rejects these records were, as it was named; or empty
     * @param retries how many runs rejected these records before
     * @param doubts what the fit check found that was too weak to stop the run
     */
    record OfRecords(
            SourceSpec spec,
            long firstKey,
            List<Fillers.Usual> fillers,
            String retried,
            long retries,
            List<String> doubts)
            implements StoredReading {}

    record OfCsv(CsvSpec spec) implements StoredReading {}

    /**
     * Format version 1 kept no reading options for any command but convert.
     *
     * @param framing unknown unless the run had exactly one copybook
     */
    record Unrecorded(FramingSpec framing) implements StoredReading {}
}
