package dev.cobtab.migration;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.option.Settings;
import java.util.List;

/**
 * One entry of a migration file.
 *
 * @param settings the options of its conversion, with the defaults
 * @param doubt why it is to be passed over, or empty
 */
public record MigratedFile(String name, Settings settings, List<Referral> references, String doubt) {
    /**
     * A reference as it is written.
     *
     * @param parentTable empty for the master table of {@code parentFile}
     */
    public record Referral(PlacedText fields, String parentFile, String parentTable) {}

    public boolean isDoubted() {
        return !doubt.isEmpty();
    }

    public List<String> parents() {
        return references.stream().map(Referral::parentFile).distinct().toList();
    }
}
