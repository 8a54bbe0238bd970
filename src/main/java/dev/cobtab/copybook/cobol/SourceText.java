package dev.cobtab.copybook.cobol;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns one source file into tokens, choosing the margins under which it parses and loses nothing. */
final class SourceText {
    private static final int CARD = 80;
    private static final Pattern SEQUENCE_NUMBER = Pattern.compile("\\s*\\d{3,}");
    private static final Pattern DIRECTIVE =
            Pattern.compile("(?im)^.{0,7}\\s*(?:>>\\s*SOURCE|\\$\\s*SET\\s+SOURCEFORMAT)\\b.*?(FREE|FIXED)");

    private final String file;
    private final List<String> lines = new ArrayList<>();

    /** What will be done to the tokens, without which they may not parse. */
    private final UnaryOperator<List<Token>> replacing;

    private SourceText(String file, String text, UnaryOperator<List<Token>> replacing) {
        this.replacing = replacing;
        this.file = file;
        String clean = text.startsWith("\uFEFF") ? text.substring(1) : text;
        clean = clean.replace("\u001A", "")
                .replace('\u0085', '\n')
                .replace('\u00A0', ' ')
                .replace('\f', ' ');
        if (clean.indexOf('\n') < 0 && clean.indexOf('\r') < 0 && clean.length() % CARD == 0) {
            for (int at = 0; at < clean.length(); at += CARD) {
                lines.add(clean.substring(at, at + CARD));
            }
        } else {
            clean.lines().forEach(line -> lines.add(expandTabs(line)));
        }
    }

    static List<Token> tokens(Path path, CopybookOptions options, Replacing replacing) {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(Limit.COPYBOOK_BYTES.most() + 1);
            Limit.COPYBOOK_BYTES.check(bytes.length, new Place.Named(path.toString()));
            return tokens(path.toString(), new String(bytes, options.charset()), options, replacing);
        } catch (IOException e) {
            throw CobtabException.reading(path, e);
        }
    }

    static List<Token> tokens(String file, String text, CopybookOptions options, Replacing replacing) {
        if (text.indexOf('\0') >= 0 || (text.contains("@@@@@@") && !text.contains("  "))) {
            throw Diagnostic.of(file + " is not text in the copybook encoding")
                    .help(
                            "for a copybook that was transferred in binary, pass --copybook-encoding cp037 (or UTF-16, if it was saved so)")
                    .help("check that the copybook and the data file have not changed places")
                    .inputFault();
        }
        SourceText source = new SourceText(
                file,
                text,
                tokens -> Replacing.fromOptions(options.replacements()).apply(replacing.apply(tokens)));
        Matcher directive = DIRECTIVE.matcher(text.contains(">>") || text.contains("$") ? text : "");
        boolean declaredFree = directive.find() && directive.group(1).equalsIgnoreCase("FREE");
        return switch (options.format()) {
            case FIXED -> source.read(Margins.FIXED);
            case FREE -> source.read(Margins.FREE);
            case AUTO -> declaredFree ? source.read(Margins.FREE) : source.bestReading();
        };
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

    private List<Token> read(Margins margins) {
        return Lexer.tokens(file, margins.codeLines(lines));
    }

    /** Readings that keep more of each line are tried first. If none parses, the one that gets furthest is blamed. */
    private List<Token> bestReading() {
        List<Token> best = List.of();
        int furthest = -1;
        int doubtful = 0;
        for (Margins margins : candidates()) {
            List<Token> tokens = read(margins);
            int failedLine = firstBadLine(tokens);
            int misread = failedLine == 0 ? margins.firstMisread(lines) : 0;
            if (misread > 0) {
                doubtful = Math.max(doubtful, misread);
                continue;
            }
            if (failedLine == 0) {
                return margins.indicator() < 0 ? confirmFree(tokens) : tokens;
            }
            if (failedLine > furthest) {
                furthest = failedLine;
                best = tokens;
            }
        }
        if (doubtful > 0 && doubtful >= furthest) {
            throw Diagnostic.of("cannot tell which part of this line is code")
                    .at(new Place.Source(file, doubtful, 1, 1, lines.get(doubtful - 1)))
                    .help("pass --source-format fixed or --source-format free, or mend the line's margins")
                    .inputFault();
        }
        return best;
    }

    /** A * in the sequence area is a comment in free format, but only a change tag in fixed format. */
    private List<Token> confirmFree(List<Token> free) {
        if (lines.stream()
                .noneMatch(line ->
                        line.length() > 7 && line.substring(0, 6).strip().matches("[*/].*") && line.charAt(6) == ' ')) {
            return free;
        }
        List<Token> fixed = read(new Margins(6, 72, true));
        if (firstBadLine(fixed) != 0) {
            return free;
        }
        Set<Integer> freeLines =
                free.stream().map(token -> token.place().line()).collect(Collectors.toSet());
        for (Token token : fixed) {
            if (!freeLines.contains(token.place().line())
                    && !token.place().text().strip().startsWith("*>")) {
                throw token.fault("this line is code in fixed format, but a comment in free format")
                        .help("pass --source-format fixed or --source-format free")
                        .inputFault();
            }
        }
        return free;
    }

    private List<Margins> candidates() {
        List<Margins> candidates = new ArrayList<>(List.of(
                Margins.FREE,
                new Margins(6, Margins.NONE, true),
                new Margins(6, 72, true),
                new Margins(-1, 72, true),
                Margins.FIXED));
        Map<Integer, Integer> widths = new TreeMap<>();
        int numberEnd = 6;
        for (String line : lines) {
            Matcher number = SEQUENCE_NUMBER.matcher(line);
            numberEnd = numberEnd == 6 && number.lookingAt() && number.end() < 20 ? number.end() : numberEnd;
            widths.merge(line.stripTrailing().length(), 1, Integer::sum);
        }
        if (numberEnd != 6) {
            candidates.add(new Margins(numberEnd, Margins.NONE, true));
            candidates.add(new Margins(numberEnd, numberEnd + Margins.TEXT_WIDTH, true));
        }
        // With the margins moved, an identification area shows as lines that all end in the same column.
        widths.forEach((width, count) -> {
            if (width > Margins.TEXT_WIDTH && 2 * count > lines.size()) {
                candidates.add(new Margins(-1, width - 8, true));
            }
        });
        return candidates;
    }

    /** The line at which the tokens stop making sense, or 0. */
    private int firstBadLine(List<Token> tokens) {
        try {
            List<Token> words = Lexer.glue(replacing.apply(CopyStatements.without(tokens)));
            EntryParser.parse(ProgramText.isProgram(words) ? ProgramText.allEntries(words) : words);
            return words.isEmpty() && tokens.isEmpty() ? 1 : 0;
        } catch (CobtabException fault) {
            return fault.diagnostic().place() instanceof Place.Source place ? place.line() : 1;
        }
    }
}
