package dev.cobtab.copybook.cobol;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.io.Claims;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns one source file into lines, and those into tokens. */
final class SourceText {
    private static final int CARD = IdentificationArea.END;
    private static final Pattern DIRECTIVE =
            Pattern.compile("(?im)^.{0,7}\\s*(?:>>\\s*SOURCE|\\$\\s*SET\\s+SOURCEFORMAT)\\b.*?(FREE|FIXED)");

    private SourceText() {}

    static List<Token> tokens(Path path, CopybookOptions options, Replacing replacing) {
        Claims.read(path);
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(Limit.COPYBOOK_BYTES.most() + 1);
            Limit.COPYBOOK_BYTES.check(bytes.length, new Place.Named(path.toString()));
            return tokens(path.toString(), new String(bytes, options.charset()), options, replacing);
        } catch (IOException e) {
            throw CobtabException.reading(path, e);
        }
    }

    /** @param replacing what will be done to the tokens, without which they may not parse */
    static List<Token> tokens(String file, String text, CopybookOptions options, Replacing replacing) {
        List<String> lines = lines(text);
        if ((text.indexOf('\0') >= 0 && isBinary(lines)) || (text.contains("@@@@@@") && !text.contains("  "))) {
            throw Diagnostic.of(file + " is not text in the copybook encoding")
                    .help(
                            "for a copybook that was transferred in binary, pass --copybook-encoding cp037 (or UTF-16, if it was saved so)")
                    .help("check that the copybook and the data file have not changed places")
                    .inputFault();
        }
        if (options.format() == CopybookOptions.SourceFormat.FIXED) {
            return Lexer.tokens(file, Margins.FIXED.codeLines(lines));
        }
        String declared = declaredFormat(text);
        if (options.format() == CopybookOptions.SourceFormat.FREE || declared.equals("FREE")) {
            return Lexer.tokens(file, Margins.FREE.codeLines(lines));
        }
        return new MarginSearch(file, lines, tokens -> ownEntries(tokens, options, replacing))
                .tokens(declared.equals("FIXED"));
    }

    /** A NUL does no harm in a comment, a literal or the margins of what is otherwise COBOL. */
    private static boolean isBinary(List<String> lines) {
        return Stream.of(Margins.FREE, Margins.FIXED).allMatch(margins -> {
            String code = margins.codeLines(lines).stream()
                    .map(line -> Lexer.withoutLiteralsAndComments(line.code()))
                    .collect(joining("\n"));
            return code.indexOf('\0') >= 0 || code.indexOf('.') < 0;
        });
    }

    private static String declaredFormat(String text) {
        Matcher directive = DIRECTIVE.matcher(text.contains(">>") || text.contains("$") ? text : "");
        return directive.find() ? directive.group(1).toUpperCase(Locale.ROOT) : "";
    }

    /** The entries of one file, with none of those that it copies. */
    private static List<Entry> ownEntries(List<Token> tokens, CopybookOptions options, Replacing replacing) {
        List<Token> words = Lexer.glue(
                Replacing.fromOptions(options.replacements()).apply(replacing.apply(CopyStatements.without(tokens))));
        return EntryParser.parse(ProgramText.isProgram(words) ? ProgramText.allEntries(words) : words);
    }

    private static List<String> lines(String text) {
        String clean = text.startsWith("\uFEFF") ? text.substring(1) : text;
        clean = clean.replace("\u001A", "")
                .replace('\u0085', '\n')
                .replace('\u00A0', ' ')
                .replace('\f', ' ');
        // Some transfers fill the last block with NULs.
        int end = clean.length();
        while (end > 0 && clean.charAt(end - 1) == '\0') {
            end--;
        }
        clean = clean.substring(0, end) + " ".repeat(clean.length() - end);
        if (clean.indexOf('\n') >= 0 || clean.indexOf('\r') >= 0 || clean.length() % CARD != 0) {
            return clean.lines().map(SourceText::expandTabs).toList();
        }
        List<String> cards = new ArrayList<>();
        for (int at = 0; at < clean.length(); at += CARD) {
            cards.add(clean.substring(at, at + CARD));
        }
        return cards;
    }

    private static String expandTabs(String line) {
        if (line.indexOf('\t') < 0) {
            return line;
        }
        StringBuilder expanded = new StringBuilder();
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            expanded.append(c == '\t' ? " ".repeat(8 - expanded.length() % 8) : String.valueOf(c));
        }
        return expanded.toString();
    }
}
