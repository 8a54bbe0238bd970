package dev.cobtab.format.parquet;

import com.github.luben.zstd.Zstd;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.format.FileFormat;
import dev.cobtab.table.ByteRun;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Parquet's codecs, called directly, because the library reaches them only through Hadoop. */
final class ParquetCompression {
    private static final int ZSTD_LEVEL = 1;

    private ParquetCompression() {}

    static CompressionCodecName name(FileFormat.Compression compression) {
        return switch (compression) {
            case SNAPPY -> CompressionCodecName.SNAPPY;
            case ZSTD -> CompressionCodecName.ZSTD;
            default -> CompressionCodecName.UNCOMPRESSED;
        };
    }

    /** Adds the compressed page to {@code out}. */
    static void compress(FileFormat.Compression compression, ByteRun page, ByteRun out) throws IOException {
        int most = page.length() + page.length() / 6 + 1024;
        byte[] target = out.room(most);
        switch (compression) {
            case SNAPPY ->
                out.setLength(out.length() + Snappy.compress(page.bytes(), 0, page.length(), target, out.length()));
            case ZSTD ->
                out.setLength(out.length()
                        + (int) Zstd.compressByteArray(
                                target, out.length(), most, page.bytes(), 0, page.length(), ZSTD_LEVEL));
            default -> out.write(page.bytes(), 0, page.length());
        }
    }

    static byte[] decompress(CompressionCodecName codec, byte[] packed, int size) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> packed;
            case SNAPPY -> Snappy.uncompress(packed);
            case ZSTD -> Zstd.decompress(packed, size);
            case GZIP -> new GZIPInputStream(new ByteArrayInputStream(packed)).readAllBytes();
            default -> throw new BadValue("it is compressed with " + codec + "; write it with Snappy or Zstandard");
        };
    }
}
