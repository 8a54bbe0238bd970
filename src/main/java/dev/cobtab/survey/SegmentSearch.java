package dev.cobtab.survey;

import dev.cobtab.copybook.Declaration;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.handover.HandoverFolder;
import dev.cobtab.handover.Member;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.probe.Fit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the DBD of an HD unload by the segments in its header, and each segment's copybook by its length and its bytes. */
record SegmentSearch(HandoverFolder folder, LayoutLibrary library, Function<LayoutChoice, Trial> tryOut) {
    private static final int MOST_TRIED = 12;

    Pairing run(List<String> segments) {
        Map<String, LayoutChoice> dbds = new LinkedHashMap<>();
        for (Member dbd : folder.all(Member.Kind.DBD)) {
            LayoutChoice choice = new LayoutChoice(List.of(dbd), "", Set.of());
            try {
                TableModel model = library.plan(choice).model();
                if (model.segments().stream()
                        .map(segment -> segment.record().name())
                        .toList()
                        .equals(segments)) {
                    dbds.putIfAbsent(model.layout().source(), choice);
                }
            } catch (CobtabException holdsNoData) {
                // An index, or a logical database.
            }
        }
        if (dbds.size() != 1) {
            return Pairing.doubted(
                    List.of(),
                    "it is an IMS unload of " + Words.list(segments) + ", and "
                            + (dbds.isEmpty()
                                    ? "no DBD here has"
                                    : Words.list(dbds.values().stream()
                                                    .map(LayoutChoice::describe)
                                                    .toList()) + " all have")
                            + " those segments");
        }
        return withCopybooks(dbds.values().iterator().next());
    }

    private Pairing withCopybooks(LayoutChoice dbd) {
        List<String> evidence = new ArrayList<>(List.of("it is an IMS unload with the segments of " + dbd.describe()));
        List<String> doubts = new ArrayList<>();
        LayoutChoice whole = dbd;
        for (Declaration.Segment segment : library.plan(dbd).model().segments()) {
            String name = segment.record().name();
            int length = segment.record().end() - segment.dataOffset();
            List<LayoutChoice> books = library.books().stream()
                    .filter(book -> book.longest() == length
                            && book.choice().books().get(0).kind() == Member.Kind.COPYBOOK)
                    .map(LayoutLibrary.Book::choice)
                    .toList();
            List<LayoutChoice> suiting = books.size() > MOST_TRIED
                    ? books
                    : books.stream().filter(book -> suits(dbd, segment, book)).toList();
            if (suiting.size() == 1) {
                whole = with(whole, name, suiting.get(0));
                evidence.add(name + ": " + suiting.get(0).describe() + " is the one copybook of "
                        + Words.count(length, "byte") + " that suits it");
            } else if (suiting.isEmpty()) {
                evidence.add(name + ": no copybook of " + Words.count(length, "byte")
                        + " suits it, so it has the DBD's fields");
            } else {
                doubts.add(name + " may have any of "
                        + Words.list(
                                suiting.stream().map(LayoutChoice::describe).toList()) + "; name its own with segment");
            }
        }
        Trial trial = tryOut.apply(whole);
        if (!trial.suits()) {
            doubts.add(trial.objection());
        }
        return doubts.isEmpty() ? Pairing.of(trial, evidence) : new Pairing(trial, evidence, String.join("; ", doubts));
    }

    private static LayoutChoice with(LayoutChoice dbd, String segment, LayoutChoice book) {
        Set<Path> includes = new TreeSet<>(dbd.includes());
        includes.addAll(book.includes());
        return new LayoutChoice(
                dbd.books(),
                "",
                includes,
                Stream.concat(
                                dbd.segments().stream(),
                                Stream.of(segment + "=" + book.books().get(0).path()))
                        .toList(),
                false);
    }

    /** The other segments have no copybook yet, so only this one's fields count. */
    private boolean suits(LayoutChoice dbd, Declaration.Segment segment, LayoutChoice book) {
        Fit fit = tryOut.apply(with(dbd, segment.record().name(), book)).fit();
        return fit != null
                && fit.converts()
                && fit.confirms(item ->
                        item.qualifiedName().endsWith(" OF " + segment.record().name()));
    }
}
