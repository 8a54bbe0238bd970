package dev.cobtab.inspection;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Finding.Topic;
import dev.cobtab.spec.LayoutSource;
import dev.cobtab.spec.SourceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Ranks the copybooks of a folder by how well they fit a sample, and adds the ranking to the findings. */
record CopybookRanking(SourceSpec given, Function<SourceSpec, Candidate> search, List<Finding> findings) {
    /** The given options, with the copybook that fits best. */
    SourceSpec best(Path folder) {
        List<Candidate> candidates = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                try {
                    candidates.add(search.apply(given.withLayout(new LayoutSource.InFiles(List.of(file)))));
                } catch (CobtabException notACopybook) {
                    // Such folders also hold data, programs without records and members that only COPY can use.
                }
            }
        } catch (IOException e) {
            throw CobtabException.reading(folder, e);
        }
        if (candidates.isEmpty()) {
            throw Diagnostic.of(folder + " holds no copybook that can be read")
                    .help("run `cobtab layout` on one of them to see why")
                    .inputFault();
        }
        candidates.sort(Comparator.comparingDouble(candidate -> candidate.cost()
                - 0.1 * candidate.fit().support()
                + (candidate.spec().framing().lrecl() > 0 ? 0.2 : 0)
                + (candidate.fit().isChecked() ? 0 : 0.1)));
        for (Candidate candidate : candidates.subList(0, Math.min(10, candidates.size()))) {
            findings.add(Finding.seen(
                    Topic.COPYBOOKS,
                    (candidates.indexOf(candidate) + 1) + ". "
                            + candidate.spec().layout().files().get(0) + ": "
                            + Words.count(candidate.fit().model().layout().length(), "byte") + "; "
                            + (candidate.fit().records()
                                    - candidate.fit().badRecords().size()) + " of "
                            + Words.count(candidate.fit().records(), "record") + " fit"
                            + (candidate.fit().isChecked() ? "" : ", with no digits to confirm it")));
        }
        return given.withLayout(candidates.get(0).spec().layout());
    }
}
