package dev.cobtab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** A scratch folder in which a test writes files, runs command lines and reads what they wrote. */
public final class Scenario {
    /** What one command line did. */
    public static final class Result {
        public final int code;
        public final byte[] bytes;
        public final String out;
        public final String err;

        Result(int code, byte[] bytes, String err) {
            this.code = code;
            this.bytes = bytes;
            this.out = new String(bytes, UTF_8);
            this.err = err;
        }

        public Result exits(int expected, String... said) {
            assertThat(code).as(err).isEqualTo(expected);
            for (String text : said) {
                assertThat(err).contains(text);
            }
            return this;
        }
    }

    public final Path folder;

    public Scenario(Path folder) {
        this.folder = folder;
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public Scenario file(String name, String text) {
        return file(name, text.getBytes(UTF_8));
    }

    public Scenario file(String name, byte[] bytes) {
        try {
            Files.createDirectories(path(name).getParent());
            Files.write(path(name), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Scenario book(String copybook) {
        return file("book.cpy", copybook);
    }

    /** Writes data.bin from hex digits, among which 'quoted text' stands for its bytes in code page 037. */
    public Scenario data(String spelling) {
        return file("data.bin", bytes(spelling));
    }

    public static byte[] bytes(String spelling) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        String[] parts = spelling.split("'", -1);
        for (int i = 0; i < parts.length; i++) {
            bytes.writeBytes(
                    i % 2 == 1
                            ? parts[i].getBytes(Charset.forName("IBM037"))
                            : HexFormat.of().parseHex(parts[i].replaceAll("[\\s|]", "")));
        }
        return bytes.toByteArray();
    }

    /** The words of a command line. "Quotes" hold a word together, and ~/ stands for the scratch folder. */
    public List<String> words(String line) {
        return Pattern.compile("\"([^\"]*)\"|\\S+")
                .matcher(line)
                .results()
                .map(word -> (word.group(1) != null ? word.group(1) : word.group()).replace("~/", folder + "/"))
                .toList();
    }

    public Result run(String line) {
        return run(words(line));
    }

    public Result run(List<String> words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = Main.run(out, err, words.toArray(new String[0]));
        return new Result(code, out.toByteArray(), err.toString(UTF_8));
    }

    /** Converts book.cpy and data.bin into out. */
    public Result convert(String options) {
        return run("convert -c ~/book.cpy ~/data.bin -o ~/out " + options);
    }

    /** Runs another program in the scratch folder. */
    public Result exec(List<String> command) {
        try {
            Path err = Files.createTempFile("stderr", null);
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            byte[] out = process.getInputStream().readAllBytes();
            Result result = new Result(process.waitFor(), out, new String(Files.readAllBytes(err), UTF_8));
            Files.delete(err);
            return result;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public Result shell(String script) {
        return exec(List.of("bash", "-c", script));
    }

    public byte[] read(String name) {
        try {
            return Files.readAllBytes(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String text(String name) {
        return new String(read(name), UTF_8);
    }

    /** The lines of a table in out, header first. */
    public List<String> table(String name) {
        return text("out/" + name + ".csv").lines().toList();
    }

    /** The names in a folder, hidden ones too. */
    public List<String> names(String name) {
        return Arrays.stream(path(name).toFile().list()).sorted().toList();
    }
}
