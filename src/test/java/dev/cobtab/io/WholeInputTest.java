package dev.cobtab.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import dev.cobtab.cli.Main;
import dev.cobtab.diagnostic.CobtabException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An input is read whole or refused. */
class WholeInputTest extends ScenarioBase {
    private static final String BOOK = "01 R. 05 ID PIC 99. 05 B PIC XX.";

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    private Scenario.Result convert(byte[]... parts) {
        return s.book(BOOK).file("a.gz", join(parts)).run("convert -c ~/book.cpy ~/a.gz -o -");
    }

    @Test
    void everyMemberIsReadAndZerosMayPadTheLast() throws IOException {
        byte[] second = gzip(Scenario.bytes("'02CD'"));
        byte[] everyField = join(
                Scenario.bytes("1F8B081E 00000000 0003 0200 AAAA 6E00 6300 FFFF"),
                Arrays.copyOfRange(second, 10, second.length));
        assertThat(convert(gzip(Scenario.bytes("'01AB'")), gzip(new byte[0]), everyField, new byte[512])
                        .exits(0)
                        .out)
                .isEqualTo("GK_R,ID,B\n1,1,AB\n2,2,CD\n");
    }

    @Test
    void aLaterMemberThatIsCutDamagedOrBehindPaddingIsRefused() throws IOException {
        byte[] member = gzip(Scenario.bytes("'01AB'"));
        for (int length = 1; length < member.length; length++) {
            convert(member, Arrays.copyOf(member, length)).exits(8, "ends inside gzip member 2");
        }
        for (int at : new int[] {0, 1, 2, 3, 11, member.length - 8, member.length - 1}) {
            byte[] damaged = member.clone();
            damaged[at] ^= 0x40;
            convert(member, damaged).exits(8, "gzip member 2", "transfer it again");
        }
        convert(member, new byte[512], member).exits(8, "followed by zeros");
    }

    @Test
    void membersComeThroughHoweverTheStreamIsCutUp() throws IOException {
        Random random = new Random(1);
        byte[] noise = new byte[200_000];
        random.nextBytes(noise);
        byte[] blanks = new byte[3_000_000];
        InputStream trickle = new ByteArrayInputStream(join(gzip(noise), gzip(blanks), gzip(noise))) {
            @Override
            public synchronized int read(byte[] bytes, int from, int length) {
                return super.read(bytes, from, Math.min(length, 1 + random.nextInt(9)));
            }
        };
        try (InputStream in = DataFile.of("a.gz", trickle).open()) {
            assertThat(in.readAllBytes()).isEqualTo(join(noise, blanks, noise));
        }
    }

    /** Runs a script when the first rows come out, by which time the input is open and not yet half read. */
    private String runWhile(String script, String line, int expected) {
        OutputStream rows = new OutputStream() {
            private boolean done;

            @Override
            public void write(int b) {}

            @Override
            public void write(byte[] bytes, int from, int length) {
                if (!done) {
                    done = true;
                    s.shell(script).exits(0);
                }
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = Main.run(rows, err, s.words(line + " -o - --threads 1").toArray(new String[0]));
        assertThat(code).as(err.toString(UTF_8)).isEqualTo(expected);
        return err.toString(UTF_8);
    }

    @ParameterizedTest
    @CsvSource({
        "truncate -s 11000000 in, 8, it has shrunk",
        "head -c 1000 in >> in, 8, it has grown",
        "printf 2 | dd of=in conv=notrunc, 8, it has been written to",
        "mv in done; echo other > in, 0, records read"
    })
    void aFileThatChangesWhileItIsReadIsRefused(String script, int code, String said) {
        String line = "1".repeat(99) + "\n";
        s.book("01 R PIC X(99).").file("in", line.repeat(120_000));
        assertThat(runWhile(script, "convert -c ~/book.cpy ~/in --encoding ascii --recfm text", code))
                .contains(said);
        s.file("in", "a".repeat(99) + "\n" + line.repeat(120_000));
        assertThat(runWhile(script, "transform ~/in", code)).contains(said);
    }

    @Test
    void aFileThatIsReplacedAfterItWasSampledIsRefused() {
        DataFile file = DataFile.of(s.file("in", "old").path("in").toString());
        assertThat(file.sample()).hasSize(3);
        s.file("new", "new").shell("mv new in").exits(0);
        assertThatThrownBy(file::open)
                .isInstanceOf(CobtabException.class)
                .hasMessageContaining("another file has taken its place");
    }
}
