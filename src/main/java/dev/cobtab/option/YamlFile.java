package dev.cobtab.option;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.io.Claims;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reads a YAML file into a document whose values know their line and column. */
public final class YamlFile {
    private static final Pattern COMMENTED_PARAMETER = Pattern.compile("[^'\"#]*[:\\w>=<+*/(,-]\\s+(#[\\w.-]+#).*");

    /** What a file is for. */
    public enum Kind {
        JOB("job", Limit.JOB_BYTES, "sources and an output"),
        MIGRATION("migration", Limit.MIGRATION_BYTES, "files");

        private final String label;
        private final Limit size;
        private final String needs;

        Kind(String label, Limit size, String needs) {
            this.label = label;
            this.size = size;
            this.needs = needs;
        }
    }

    private YamlFile() {}

    public static String text(Path file) {
        return text(file, Limit.JOB_BYTES);
    }

    private static String text(Path file, Limit size) {
        Claims.read(file);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(size.most() + 1);
            size.check(bytes.length, new Place.Named(file.toString()));
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException malformed) {
            throw Diagnostic.of(file + " is not text in UTF-8")
                    .help("save it as UTF-8")
                    .inputFault();
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
    }

    public static Document read(Path file, Kind kind) {
        String text = text(file, kind.size);
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            Matcher lost = COMMENTED_PARAMETER.matcher(lines.get(i).contains("#") ? lines.get(i) : "");
            if (lost.matches()) {
                throw Diagnostic.of("YAML reads this parameter as the start of a comment")
                        .at(place(file, lines, i + 1, lost.start(1) + 1))
                        .help("put the whole value in quotes")
                        .inputFault();
            }
        }
        LoaderOptions limits = new LoaderOptions();
        limits.setCodePointLimit(kind.size.most());
        try (YAMLParser parser =
                YAMLFactory.builder().loaderOptions(limits).build().createParser(text)) {
            if (parser.nextToken() == null) {
                throw Diagnostic.of(file + " is empty")
                        .help("a " + kind.label + " needs " + kind.needs)
                        .inputFault();
            }
            Document document = Document.read(parser, at -> {
                Place.Source place = place(file, lines, at.getLineNr(), at.getColumnNr());
                if (parser.isCurrentAlias()) {
                    throw Diagnostic.of("a " + kind.label + " file cannot use YAML aliases")
                            .at(place)
                            .help((kind == Kind.JOB ? "use a parameter" : "use defaults")
                                    + "; or if this is text that starts with *, put it in quotes")
                            .inputFault();
                }
                boolean quoted = place.text().startsWith("'", place.column() - 1)
                        || place.text().startsWith("\"", place.column() - 1);
                return quoted ? place.within(1, 1) : place;
            });
            if (parser.nextToken() != null
                    && parser.currentToken() != JsonToken.VALUE_NULL
                    && !parser.getText().isEmpty()) {
                throw Diagnostic.of(file + " holds more than one YAML document")
                        .help("keep one " + kind.label + " in each file")
                        .inputFault();
            }
            return document;
        } catch (JsonProcessingException malformed) {
            throw syntaxFault(file, lines, malformed);
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
    }

    private static CobtabException syntaxFault(Path file, List<String> lines, JsonProcessingException malformed) {
        Diagnostic fault = Diagnostic.of("this is not valid YAML: "
                        + malformed.getOriginalMessage().lines().findFirst().orElse(""))
                .at(file.toString());
        if (malformed.getCause() instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
            fault = Diagnostic.of("this is not valid YAML: " + marked.getProblem())
                    .at(place(
                            file,
                            lines,
                            marked.getProblemMark().getLine() + 1,
                            marked.getProblemMark().getColumn() + 1));
        }
        return fault.help(
                        "indent with spaces, and put a value in quotes if it starts with @, a quote or a bracket, or holds \": \"")
                .inputFault();
    }

    private static Place.Source place(Path file, List<String> lines, int line, int column) {
        return new Place.Source(
                file.toString(), line, column, 1, line >= 1 && line <= lines.size() ? lines.get(line - 1) : "");
    }
}
