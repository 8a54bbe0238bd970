package dev.cobtab.manifest;

/**
 * One table that a run wrote.
 *
 * @param file its file, or empty if it is not in the folder
 * @param source the source whose rows it was made from
 * @param step the kind of step that made it, or empty if it is one of the source's own tables
 */
public record TableEntry(TableTotals totals, String file, String source, String step) {
    public String name() {
        return totals.name();
    }

    public boolean isUnchanged() {
        return step.isEmpty();
    }
}
