package dev.cobtab.option;

import dev.cobtab.format.FileFormat;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.spec.FileOptions;
import dev.cobtab.spec.TargetSpec;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How files are written where no output option says otherwise.
 *
 * @param format null for the usual one
 * @param compression null for the usual one of the format
 */
public record TargetDefaults(
        @Nullable FileFormat format,
        FileFormat.@Nullable Compression compression,
        CsvOptions csv,
        SqlDialect sql,
        boolean nested) {
    public static final TargetDefaults NONE =
            new TargetDefaults(null, null, CsvOptions.PLAIN, SqlDialect.POSTGRESQL, false);

    /** As an earlier run wrote them. */
    public static TargetDefaults like(TargetSpec.InFiles earlier) {
        FileOptions files = earlier.options();
        return new TargetDefaults(files.format(), files.compression(), files.csv(), earlier.sql(), files.nested());
    }

    /** What a name such as out.csv.gz says; or null if it is not that of a table's file. */
    public static @Nullable TargetDefaults ofFileName(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        FileFormat.Compression compression = name.endsWith(".gz") ? FileFormat.Compression.GZIP : null;
        for (FileFormat format : FileFormat.values()) {
            if (plain.endsWith("." + format.name().toLowerCase(Locale.ROOT))) {
                return new TargetDefaults(format, compression, NONE.csv, NONE.sql, false);
            }
        }
        return null;
    }

    public TargetDefaults withNested(boolean other) {
        return new TargetDefaults(format, compression, csv, sql, other);
    }
}
