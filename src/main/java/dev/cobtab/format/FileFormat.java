package dev.cobtab.format;

import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Locale;

/** The formats of table files. */
public enum FileFormat {
    CSV,
    PARQUET,
    JSONL;

    public enum Compression {
        NONE,
        GZIP,
        SNAPPY,
        ZSTD
    }

    /** The name of a table's file. Only what a file system might read as something else is replaced. */
    public String fileName(String table, Compression compression) {
        String safe = table.replaceAll("[\\p{Cntrl}/\\\\:*?\"<>|]|^\\.", "_");
        if (!Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"))
                .newEncoder()
                .canEncode(safe)) {
            safe = safe.chars()
                    .mapToObj(c -> c < 128
                            ? Character.toString(c)
                            : "U" + HexFormat.of().toHexDigits((char) c))
                    .collect(joining());
        }
        return safe + "." + name().toLowerCase(Locale.ROOT) + (compression == Compression.GZIP ? ".gz" : "");
    }
}
