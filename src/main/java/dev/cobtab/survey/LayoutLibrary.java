package dev.cobtab.survey;

import static java.util.stream.Collectors.joining;

import dev.cobtab.copybook.Layout;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.handover.Db2Tables;
import dev.cobtab.handover.HandoverFolder;
import dev.cobtab.handover.Member;
import dev.cobtab.handover.cobol.CobolWords;
import dev.cobtab.handover.cobol.ProgramOutline;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.spec.SourcePlan;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** All layouts of a handover that stand by themselves: each copybook, and each LOAD statement with its DDL. */
final class LayoutLibrary {
    /** A layout that parses, and the lengths of its records. */
    record Book(LayoutChoice choice, int shortest, int longest) {}

    private final HandoverFolder folder;
    private final Settings given;
    private final Map<String, List<Member>> loads = new HashMap<>();
    private final Map<String, List<Member>> definitions = new HashMap<>();
    private final Map<Member, List<String>> tablesOfLoad = new LinkedHashMap<>();
    private final Map<LayoutChoice, SoftReference<SourcePlan>> plans = new ConcurrentHashMap<>();
    private final List<Book> books;

    LayoutLibrary(HandoverFolder folder, Settings given) {
        this.folder = folder;
        this.given = given;
        List<LayoutChoice> choices = new ArrayList<>();
        Map<String, List<Member>> declarations = new HashMap<>();
        for (Member member : folder.all(Member.Kind.SQL, Member.Kind.JCL, Member.Kind.COPYBOOK)) {
            folder.read(member, () -> member.text().text().toUpperCase(Locale.ROOT))
                    .forEach(text -> {
                        index(
                                member,
                                member.kind() == Member.Kind.COPYBOOK ? List.of() : Db2Tables.createdBy(text),
                                definitions);
                        index(member, Db2Tables.declaredBy(text), declarations);
                        List<String> loaded =
                                member.kind() == Member.Kind.COPYBOOK ? List.of() : Db2Tables.loadedBy(text);
                        index(member, loaded, loads);
                        if (!loaded.isEmpty()) {
                            tablesOfLoad.put(member, loaded.stream().distinct().toList());
                        }
                    });
        }
        // A DCLGEN has no keys, so it serves only where there is no DDL.
        declarations.forEach(definitions::putIfAbsent);
        loads.keySet().stream()
                .sorted()
                .flatMap(table -> ofTable(table).stream())
                .distinct()
                .forEach(choices::add);
        books = Stream.concat(
                        folder.all(Member.Kind.COPYBOOK).parallelStream().map(book -> of(List.of(book), "")),
                        choices.stream())
                .flatMap(choice -> folder.read(choice.books().get(0), () -> {
                    TableModel model = parse(choice).model();
                    return new Book(choice, model.shortestRecord(), model.longestRecord());
                }))
                .toList();
    }

    private static void index(Member member, List<String> tables, Map<String, List<Member>> index) {
        tables.stream()
                .distinct()
                .forEach(table ->
                        index.computeIfAbsent(table, name -> new ArrayList<>()).add(member));
    }

    List<Book> books() {
        return books;
    }

    private SourcePlan parse(LayoutChoice choice) {
        return SourcePlan.of(SourceOptions.parse(choice.settings(given)));
    }

    /** For a layout that is held against many files. */
    SourcePlan plan(LayoutChoice choice) {
        SoftReference<SourcePlan> kept = plans.get(choice);
        SourcePlan plan = kept == null ? null : kept.get();
        if (plan == null) {
            plan = parse(choice);
            plans.put(choice, new SoftReference<>(plan));
        }
        return plan;
    }

    /** What two layouts have in common only if they give the same values. */
    String signature(LayoutChoice choice) {
        try {
            Layout layout = plan(choice).model().layout();
            return layout.root().tree().stream()
                    .filter(item -> item.storage() != null || item.occurs() != null)
                    .map(item -> item.offset() + " " + item.end() + " " + item.isFiller() + item.storage())
                    .collect(joining(",", layout.root().children().size() + ":", ""));
        } catch (CobtabException fault) {
            return fault.diagnostic().message();
        }
    }

