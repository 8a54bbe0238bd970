package dev.cobtab.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.option.Option;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a run's generated keys start, and the file that carries them from run to run. It stays locked for the run. */
final class Keys implements AutoCloseable {
    private final Settings settings;
    private final @Nullable FileChannel file;
    private final long first;

    Keys(Settings settings) {
        this.settings = settings;
        String name = settings.get(RunOptions.KEYS);
        for (Option<Boolean> flag : List.of(RunOptions.KEYS_RESET, RunOptions.KEYS_RESTART)) {
            if (name == null && settings.is(flag)) {
                throw settings.refuse(flag, "it needs --keys FILE");
            }
        }
        if (name != null && settings.has(RunOptions.FIRST_KEY)) {
            throw settings.refuse(RunOptions.FIRST_KEY, "with --keys, put the first key in that file instead");
        }
        FileChannel channel = null;
        try {
            channel = name == null
                    ? null
                    : FileChannel.open(
                            Path.of(name),
                            StandardOpenOption.CREATE,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE);
            long stored = channel == null ? RunOptions.firstKey(settings) : read(channel, String.valueOf(name));
            first = settings.is(RunOptions.KEYS_RESTART) ? 1 : stored;
            file = channel;
            channel = null;
        } catch (IOException e) {
            throw CobtabException.writing(String.valueOf(name), e);
        } catch (OverlappingFileLockException inUse) {
            // Closing this channel would drop the other run's lock.
            channel = null;
            throw Diagnostic.of("another run of this program is using " + name)
                    .help("run them one after the other")
                    .systemFault(inUse);
        } finally {
            Quietly.close(channel);
        }
    }

    private static long read(FileChannel channel, String name) throws IOException {
        channel.lock();
        ByteBuffer bytes = ByteBuffer.allocate(64);
        channel.read(bytes, 0);
        String text = new String(bytes.array(), 0, bytes.position(), UTF_8)
                .replace("\uFEFF", "")
                .strip();
        if (channel.size() == 0) {
            write(channel, 1);
            return 1;
        }
        if (channel.size() > bytes.capacity() || !text.matches("0*[1-9]\\d{0,17}")) {
            throw Diagnostic.of(name + " does not hold a key")
                    .help("it must hold only the next key, as a whole number from 1")
                    .inputFault();
        }
        return Long.parseLong(text);
    }

    /** One small write over the old text, so that a crash leaves the old key or the new one. */
    private static void write(FileChannel channel, long next) throws IOException {
        String text = next + "\n";
        channel.write(
                ByteBuffer.wrap((text + " ".repeat((int) Math.max(0, channel.size() - text.length()))).getBytes(UTF_8)),
                0);
        channel.truncate(text.length());
        channel.force(true);
    }

    /** @param highestStored the highest key in the tables that the run adds to, or 0 */
    long first(long highestStored) {
        boolean chosen = file != null || settings.has(RunOptions.FIRST_KEY);
        if (chosen && first <= highestStored) {
            throw Diagnostic.of("the keys would start at " + first + ", but the tables already hold keys up to "
                            + highestStored)
                    .help("leave out --first-key and --keys to go on from there")
                    .inputFault();
        }
        return Math.max(first, highestStored + 1);
    }

    /** Called before the output is published. */
    void advance(long next) {
        try {
            if (file != null && !settings.is(RunOptions.KEYS_RESET)) {
                write(file, Math.max(next, first));
            }
        } catch (IOException e) {
            throw CobtabException.writing(settings.require(RunOptions.KEYS), e);
        }
    }

    @Override
    public void close() {
        Quietly.close(file);
    }
}
