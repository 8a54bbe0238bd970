package dev.cobtab.handover;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.handover.cobol.CobolWords;
import dev.cobtab.manifest.ManifestFile;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every file under a folder, by its kind. One that cannot be read is noted, and stops nothing. */
public final class HandoverFolder {
    private final List<Member> members;
    private final Map<String, List<Member>> byName = new HashMap<>();
    private final Map<String, List<String>> words = new ConcurrentHashMap<>();
    private final Set<String> problems = new ConcurrentSkipListSet<>();

    public HandoverFolder(Path root) {
        if (!Files.isDirectory(root)) {
            throw Diagnostic.of(root + " is not a folder")
                    .help("name the folder that holds the data files, copybooks, programs and JCL")
                    .inputFault();
        }
        members = walk(root).entrySet().parallelStream()
                .flatMap(file -> member(root, file.getKey(), file.getValue()))
                .toList();
        members.stream()
                .filter(member -> member.kind() != Member.Kind.DATA && member.kind() != Member.Kind.OTHER)
                .forEach(member -> byName.computeIfAbsent(member.name(), name -> new ArrayList<>())
                        .add(member));
    }

    private Stream<Member> member(Path root, Path file, long size) {
        String shown = root.relativize(file).toString();
        try {
            return Stream.of(MemberKinds.of(file, shown, size));
        } catch (IOException e) {
            problems.add(CobtabException.reading(shown, e).diagnostic().message());
            return Stream.empty();
        }
    }

    private Map<Path, Long> walk(Path root) {
        Map<Path, Long> files = new TreeMap<>();
        try {
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                            boolean isOutput = ManifestFile.readIfOurs(folder) != null
                                    || (Files.exists(folder.resolve("migration.json"))
                                            && Files.isDirectory(folder.resolve("_state")));
                            return !folder.equals(root) && (isHidden(folder) || isOutput)
                                    ? FileVisitResult.SKIP_SUBTREE
                                    : FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if (attributes.isRegularFile() && !isHidden(file)) {
                                files.put(file, attributes.size());
                            } else if (!isHidden(file)) {
                                problems.add(root.relativize(file) + " is not a plain file");
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException failure) {
                            problems.add(CobtabException.reading(root.relativize(file), failure)
                                    .diagnostic()
                                    .message());
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            throw CobtabException.reading(root, e);
        }
        return files;
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    public List<Member> all(Member.Kind... kinds) {
        return members.stream()
                .filter(member -> List.of(kinds).contains(member.kind()))
                .toList();
    }

    public List<Member> named(String name, Member.Kind... kinds) {
        return byName.getOrDefault(name, List.of()).stream()
                .filter(member -> List.of(kinds).contains(member.kind()))
                .toList();
    }

    /** The members that COPY could mean, copybooks first. */
    public List<Member> copyable(String name) {
        List<Member> books = named(name, Member.Kind.COPYBOOK);
        return books.isEmpty() ? named(name, Member.Kind.TEXT) : books;
    }

    /** The words that COPY brings in; none if there is no such member. */
    public List<String> wordsOf(String name) {
        return words.computeIfAbsent(
                name,
                key -> copyable(name).stream()
                        .limit(1)
                        .flatMap(member -> read(member, () -> CobolWords.of(member.lines())))
                        .flatMap(List::stream)
                        .map(String::intern)
                        .toList());
    }

    /** What some work makes of a member; or nothing, and a note of its fault. */
    public <T> Stream<T> read(Member member, Supplier<T> work) {
        try {
            return Stream.of(work.get());
        } catch (CobtabException fault) {
            String line = fault.diagnostic().place() instanceof Place.Source place
                            && place.file().equals(member.path().toString())
                    ? ":" + place.line()
                    : "";
            note(member.shown() + line + ": " + fault.diagnostic().message());
            return Stream.empty();
        }
    }

    public void note(String problem) {
        problems.add(problem);
    }

    /** What could not be read, in order of name. */
    public List<String> problems() {
        return List.copyOf(problems);
    }
}