    /** A doubt if a layout takes in a member that the folder has in several versions, of which none was tried but this; or empty. */
    String otherVersions(LayoutChoice choice, Layout layout) {
        List<String> tried =
                choice.books().size() == 1 ? List.of(choice.books().get(0).name()) : List.of();
        return layout.root().tree().stream()
                .map(item -> Member.nameOf(Path.of(item.place().file())))
                .distinct()
                .filter(name -> !tried.contains(name))
                .map(name -> folder.named(name, Member.Kind.COPYBOOK))
                .filter(versions -> versions.size() > 1
                        && versions.stream()
                                        .map(version -> CobolWords.of(version.lines()))
                                        .distinct()
                                        .count()
                                > 1)
                .map(versions -> "its layout copies one of "
                        + Words.list(versions.stream().map(Member::shown).toList()) + ", which differ")
                .findFirst()
                .orElse("");
    }

    /** Some copybooks, with the folders of all that they copy. */
    LayoutChoice of(List<Member> copybooks, String record) {
        Set<String> copied = new LinkedHashSet<>();
        copybooks.forEach(book -> folder.read(
                        book, () -> ProgramOutline.copiedBy(CobolWords.of(book.lines()), folder::wordsOf))
                .forEach(copied::addAll));
        return new LayoutChoice(copybooks, record, foldersOf(copied, copybooks.get(0)));
    }

    /** The parser looks beside the file that has the COPY by itself. */
    Set<Path> foldersOf(Set<String> copied, Member from) {
        Set<Path> folders = new TreeSet<>();
        for (String name : copied) {
            List<Path> places = folder.copyable(name).stream()
                    .map(member -> member.path().resolveSibling(""))
                    .toList();
            if (!places.isEmpty() && !places.contains(from.path().resolveSibling(""))) {
                folders.add(places.get(0));
            }
        }
        return folders;
    }

    /** Each LOAD of a table with each of its definitions; or those alone, if it has no LOAD. */
    List<LayoutChoice> ofTable(String table) {
        List<Member> own = definitions.getOrDefault(table, List.of());
        List<LayoutChoice> choices = new ArrayList<>();
        for (Member load : loads.getOrDefault(table, List.of())) {
            String record = tablesOfLoad.getOrDefault(load, List.of()).size() > 1 ? table : "";
            own.forEach(ddl ->
                    choices.add(new LayoutChoice(Stream.of(load, ddl).distinct().toList(), record, Set.of())));
            if (own.isEmpty()) {
                choices.add(new LayoutChoice(List.of(load), record, Set.of()));
            }
        }
        if (choices.isEmpty()) {
            own.forEach(ddl -> choices.add(
                    new LayoutChoice(List.of(ddl), ddl.kind() == Member.Kind.COPYBOOK ? "" : table, Set.of())));
        }
        return choices;
    }

    /** The layouts that are named as a file is. */
    List<LayoutChoice> namedLike(Member file) {
        List<String> words = DataSetNames.words(DataSetNames.fileName(file));
        if (words.isEmpty()) {
            return List.of();
        }
        String last = words.get(words.size() - 1);
        for (String name : List.of(file.name(), last)) {
            List<LayoutChoice> found = new ArrayList<>(ofTable(name));
            if (found.isEmpty()) {
                folder.named(name, Member.Kind.SQL)
                        .forEach(load -> tablesOfLoad
                                .getOrDefault(load, List.of())
                                .forEach(table -> found.addAll(ofTable(table))));
                folder.named(name, Member.Kind.COPYBOOK).forEach(book -> found.add(of(List.of(book), "")));
            }
            // The first qualifier of a data set's name is no name of its own.
            if (!found.isEmpty() && (name.equals(last) || name.equals(String.join("_", words)))) {
                return found;
            }
        }
        return List.of();
    }
}
