package dev.cobtab.inspection;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Ranks the copybooks of a folder by how well they explain a sample, and adds the ranking to the findings. */
record CopybookRanking(Sample sample, List<Finding> findings) {
    private static final int JUDGED_BYTES = 64 * 1024;
    private static final int MOST_LISTED = 10;

    /** @param isPlain whether it has the records' length and converts them as it is. Enough options make nearly any copybook fit some part of a file */
    private record Entry(Path book, CopybookTrial trial, Fit fit, boolean isPlain) {
        double score() {
            return fit.merit();
        }
    }

    CopybookTrial best(Path folder, Function<Path, CopybookTrial> tryOut) {
        List<Entry> entries = new ArrayList<>();
        for (Path file : filesIn(folder)) {
            try {
                entries.add(entry(file, tryOut.apply(file)));
            } catch (CobtabException notACopybook) {
                // Such folders also hold data, programs without records and members that only COPY can use.
            }
        }
        if (entries.isEmpty()) {
            throw Diagnostic.of(folder + " holds no copybook that can be read")
                    .help("run `cobtab layout` on one of them to see why")
                    .inputFault();
        }
        entries.sort(Comparator.comparing(Entry::isPlain)
                .thenComparing(entry -> entry.trial.hasLengthOfRecords())
                .thenComparingDouble(Entry::score)
                .reversed());
        for (int i = 0; i < Math.min(MOST_LISTED, entries.size()); i++) {
            findings.add(Finding.seen(Finding.Topic.COPYBOOKS, (i + 1) + ". " + describe(entries.get(i))));
        }
        doubt(entries);
        return entries.get(0).trial;
    }

    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw CobtabException.reading(folder, e);
        }
    }

    private Entry entry(Path book, CopybookTrial trial) {
        Fit fit = new Fit(
                sample.first(JUDGED_BYTES),
                trial.best().fit().framing(),
                trial.best().plan().model(),
                Candidate.THOROUGH);
        return new Entry(book, trial, fit, trial.changes().isEmpty() && trial.hasLengthOfRecords() && fit.converts());
    }

    private static String describe(Entry entry) {
        Fit fit = entry.fit;
        return entry.book + ": " + Words.count(fit.model().layout().length(), "byte") + "; "
                + Words.number(fit.records() - fit.badCount()) + " of " + Words.count(fit.records(), "record") + " fit"
                + (entry.trial.changes().isEmpty() ? "" : " under " + entry.trial.changes())
                + (fit.isChecked() ? "" : ", with no digits to confirm it");
    }

    private void doubt(List<Entry> ranked) {
        Entry first = ranked.get(0);

        List<String> tied = new ArrayList<>(List.of(first.book.toString()));
        ranked.stream().filter(entry -> rivals(entry, first)).forEach(entry -> tied.add(entry.book.toString()));
        if (tied.size() > 1 && first.fit.converts()) {
            findings.add(Finding.doubt("these copybooks all suit the bytes: " + Words.list(tied)
                    + ". The program or the JCL that writes the file names its own; pass that one with -c"));
        } else if (!first.isPlain) {
            findings.add(Finding.doubt("no copybook here suits the file as it is, and " + first.book
                    + " may do so by chance. If it is the file's own, pass it with -c"));
        }
    }

    private static boolean rivals(Entry entry, Entry first) {
        if (!entry.fit.converts() || !entry.trial.hasLengthOfRecords() || entry.fit.hasLayoutOf(first.fit)) {
            return false;
        }
        return entry.isPlain
                ? entry.fit.rivals(first.fit)
                : entry.fit.isAsSoundAs(first.fit) && entry.score() >= first.score();
    }
}
