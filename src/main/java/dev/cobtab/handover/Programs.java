package dev.cobtab.handover;

import dev.cobtab.handover.cobol.CobolWords;
import dev.cobtab.handover.cobol.ProgramOutline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The outlines of all programs, by the names that a step or CICS knows them and their files by. */
public final class Programs {
    /** A program's source, and its outline. */
    public record Program(Member member, ProgramOutline outline) {}

    private static final int MOST_CALLED = 50;

    private final List<Program> all;
    private final Map<String, Set<Program>> byName = new HashMap<>();

    Programs(HandoverFolder folder) {
        all = folder.all(Member.Kind.PROGRAM).parallelStream()
                .flatMap(member -> folder.read(
                        member,
                        () -> new Program(member, ProgramOutline.of(CobolWords.of(member.lines()), folder::wordsOf))))
                .toList();
        for (Program program : all) {
            if (program.outline.id().isEmpty()) {
                folder.note(program.member.shown() + ": its PROGRAM-ID cannot be read");
            }
            add(program.member.name(), program);
        }
        // A step names the load module, which is called after its member. A copy of a source keeps the first one's
        // PROGRAM-ID.
        Set<String> members = Set.copyOf(byName.keySet());
        all.stream()
                .filter(program -> !members.contains(program.outline.id()))
                .forEach(program -> add(program.outline.id(), program));
    }

    private void add(String name, Program program) {
        if (!name.isEmpty()) {
            byName.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(program);
        }
    }

    /** The programs of a name, and those that they call. */
    List<Program> runBy(String name) {
        List<Program> found = new ArrayList<>(byName.getOrDefault(name, Set.of()));
        Set<String> seen = new HashSet<>(Set.of(name));
        for (int i = 0; i < found.size() && i < MOST_CALLED; i++) {
            found.get(i).outline.calls().stream()
                    .sorted()
                    .filter(seen::add)
                    .forEach(called -> found.addAll(byName.getOrDefault(called, Set.of())));
        }
        return found;
    }

    List<Program> all() {
        return all;
    }
}
