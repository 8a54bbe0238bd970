package dev.cobtab.migration;

import dev.cobtab.option.Settings;
import dev.cobtab.table.Schema;
import java.util.List;

/**
 * A file whose layout has been read. It keeps no more of that than a migration of thousands of files has room for.
 *
 * @param settings those of its conversion, with the names of its tables
 * @param tables those that it writes
 * @param master the name of the table that others refer to, or empty if it has no one such
 * @param layoutDigest the SHA-256 of the layout's text, with all that it copies
 * @param referring for each of its references, the columns that the fields are
 */
public record PlannedFile(
        MigratedFile file,
        Settings settings,
        List<Schema> tables,
        String master,
        String layoutDigest,
        List<Columns> referring) {
    /** Some columns of one table. */
    public record Columns(Schema table, List<String> names) {}

    public String name() {
        return file.name();
    }

    public List<String> tableNames() {
        return tables.stream().map(Schema::name).toList();
    }

    /** Whether all of its rows go by a business key, as a merge needs. */
    public boolean isKeyed() {
        return tables.stream().allMatch(PlannedFile::hasBusinessKey);
    }

    static boolean hasBusinessKey(Schema table) {
        return !table.primaryKey().isEmpty()
                && table.columns().subList(0, table.primaryKey().size()).stream()
                        .noneMatch(column -> column.role().isKey());
    }
}
