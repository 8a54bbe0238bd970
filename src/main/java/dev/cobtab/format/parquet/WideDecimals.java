package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.format.StoredDecimals;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.TextVector;
import java.math.BigInteger;

/** Decimals that are stored as bytes: the unscaled value in two's complement, with its highest byte first. */
final class WideDecimals {
    private WideDecimals() {}

    /** @throws BadValue if a decimal of no fixed scale does not fit the type that it is stored as */
    static void encode(DecimalVector decimals, int rows, TextVector out) {
        ColumnType stored = StoredDecimals.of(decimals.type());
        out.reset(rows);
        byte[] bytes = out.room(ParquetColumn.WIDE_BYTES * rows);
        for (int row = 0; row < rows; row++) {
            if (decimals.isNull(row)) {
                out.setNull(row);
                continue;
            }
            long low = Decimals.shift(
                    decimals.values()[row],
                    stored.scale() < decimals.scale(row) ? Integer.MAX_VALUE : stored.scale() - decimals.scale(row));
            long high = low >> 63;
            if (low == DecimalVector.WIDE) {
                BigInteger unscaled =
                        Decimals.fit(decimals.decimal(row), stored).unscaledValue();
                low = unscaled.longValue();
                high = unscaled.shiftRight(64).longValue();
            }
            Bytes.store(bytes, out.used(), Long.reverseBytes(high));
            Bytes.store(bytes, out.used() + 8, Long.reverseBytes(low));
            out.close(row, out.used() + ParquetColumn.WIDE_BYTES);
        }
    }

    /** The unscaled value, or {@link DecimalVector#WIDE} if it has over 18 digits. */
    static long narrow(byte[] bytes, int start, int length) {
        if (length == 0) {
            throw new BadValue("the number has no bytes");
        } else if (length <= 8) {
            return Decimals.narrow(Bytes.loadBefore(bytes, start + 8) >> (Long.SIZE - 8 * length));
        }
        long low = Bytes.loadBefore(bytes, start + length);
        return Bytes.allAre(bytes, start, start + length - 8, (int) (low >> 63))
                ? Decimals.narrow(low)
                : DecimalVector.WIDE;
    }
}
