package dev.cobtab.job;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Finding.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Ranks the copybooks of a folder by how well they fit a sample, and adds the ranking to the findings. */
record CopybookRanking(Settings given, Function<Settings, Candidate> search, List<Finding> findings) {
    /** The given options, with the copybook that fits best. */
    Settings best(Path folder) {
        List<Candidate> trials = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                try {
                    trials.add(search.apply(
                            given.copy().remove(ReadOptions.COPYBOOK).add(ReadOptions.COPYBOOK, file.toString())));
                } catch (CobtabException notACopybook) {
                    // Such folders also hold data, programs without records and members that only COPY can use.
                }
            }
        } catch (IOException e) {
            throw CobtabException.reading(folder, e);
        }
        if (trials.isEmpty()) {
            throw Diagnostic.of(folder + " holds no copybook that can be read")
                    .help("run `cobtab layout` on one of them to see why")
                    .inputFault();
        }
        trials.sort(Comparator.comparingDouble(trial -> trial.cost()
                - 0.1 * trial.fit().support()
                + (trial.options().has(ReadOptions.LRECL) ? 0.2 : 0)
                + (trial.fit().isChecked() ? 0 : 0.1)));
        for (Candidate trial : trials.subList(0, Math.min(10, trials.size()))) {
            findings.add(Finding.seen(
                    Topic.COPYBOOKS,
                    (trials.indexOf(trial) + 1) + ". "
                            + trial.options().texts(ReadOptions.COPYBOOK).get(0) + ": "
                            + Words.count(trial.fit().model().layout().length(), "byte") + "; "
                            + (trial.fit().records() - trial.fit().badRecords().size()) + " of "
                            + Words.count(trial.fit().records(), "record") + " fit"
                            + (trial.fit().isChecked() ? "" : ", with no digits to confirm it")));
        }
        return given.copy()
                .remove(ReadOptions.COPYBOOK)
                .add(
                        ReadOptions.COPYBOOK,
                        trials.get(0).options().texts(ReadOptions.COPYBOOK).get(0));
    }
}
