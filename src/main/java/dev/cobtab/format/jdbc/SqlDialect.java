package dev.cobtab.format.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.format.StoredDecimals;
import dev.cobtab.table.ColumnType;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Each database's names, types and limits, as its own manual gives them. */
public enum SqlDialect {
    POSTGRESQL(63, 1600),
    SQLITE(1000, 2000),
    DUCKDB(1000, Integer.MAX_VALUE),
    MYSQL(64, 1017),
    DB2(128, 1012),
    ORACLE(128, 1000),
    SQLSERVER(128, 1024),
    SNOWFLAKE(255, Integer.MAX_VALUE);

    private final int nameBytes;
    private final int mostColumns;

    SqlDialect(int nameBytes, int mostColumns) {
        this.nameBytes = nameBytes;
        this.mostColumns = mostColumns;
    }

    /** The dialect of a JDBC URL, if it is one of these. */
    public static @Nullable SqlDialect ofUrl(String url) {
        String product = url.split(":", 3)[1].toUpperCase(Locale.ROOT).replace("MARIADB", "MYSQL");
        return Arrays.stream(values())
                .filter(dialect -> dialect.name().equals(product))
                .findFirst()
                .orElse(null);
    }

    int mostColumns() {
        return mostColumns;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A name as the database stores it: in its own case, and shortened with a hash if it is too long. */
    String stored(String name) {
        String cased =
                switch (this) {
                    case POSTGRESQL -> name.toLowerCase(Locale.ROOT);
                    case DB2, ORACLE, SNOWFLAKE -> name.toUpperCase(Locale.ROOT);
                    default -> name;
                };
        if (cased.getBytes(UTF_8).length <= nameBytes) {
            return cased;
        }
        CRC32 hash = new CRC32();
        hash.update(name.getBytes(UTF_8));
        String stem = cased.substring(0, Math.min(cased.length(), nameBytes));
        while (stem.getBytes(UTF_8).length > nameBytes - 9
                || Character.isHighSurrogate(stem.charAt(stem.length() - 1))) {
            stem = stem.substring(0, stem.length() - 1);
        }
        return stored(stem + "_" + HexFormat.of().toHexDigits((int) hash.getValue()));
    }

    String quote(String name) {
        String stored = stored(name);
        return switch (this) {
            case MYSQL -> '`' + stored.replace("`", "``") + '`';
            case SQLSERVER -> '[' + stored.replace("]", "]]") + ']';
            default -> '"' + stored.replace("\"", "\"\"") + '"';
        };
    }

    /** @param tightRow whether the row has no room left for text that is stored within it */
    String type(ColumnType type, boolean tightRow) {
        String places = "(" + (type.scale() == 0 ? 6 : type.scale()) + ")";
        if (this == SQLITE) {
            if (type.kind() == ColumnType.Kind.DOUBLE) {
                return "REAL";
            }
            // SQLite would round a decimal to a double, so all but whole numbers are stored as their digits.
            return StoredDecimals.isLong(type) ? "INTEGER" : "TEXT";
        }
        return switch (type.kind()) {
            case TEXT -> text(type.size(), tightRow);
            case DECIMAL -> decimal(type);
            case DATE -> "DATE";
            case DOUBLE ->
                switch (this) {
                    case ORACLE -> "BINARY_DOUBLE";
                    case SQLSERVER, SNOWFLAKE -> "FLOAT";
                    case POSTGRESQL -> "DOUBLE PRECISION";
                    default -> "DOUBLE";
                };
            case TIME ->
                switch (this) {
                    case ORACLE, DB2 -> text(15, false);
                    case DUCKDB -> "TIME";
                    default -> "TIME" + places;
                };
            case TIMESTAMP ->
                switch (this) {
                    case MYSQL -> "DATETIME" + places;
                    case SQLSERVER -> "DATETIME2" + places;
                    case SNOWFLAKE -> "TIMESTAMP_NTZ" + places;
                    case DUCKDB -> "TIMESTAMP";
                    default -> "TIMESTAMP" + places;
                };
        };
    }

    /** Whether the database has no type that holds such values exactly, so that they are stored as they are spelled. */
    boolean storesAsText(ColumnType type) {
        return switch (type.kind()) {
            case TEXT, DOUBLE -> false;
            case TIME -> this == SQLITE || this == ORACLE || this == DB2;
            case DATE, TIMESTAMP -> this == SQLITE;
            case DECIMAL -> {
                ColumnType fixed = type.hasFixedScale() ? type : StoredDecimals.ANY_DECIMAL;
                yield (this == SQLITE && !StoredDecimals.isLong(type))
                        || (this == DB2 && fixed.size() > 31)
                        || (this == MYSQL && fixed.scale() > 30)
                        || (this == SNOWFLAKE && fixed.scale() > 37);
            }
        };
    }

    private String text(int characters, boolean tightRow) {
        int size = characters == 0 ? Integer.MAX_VALUE : characters;
        return switch (this) {
            case POSTGRESQL -> size > 10_485_760 ? "TEXT" : "VARCHAR(" + size + ")";
            case MYSQL -> mysqlText(size, tightRow);
            case DB2 -> size > 8168 ? "CLOB(64M)" : "VARCHAR(" + 4 * size + ")";
            case ORACLE -> size > 1000 ? "CLOB" : "VARCHAR2(" + size + " CHAR)";
            case SQLSERVER -> size > 4000 ? "NVARCHAR(MAX)" : "NVARCHAR(" + size + ")";
            default -> size > 16_777_216 ? "VARCHAR" : "VARCHAR(" + size + ")";
        };
    }

    private static String mysqlText(int size, boolean tightRow) {
        if (size > 16_383) {
            return "LONGTEXT";
        }
        return size > 255 || tightRow ? "TEXT" : "VARCHAR(" + size + ")";
    }

    private String decimal(ColumnType declared) {
        if (!declared.hasFixedScale() && this == POSTGRESQL) {
            return "NUMERIC";
        }
        ColumnType type = declared.hasFixedScale() ? declared : StoredDecimals.ANY_DECIMAL;
        if (StoredDecimals.isLong(type) && this != ORACLE && this != SNOWFLAKE) {
            return integer(type.size());
        }
        if (storesAsText(type)) {
            return "VARCHAR(41)";
        }
        String name =
                switch (this) {
                    case ORACLE, SNOWFLAKE -> "NUMBER";
                    case POSTGRESQL -> "NUMERIC";
                    default -> "DECIMAL";
                };
        return name + "(" + type.size() + "," + type.scale() + ")";
    }

    private static String integer(int digits) {
        if (digits <= 4) {
            return "SMALLINT";
        }
        return digits <= 9 ? "INTEGER" : "BIGINT";
    }
}
