package dev.cobtab.signoff;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.pipeline.InputSummary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A file's size and SHA-256, as {@code sha256sum} gives it.
 *
 * @param path absolute, or empty if it is no file
 * @param sha256 empty for a stream
 */
public record Digest(String name, String path, long size, String sha256) {
    private static final int BUFFER_BYTES = 1 << 16;

    public static Digest of(Path file) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        long size = 0;
        // The library's own loop reads a kilobyte at a time.
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = Files.newInputStream(file)) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                digest.update(buffer, 0, read);
                size += read;
            }
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
        return new Digest(
                file.normalize().toString(),
                file.toAbsolutePath().toString(),
                size,
                HexFormat.of().formatHex(digest.digest()));
    }

    /** Of a file as it is stored, which has just been read. */
    public static Digest of(InputSummary input) {
        return input.path().isEmpty() ? new Digest(input.name(), "", input.size(), "") : of(Path.of(input.name()));
    }
}
