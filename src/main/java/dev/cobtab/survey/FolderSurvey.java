package dev.cobtab.survey;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.handover.Chains;
import dev.cobtab.handover.DataSets;
import dev.cobtab.handover.Fact;
import dev.cobtab.handover.HandoverFolder;
import dev.cobtab.handover.Member;
import dev.cobtab.io.DataFile;
import dev.cobtab.option.Settings;
import dev.cobtab.run.Observer;
import dev.cobtab.signoff.Digest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Surveys each data file of a folder, and then holds them against each other. */
public final class FolderSurvey {
    private final HandoverFolder folder;
    private final FileSurvey.Sources sources;
    private final List<String> leftOut = new ArrayList<>();

    /** @param given reading options that hold for all files */
    public FolderSurvey(HandoverFolder folder, Settings given) {
        this.folder = folder;
        DataSets dataSets = Chains.of(folder);
        sources = new FileSurvey.Sources(
                folder, dataSets, new DataSetNames(dataSets), new LayoutLibrary(folder, given), given);
    }

    public SurveyResult run(Observer observer) {
        List<Member> data =
                folder.all(Member.Kind.values()).stream().filter(this::isData).toList();
        long total = data.stream().mapToLong(Member::size).sum();
        AtomicLong done = new AtomicLong();
        List<SurveyedFile> files = withoutCopies(data.parallelStream()
                .map(member -> {
                    SurveyedFile file = FileSurvey.of(member, sources);
                    synchronized (done) {
                        observer.progress(done.addAndGet(member.size()), total);
                    }
                    return file;
                })
                .toList());
        doubtBorrowed(files);
        FileNames.assign(files);
        ReferenceSearch.run(files);
        Set<String> reached =
                files.stream().flatMap(file -> file.dataSets.stream()).collect(Collectors.toSet());
        Set<Member> used = Set.copyOf(data);
        return new SurveyResult(
                files,
                leftOut,
                sources.dataSets().names().stream()
                        .filter(name -> sources.dataSets().isCluster(name) && !reached.contains(name))
                        .sorted()
                        .toList(),
                folder.problems(),
                folder.all(Member.Kind.DATA, Member.Kind.TEXT, Member.Kind.OTHER).stream()
                        .filter(member -> !used.contains(member))
                        .map(Member::shown)
                        .toList());
    }

    /** Whatever a file looks like, it is data if a program reads a data set of its name. Mere text is if anything names it. */
    private boolean isData(Member member) {
        if (member.kind() == Member.Kind.DATA && member.size() > 0) {
            return true;
        }
        List<Fact> facts = sources.dataSets().around(sources.names().exact(member)).stream()
                .flatMap(List::stream)
                .flatMap(dataSet -> dataSet.facts().stream())
                .toList();
        boolean isRead = facts.stream().anyMatch(fact -> fact instanceof Fact.Use || fact instanceof Fact.Unload);
        if (isRead || member.kind() != Member.Kind.TEXT) {
            return isRead;
        }
        return facts.stream().anyMatch(fact -> fact instanceof Fact.Copy || fact instanceof Fact.Key)
                || !sources.names().assigned(member).isEmpty();
    }

    /** Of identical files, the one with the best evidence stays. So does one that a program reads in another way. */
    private List<SurveyedFile> withoutCopies(List<SurveyedFile> files) {
        Set<SurveyedFile> copies = new HashSet<>();
        Map<Long, List<SurveyedFile>> bySize = files.stream()
                .filter(file -> file.data.size() > 0)
                .collect(Collectors.groupingBy(file -> file.data.size()));
        bySize.values().stream()
                .flatMap(alike -> split(
                        alike,
                        file -> DigestUtils.sha256Hex(
                                DataFile.of(file.data.path().toString()).sample())))
                .flatMap(alike ->
                        split(alike, file -> Digest.of(file.data.path()).sha256()))
                .forEach(same -> {
                    SurveyedFile kept = Collections.min(
                            same,
                            Comparator.comparing((SurveyedFile file) -> !file.isNamed)
                                    .thenComparing(file -> !file.doubt.isEmpty())
                                    .thenComparing(file ->
                                            sources.names().exact(file.data).isEmpty()));
                    same.stream()
                            .filter(file ->
                                    !file.equals(kept) && (!file.isNamed || Objects.equals(file.layout, kept.layout)))
                            .forEach(copy -> {
                                copies.add(copy);
                                leftOut.add(copy.shown() + " is identical to " + kept.shown());
                            });
                });
        Collections.sort(leftOut);
        return files.stream().filter(file -> !copies.contains(file)).toList();
    }

    /** The groups of more than one. */
    private static Stream<List<SurveyedFile>> split(List<SurveyedFile> files, Function<SurveyedFile, String> content) {
        if (files.size() < 2) {
            return Stream.empty();
        }
        Function<SurveyedFile, String> orUnique = file -> {
            try {
                return content.apply(file);
            } catch (CobtabException unreadable) {
                return file.shown();
            }
        };
        return files.stream().collect(Collectors.groupingBy(orUnique)).values().stream()
                .filter(same -> same.size() > 1);
    }

    /** A file that no member names may have the layout of one that they do, or just one of its length. */
    private static void doubtBorrowed(List<SurveyedFile> files) {
        Map<LayoutChoice, SurveyedFile> owners = new HashMap<>();
        files.stream()
                .filter(file -> file.isNamed && file.layout != null)
                .forEach(file -> owners.putIfAbsent(file.layout, file));
        for (SurveyedFile file : files) {
            SurveyedFile owner = file.isNamed || !file.doubt.isEmpty() ? null : owners.get(file.layout);
            if (owner != null) {
                file.doubt = file.layout() + " fits, but that is the layout of " + owner.shown()
                        + ", and no program names this file";
                file.tables = List.of();
            }
        }
    }
}
