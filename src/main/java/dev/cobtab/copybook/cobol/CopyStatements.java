package dev.cobtab.copybook.cobol;

import dev.cobtab.diagnostic.Limit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out COPY, REPLACE and EXEC SQL INCLUDE, and drops other EXEC blocks. */
final class CopyStatements {
    private static final List<String> EXTENSIONS =
            List.of("", ".cpy", ".cbl", ".cob", ".copy", ".cpb", ".dcl", ".inc", ".txt");

    /** Null when the statements are only to be left out. */
    private final @Nullable CopybookOptions options;

    /** The file that was asked for, if it is a whole program. */
    private final @Nullable Path program;

    private final Deque<Path> open = new ArrayDeque<>();
    private long wordsRead;

    private CopyStatements(@Nullable CopybookOptions options, @Nullable Path program) {
        this.options = options;
        this.program = program;
    }

    static List<Token> expand(List<Token> tokens, Path file, CopybookOptions options) {
        CopyStatements statements = new CopyStatements(options, ProgramText.isProgram(tokens) ? file : null);
        statements.open.push(file.toAbsolutePath().normalize());
        return Replacing.fromOptions(options.replacements()).apply(replace(statements.copy(tokens)));
    }

    /** The tokens of one file alone, for judging its margins. */
    static List<Token> without(List<Token> tokens) {
        return replace(new CopyStatements(null, null).copy(tokens));
    }

    private List<Token> copy(List<Token> tokens) {
        List<Token> result = new ArrayList<>();
        TokenCursor in = new TokenCursor(tokens);
        while (!in.atEnd()) {
            Token token = in.next();
            if (token.is("COPY") && !token.glued() && !namesAnItem(result)) {
                result.addAll(copyStatement(in));
            } else if (token.is("EXEC") && !namesAnItem(result)) {
                result.addAll(execBlock(in));
            } else {
                result.add(token);
            }
        }
        return result;
    }

    /** Whether the next word directly follows the level number of an entry. */
    private static boolean namesAnItem(List<Token> before) {
        int size = before.size();
        return size > 0
                && before.get(size - 1).isInteger()
                && (size == 1 || before.get(size - 2).kind() == Token.Kind.PERIOD);
    }

    private List<Token> copyStatement(TokenCursor in) {
        if (in.peek().kind() != Token.Kind.WORD && in.peek().kind() != Token.Kind.LITERAL) {
            throw in.expected("the name of a copybook");
        }
        Token member = in.next();
        String library = in.take("OF", "IN") ? in.next().content() : "";
        in.take("SUPPRESS");
        Replacing replacing = in.take("REPLACING") ? Replacing.parse(in) : Replacing.NOTHING;
        if (!in.take(Token.Kind.PERIOD) && !in.atEnd()) {
            throw in.expected("the period that ends the COPY statement");
        }
        return replacing.apply(member(member, library, replacing));
    }

    private List<Token> execBlock(TokenCursor in) {
        Token member = in.peek(2);
        boolean include = in.peek(1).is("INCLUDE") && !member.is("SQLCA") && !member.is("SQLDA");
        while (!in.take("END-EXEC")) {
            if (in.atEnd()) {
                throw in.expected("END-EXEC");
            }
            in.next();
        }
        in.take(Token.Kind.PERIOD);
        return include ? member(member, "", Replacing.NOTHING) : List.of();
    }

    private List<Token> member(Token name, String library, Replacing replacing) {
        if (options == null) {
            return List.of();
        }
        List<Path> found = find(name.content(), library, options);
        Path path = found.stream().filter(file -> !isOpen(file)).findFirst().orElse(null);
        // A program often shares its name with the member that holds its record.
        if (path == null && found.stream().allMatch(file -> program != null && isSameFile(file, program))) {
            return List.of(Token.broken(
                    "cannot find the copybook " + name.content(), "pass its folder with -I DIR", name.place()));
        }
        if (path == null) {
            throw name.fault(name.content() + " copies itself")
                    .help("remove the COPY statement that closes the circle")
                    .help("if it means another member of that name, pass its folder with -I DIR")
                    .inputFault();
        }
        Limit.COPY_DEPTH.check(open.size(), name.place());
        open.push(path.toAbsolutePath().normalize());
        List<Token> own = SourceText.tokens(path, options, replacing);
        wordsRead += own.size() + 1;
        Limit.COPYBOOK_WORDS.check(wordsRead, name.place());
        List<Token> tokens = copy(own);
        open.pop();
        return tokens;
    }

    private boolean isOpen(Path file) {
        return open.stream().anyMatch(other -> isSameFile(file, other));
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException notOnDisk) {
            return false;
        }
    }

    /** The files that a member's name can mean, in the order of the search. */
    private List<Path> find(String name, String library, CopybookOptions settings) {
        List<Path> folders = new ArrayList<>(settings.searchPath());
        folders.add(open.element().resolveSibling(""));
        List<String> relatives = library.isEmpty() ? List.of(name) : List.of(library + "/" + name, name);
        List<Path> found = new ArrayList<>();
        try {
            for (Path folder : folders) {
                relatives.forEach(relative -> found.addAll(ignoringCase(folder.resolve(relative))));
            }
        } catch (InvalidPathException notAFileName) {
            return List.of();
        }
        return found;
    }

    private static List<Path> ignoringCase(Path wanted) {
        String[] names = wanted.toAbsolutePath().resolveSibling("").toFile().list();
        if (names == null) {
            return List.of();
        }
        Arrays.sort(names);
        List<Path> found = new ArrayList<>();
        for (String extension : EXTENSIONS) {
            String fileName = wanted.getFileName() + extension;
            Arrays.stream(names)
                    .filter(fileName::equalsIgnoreCase)
                    .map(wanted::resolveSibling)
                    .filter(Files::isRegularFile)
                    .forEach(found::add);
        }
        return found;
    }

    private static List<Token> replace(List<Token> tokens) {
        List<Token> result = new ArrayList<>();
        List<Token> pending = new ArrayList<>();
        Replacing active = Replacing.NOTHING;
        TokenCursor in = new TokenCursor(tokens);
        while (!in.atEnd()) {
            Token token = in.next();
            if (token.is("REPLACE")
                    && (in.peek().kind() == Token.Kind.PSEUDO
                            || in.peek().is("OFF")
                            || in.peek(1).kind() == Token.Kind.PSEUDO)) {
                result.addAll(active.apply(pending));
                pending = new ArrayList<>();
                active = in.take("OFF") ? Replacing.NOTHING : Replacing.parse(in);
                in.take(Token.Kind.PERIOD);
            } else {
                pending.add(token);
            }
        }
        result.addAll(active.apply(pending));
        return result;
    }
}
