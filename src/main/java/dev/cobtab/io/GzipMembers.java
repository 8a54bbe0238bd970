package dev.cobtab.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * The content of every member of a gzip file (RFC 1952). The JDK's reader takes a later member that it cannot read, or
 * that a pipe has not yet delivered, for the end of the file. Here only zeros may follow the last, as they pad a block.
 */
final class GzipMembers extends BulkStream {
    private static final int MAGIC_AND_DEFLATE = 0x088B1F;
    private static final int HAS_HEADER_CHECKSUM = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;
    private static final int RESERVED = 0xE0;

    private final InputStream in;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 checksum = new CRC32();
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private long member;
    private boolean inMember;

    GzipMembers(InputStream in) {
        this.in = in;
    }

    @Override
    int readSome(byte[] bytes, int from, int length) throws IOException {
        while (inMember || startMember()) {
            int read = inflate(bytes, from, length);
            checksum.update(bytes, from, read);
            if (inflater.finished()) {
                endMember();
            }
            if (read > 0) {
                return read;
            }
        }
        return -1;
    }

    private int inflate(byte[] bytes, int from, int length) throws IOException {
        requireMore();
        inflater.setInput(buffer, position, limit - position);
        try {
            int read = inflater.inflate(bytes, from, length);
            position = limit - inflater.getRemaining();
            return read;
        } catch (DataFormatException e) {
            throw damaged("is damaged: " + e.getMessage());
        }
    }

    private boolean startMember() throws IOException {
        boolean padded = false;
        for (; member > 0 && hasMore() && buffer[position] == 0; position++) {
            padded = true;
        }
        if (member > 0 && !hasMore()) {
            return false;
        }
        if (padded) {
            throw damaged("is followed by zeros and then by more, where a member may have been lost");
        }
        member++;
        readHeader();
        inflater.reset();
        checksum.reset();
        inMember = true;
        return true;
    }

    private void readHeader() throws IOException {
        if (number(3) != MAGIC_AND_DEFLATE) {
            throw member == 1 ? new ZipException("it is not in gzip format") : damaged("has no gzip header");
        }
        long flags = number(1);
        if ((flags & RESERVED) != 0) {
            throw damaged("has a damaged header");
        }
        // The time, the level and the system.
        pass(6);
        if ((flags & HAS_EXTRA) != 0) {
            pass(number(2));
        }
        if ((flags & HAS_NAME) != 0) {
            passText();
        }
        if ((flags & HAS_COMMENT) != 0) {
            passText();
        }
        if ((flags & HAS_HEADER_CHECKSUM) != 0) {
            pass(2);
        }
    }

    private void endMember() throws IOException {
        if (number(4) != checksum.getValue() || number(4) != (inflater.getBytesWritten() & 0xFFFFFFFFL)) {
            throw damaged("does not match its checksum or its length");
        }
        inMember = false;
    }

    private void passText() throws IOException {
        long last = 1;
        while (last != 0) {
            last = number(1);
        }
    }

    private void pass(long bytes) throws IOException {
        for (long i = 0; i < bytes; i++) {
            number(1);
        }
    }

    /** The next bytes, least first. */
    private long number(int bytes) throws IOException {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            requireMore();
            value |= (buffer[position++] & 0xFFL) << (8 * i);
        }
        return value;
    }

    private boolean hasMore() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(buffer));
        }
        return position < limit;
    }

    private void requireMore() throws IOException {
        if (!hasMore()) {
            throw new EOFException("it ends inside gzip member " + member);
        }
    }

    private ZipException damaged(String how) {
        return new ZipException("gzip member " + member + " " + how);
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        in.close();
    }
}
