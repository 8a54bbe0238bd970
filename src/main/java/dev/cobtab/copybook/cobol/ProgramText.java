package dev.cobtab.copybook.cobol;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the data description entries in a whole COBOL program, or in a copybook that starts with an FD. */
final class ProgramText {
    private static final Set<String> DATA_SECTIONS = Set.of("FILE", "WORKING-STORAGE", "LOCAL-STORAGE", "LINKAGE");

    /** The entries under one FD, or one record of another section. */
    private record Part(String name, boolean isFile, List<Token> tokens) {}

    private ProgramText() {}

    static boolean isProgram(List<Token> tokens) {
        return headers(tokens) > 0;
    }

    /** How many sentences start a program, a division, a section or an FD. */
    static int headers(List<Token> tokens) {
        int headers = 0;
        TokenCursor in = new TokenCursor(tokens);
        for (boolean sentenceStart = true;
                !in.atEnd();
                sentenceStart = in.next().kind() == Token.Kind.PERIOD) {
            if (sentenceStart
                    && (startsFile(in) || startsSection(in) || in.peek().is("PROGRAM-ID"))) {
                headers++;
            }
        }
        return headers;
    }

    static List<Token> allEntries(List<Token> tokens) {
        return parts(tokens).stream().flatMap(part -> part.tokens.stream()).toList();
    }

    /** The entries that describe the file: those that {@code wanted} names, or else the only FD or record. */
    static List<Token> layoutEntries(List<Token> tokens, @Nullable String wanted) {
        List<Part> parts = parts(tokens);
        List<Part> chosen = parts.stream()
                .filter(part -> wanted == null ? part.isFile : declares(part, Schema.fold(wanted)))
                .toList();
        List<Part> records = parts.stream().filter(part -> !part.name.isEmpty()).toList();
        if (chosen.isEmpty() && wanted != null) {
            // The record may be in a member that was not found.
            firstBroken(tokens.stream()).ifPresent(broken -> {
                throw broken.fault("").inputFault();
            });
        }
        if (chosen.isEmpty()) {
            chosen = records;
        }
        if (chosen.stream().allMatch(part -> part.tokens.isEmpty())) {
            throw noRecord(tokens);
        }
        if (chosen.size() > 1 && wanted == null) {
            throw firstBroken(chosen.stream().flatMap(part -> part.tokens.stream()))
                    .orElse(tokens.get(0))
                    .fault("the program describes several files or records")
                    .help("choose one with --record NAME: "
                            + Words.list(chosen.stream().map(Part::name).toList()))
                    .inputFault();
        }
        List<Token> entries = new ArrayList<>();
        for (Part part : parts) {
            entries.addAll(chosen.contains(part) ? part.tokens : constants(part.tokens));
        }
        return entries;
    }

    /** Whether an FD has this name, in which case all of its records are wanted. */
    static boolean hasFile(List<Token> tokens, String name) {
        return parts(tokens).stream()
                .anyMatch(part -> part.isFile && Schema.fold(part.name).equals(Schema.fold(name)));
    }

    private static CobtabException noRecord(List<Token> tokens) {
        return firstBroken(tokens.stream())
                .orElse(tokens.get(0))
                .fault("the program describes no record")
                .help("pass the copybook that holds the record's layout")
                .inputFault();
    }

    private static Optional<Token> firstBroken(Stream<Token> tokens) {
        return tokens.filter(token -> token.kind() == Token.Kind.BROKEN).findFirst();
    }

    private static boolean declares(Part part, String key) {
        return Schema.fold(part.name).equals(key)
                || IntStream.range(1, part.tokens.size())
                        .anyMatch(i -> part.tokens.get(i - 1).isInteger()
                                && Schema.fold(part.tokens.get(i).text()).equals(key));
    }

    /** The level-78 entries, which any record may use. */
    private static List<Token> constants(List<Token> tokens) {
        List<Token> kept = new ArrayList<>();
        boolean keep = false;
        for (int i = 0; i < tokens.size(); i++) {
            keep = (i == 0 || tokens.get(i - 1).kind() == Token.Kind.PERIOD)
                    ? tokens.get(i).is("78")
                    : keep;
            if (keep) {
                kept.add(tokens.get(i));
            }
        }
        return kept;
    }

    private static List<Part> parts(List<Token> tokens) {
        List<Part> parts = new ArrayList<>();
        Part current = null;
        TokenCursor in = new TokenCursor(tokens);
        while (!in.atEnd() && !in.peek().is("PROCEDURE")) {
            Token first = in.peek();
            boolean header = startsFile(in) || startsSection(in);
            boolean record = current != null && !current.isFile && (first.is("01") || first.is("1") || first.is("77"));
            if (header || record) {
                boolean holdsData = record || startsFile(in) || DATA_SECTIONS.contains(first.text());
                current = null;
                if (holdsData) {
                    String name = startsSection(in) || first.is("77")
                            ? ""
                            : in.peek(1).text();
                    current = new Part(name, startsFile(in), new ArrayList<>());
                    parts.add(current);
                }
            }
            Token token;
            do {
                token = in.next();
                if (current != null && !header && token.kind() != Token.Kind.END) {
                    current.tokens.add(token);
                }
            } while (token.kind() != Token.Kind.PERIOD && token.kind() != Token.Kind.BROKEN && !in.atEnd());
        }
        return parts;
    }

    private static boolean startsFile(TokenCursor in) {
        return in.peek().is("FD") || in.peek().is("SD");
    }

    private static boolean startsSection(TokenCursor in) {
        return !in.peek().isInteger() && (in.peek(1).is("SECTION") || in.peek(1).is("DIVISION"));
    }
}
