package dev.cobtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.io.Claims;
import java.io.File;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The words of a command line, with each @file read. The syntax is picocli's, which does not tell what files it read. */
final class Arguments {
    /** What Java puts for bytes that the locale's charset does not have. */
    private static final char LOST = '\uFFFD';

    private final List<String> words = new ArrayList<>();
    private final Set<Path> visited = new HashSet<>();

    private Arguments() {}

    static List<String> expand(String[] given) {
        Arguments arguments = new Arguments();
        for (String word : given) {
            arguments.visited.clear();
            arguments.add(word);
        }
        return arguments.words;
    }

    private void add(String word) {
        if (word.indexOf(LOST) >= 0) {
            throw Diagnostic.of("argument " + (words.size() + 1) + " has bytes that are no letters in this locale")
                    .help("write it in UTF-8, and run in a UTF-8 locale, as with LC_ALL=C.UTF-8; or use a job file")
                    .usageFault();
        }
        if (word.startsWith("@@")) {
            words.add(word.substring(1));
        } else if (word.startsWith("@") && new File(word.substring(1)).canRead()) {
            addFile(Path.of(word.substring(1)));
        } else {
            words.add(word);
        }
    }

    private void addFile(Path file) {
        if (!visited.add(file.toAbsolutePath().normalize())) {
            return;
        }
        Claims.read(file);
        try {
            StreamTokenizer tokens = new StreamTokenizer(new StringReader(text(Files.readAllBytes(file))));
            tokens.resetSyntax();
            tokens.wordChars(' ' + 1, 255);
            tokens.whitespaceChars(0, ' ');
            tokens.quoteChar('"');
            tokens.quoteChar('\'');
            tokens.commentChar('#');
            while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
                add(tokens.sval);
            }
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
    }

    /** UTF-8 in any locale; what is not may be in the locale's own charset. */
    private static String text(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.indexOf(LOST) < 0 ? text : new String(bytes, Charset.defaultCharset());
    }
}
