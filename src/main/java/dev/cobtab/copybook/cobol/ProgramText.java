package dev.cobtab.copybook.cobol;

import static java.util.stream.Collectors.groupingBy;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the data description entries in a whole COBOL program, or in a copybook that starts with an FD. */
final class ProgramText {
    private static final Set<String> STORAGE_SECTIONS = Set.of("WORKING-STORAGE", "LOCAL-STORAGE", "LINKAGE");

    private enum Kind {
        /** The entries under one FD. */
        FILE,
        /** One 01 of another section. */
        RECORD,
        TYPE,
        CONSTANT,
        /** What comes before the first FD. */
        FILE_SECTION,
        /** A 77, or what comes before another section's first record. */
        OTHER
    }

    private record Part(String name, Kind kind, List<Token> tokens) {
        Part(String name, Kind kind) {
            this(name, kind, new ArrayList<>());
        }

        boolean isFile() {
            return kind == Kind.FILE;
        }
    }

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
        List<Part> records = parts.stream()
                .filter(part -> part.isFile() || part.kind == Kind.RECORD)
                .toList();
        List<Part> chosen = records.stream()
                .filter(part -> wanted == null ? part.isFile() : declares(part, Schema.fold(wanted)))
                .toList();
        if (wanted == null) {
            // A member in place of an FD may describe the file that is meant.
            requireWhole(parts.stream()
                    .filter(part -> part.kind == Kind.FILE_SECTION)
                    .flatMap(part -> part.tokens.stream()));
        } else if (chosen.isEmpty()) {
            requireWhole(tokens.stream());
        }
        if (chosen.isEmpty()) {
            chosen = records;
        }
        if (chosen.stream().allMatch(part -> part.tokens.isEmpty())) {
            throw noRecord(tokens);
        }
        if (chosen.size() > 1 && wanted == null) {
            throw firstBroken(chosen.stream().filter(Part::isFile).flatMap(part -> part.tokens.stream()))
                    .orElse(tokens.get(0))
                    .fault("the program describes several files or records")
                    .help("choose one with --record NAME: "
                            + Words.list(chosen.stream().map(Part::name).toList()))
                    .inputFault();
        }
        Set<Part> kept = withTheirTypes(chosen, parts);
        return parts.stream()
                .filter(part -> part.kind == Kind.CONSTANT || kept.contains(part))
                .flatMap(part -> part.tokens.stream())
                .toList();
    }

    /** A type that no chosen entry names is left out, so that a fault in it stops nothing. */
    private static Set<Part> withTheirTypes(List<Part> chosen, List<Part> parts) {
        Map<String, List<Part>> types =
                parts.stream().filter(part -> part.kind == Kind.TYPE).collect(groupingBy(Part::name));
        Set<Part> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Part> pending = new ArrayDeque<>(chosen);
        while (!pending.isEmpty()) {
            Part part = pending.pop();
            if (kept.add(part)) {
                part.tokens.forEach(token -> pending.addAll(types.getOrDefault(token.text(), List.of())));
            }
        }
        return kept;
    }

    /** Whether an FD has this name, in which case all of its records are wanted. */
    static boolean hasFile(List<Token> tokens, String name) {
        return parts(tokens).stream()
                .anyMatch(part -> part.isFile() && Schema.fold(part.name).equals(Schema.fold(name)));
    }

    private static CobtabException noRecord(List<Token> tokens) {
        return firstBroken(tokens.stream())
                .orElse(tokens.get(0))
                .fault("the program describes no record")
                .help("pass the copybook that holds the record's layout")
                .inputFault();
    }

    private static void requireWhole(Stream<Token> tokens) {
        firstBroken(tokens).ifPresent(broken -> {
            throw broken.fault("this text cannot be read").inputFault();
        });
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

    private static List<Part> parts(List<Token> tokens) {
        List<Part> parts = new ArrayList<>();
        // Both are null outside the sections that hold data.
        Part header = null;
        Part current = null;
        TokenCursor in = new TokenCursor(tokens);
        while (!in.atEnd() && !in.peek().is("PROCEDURE")) {
            if (startsFile(in) || startsSection(in)) {
                header = headedPart(in);
                current = header;
                if (header != null) {
                    parts.add(header);
                }
                sentence(in);
                continue;
            }
            Kind kind = kindOfEntry(in);
            String name = in.peek(1).text();
            List<Token> sentence = sentence(in);
            if (header == null || current == null) {
                continue;
            }
            if (isConstant(sentence)) {
                parts.add(new Part(name, Kind.CONSTANT, sentence));
                continue;
            }
            if (kind != null && isType(sentence)) {
                current = new Part(name, Kind.TYPE);
                parts.add(current);
            } else if (kind != null && header.isFile()) {
                current = header;
            } else if (kind != null) {
                current = new Part(name, kind);
                parts.add(current);
            }
            current.tokens.addAll(sentence);
        }
        return parts;
    }

    private static @Nullable Part headedPart(TokenCursor in) {
        if (startsFile(in)) {
            return new Part(in.peek(1).text(), Kind.FILE);
        }
        if (in.peek().is("FILE")) {
            return new Part("", Kind.FILE_SECTION);
        }
        return STORAGE_SECTIONS.contains(in.peek().text()) ? new Part("", Kind.OTHER) : null;
    }

    /** The part that the next entry would start by its level, or null if it belongs to the one before. */
    private static @Nullable Kind kindOfEntry(TokenCursor in) {
        if (in.peek().is("01") || in.peek().is("1")) {
            return Kind.RECORD;
        }
        return in.peek().is("77") ? Kind.OTHER : null;
    }

    private static List<Token> sentence(TokenCursor in) {
        List<Token> sentence = new ArrayList<>();
        Token token;
        do {
            token = in.next();
            sentence.add(token);
        } while (token.kind() != Token.Kind.PERIOD && token.kind() != Token.Kind.BROKEN && !in.atEnd());
        return sentence;
    }

    private static boolean isConstant(List<Token> sentence) {
        Entry entry = declaration(sentence, "CONSTANT");
        return sentence.get(0).is("78") || (entry != null && entry.isConstant());
    }

    private static boolean isType(List<Token> sentence) {
        Entry entry = declaration(sentence, "TYPEDEF");
        return entry != null && entry.typedef;
    }

    /** The entry, if it holds the word, which may yet be only a name. A fault waits until the entry is needed. */
    private static @Nullable Entry declaration(List<Token> sentence, String word) {
        if (sentence.stream().noneMatch(token -> token.is(word))) {
            return null;
        }
        try {
            return EntryParser.parse(sentence).get(0);
        } catch (CobtabException faulty) {
            return null;
        }
    }

    private static boolean startsFile(TokenCursor in) {
        return in.peek().is("FD") || in.peek().is("SD");
    }

    private static boolean startsSection(TokenCursor in) {
        return !in.peek().isInteger() && (in.peek(1).is("SECTION") || in.peek(1).is("DIVISION"));
    }
}
