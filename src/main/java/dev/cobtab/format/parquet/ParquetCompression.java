package dev.cobtab.format.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.parquet.encoding.PageBytes;
import dev.cobtab.table.ByteRun;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Parquet's codecs, called directly, because the library reaches them only through Hadoop. */
final class ParquetCompression {
    private static final int ZSTD_LEVEL = 1;
    /** Snappy spells 64 bytes in 3 at best. A page that claims more gets its memory only as its bytes appear. */
    private static final int LIKELY_RATIO = 22;

    private ParquetCompression() {}

    static CompressionCodec codec(FileFormat.Compression compression) {
        return switch (compression) {
            case SNAPPY -> CompressionCodec.SNAPPY;
            case ZSTD -> CompressionCodec.ZSTD;
            default -> CompressionCodec.UNCOMPRESSED;
        };
    }

    /** Adds the compressed page to {@code out}. */
    static void compress(CompressionCodec codec, ByteRun page, ByteRun out) throws IOException {
        int most = page.length() + page.length() / 6 + 1024;
        byte[] target = out.room(most);
        switch (codec) {
            case SNAPPY ->
                out.setLength(out.length() + Snappy.compress(page.bytes(), 0, page.length(), target, out.length()));
            case ZSTD ->
                out.setLength(out.length()
                        + (int) Zstd.compressByteArray(
                                target, out.length(), most, page.bytes(), 0, page.length(), ZSTD_LEVEL));
            default -> out.write(page.bytes(), 0, page.length());
        }
    }

    /** Adds what is left of a compressed page to {@code out}, where it has to take {@code size} bytes. */
    static void decompress(CompressionCodec codec, PageBytes in, int size, ByteRun out) throws IOException {
        int length = in.left();
        byte[] packed = in.bytes();
        int from = in.take(length);
        int start = out.length();
        boolean isLikely = size >= 0 && size <= (long) LIKELY_RATIO * length;
        switch (length == 0 ? CompressionCodec.UNCOMPRESSED : codec) {
            case UNCOMPRESSED -> out.write(packed, from, length);
            case SNAPPY -> {
                // Snappy writes as many bytes as its input says, whatever room there is.
                if (isLikely && Snappy.uncompressedLength(packed, from, length) == size) {
                    out.setLength(start + Snappy.uncompress(packed, from, length, out.room(size), start));
                } else {
                    throw wrongSize();
                }
            }
            case ZSTD -> {
                if (isLikely) {
                    out.setLength(
                            start + (int) Zstd.decompressByteArray(out.room(size), start, size, packed, from, length));
                } else {
                    copy(new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(packed, from, length)), size, out);
                }
            }
            case GZIP -> copy(new GZIPInputStream(new ByteArrayInputStream(packed, from, length)), size, out);
            default -> throw new BadValue("it is compressed with " + codec + "; write it with Snappy or Zstandard");
        }
        if (out.length() - start != size) {
            throw wrongSize();
        }
    }

    private static void copy(InputStream in, int size, ByteRun out) throws IOException {
        try (in) {
            IOUtils.copyLarge(in, out, 0, Math.max(0, size) + 1L);
        }
    }

    private static BadValue wrongSize() {
        return new BadValue("a page is not of the size that it says");
    }
}
