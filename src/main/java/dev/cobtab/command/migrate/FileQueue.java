package dev.cobtab.command.migrate;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.migration.MigratedFile;
import dev.cobtab.migration.MigrationFile;
import dev.cobtab.migration.MigrationPlan;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.run.Observer;
import dev.cobtab.signoff.FileOutcome;
import dev.cobtab.signoff.LinkOutcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the chosen files, each once those that it refers to have ended, and tells of each as it ends. */
record FileQueue(MigrationFile migration, MigrationPlan plan, Target target, Observer observer) {
    /** @param outcomes has those of the files that are not run, and gets the others */
    void run(Set<String> chosen, Map<String, FileOutcome> outcomes, List<LinkOutcome> earlier) {
        List<MigratedFile> files = migration.parentsFirst().stream()
                .filter(file -> chosen.contains(file.name()) && !file.isDoubted())
                .toList();
        List<Link> restorable = Stream.concat(
                        plan.links().stream().filter(link -> chosen.contains(link.child())),
                        earlier.stream().map(LinkOutcome::between))
                .map(MigrationPlan.FileLink::link)
                .toList();
        FileProgress.Whole whole = new FileProgress.Whole(
                observer, files.stream().mapToLong(FileQueue::bytes).sum());
        Scheduler scheduler = new Scheduler(RunOptions.threads(migration.output()), target.isEmbedded());
        for (MigratedFile file : files) {
            List<String> failed = file.parents().stream()
                    .map(scheduler::await)
                    .filter(parent -> parent != null && parent.status().isFailure())
                    .map(FileOutcome::name)
                    .toList();
            FileProgress progress = new FileProgress(whole, file.name(), bytes(file));
            scheduler.start(file.name(), bytes(file), threads -> {
                FileOutcome outcome = run(file, failed, restorable, threads, progress);
                progress.finish();
                return outcome;
            });
        }
        files.forEach(file -> outcomes.put(file.name(), requireNonNull(scheduler.await(file.name()))));
    }

    private static long bytes(MigratedFile file) {
        return file.settings().texts(ReadOptions.DATA).stream()
                .mapToLong(data -> Path.of(data).toFile().length())
                .sum();
    }

    private FileOutcome run(
            MigratedFile file, List<String> failedParents, List<Link> restorable, int threads, FileProgress progress) {
        try {
            CobtabException fault = plan.faultOf(file.name());
            if (fault != null) {
                throw fault;
            }
            if (!failedParents.isEmpty()) {
                return FileOutcome.without(
                        file.name(),
                        FileOutcome.Status.STOPPED,
                        "it refers to " + Words.list(failedParents) + ", which is not loaded");
            }
            return new FileRun(requireNonNull(plan.file(file.name())), target, restorable, threads, progress).run();
        } catch (CobtabException fault) {
            progress.note(fault.diagnostic().render().stripTrailing());
            return FileOutcome.failed(file.name(), fault);
        }
    }
}
