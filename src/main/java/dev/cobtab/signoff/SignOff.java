package dev.cobtab.signoff;

import dev.cobtab.diagnostic.Secrets;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.spec.TargetSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the sign-off page shows.
 *
 * @param command migrate or verify
 * @param target the folder, or the URL without its password
 * @param finished empty if the run did not end
 * @param remarks what is not verified, and belongs to no file or link
 */
public record SignOff(
        String title,
        String command,
        String target,
        String started,
        String finished,
        List<FileOutcome> files,
        List<LinkOutcome> links,
        List<String> remarks) {
    /** What a page calls the place of some tables. */
    public static String describe(TargetSpec.@Nullable InDatabase database, Path folder) {
        if (database == null) {
            return folder.toAbsolutePath().normalize().toString();
        }
        return Secrets.mask(database.url()) + (database.schema() == null ? "" : ", schema " + database.schema());
    }

    public SignOff withRemarks(List<String> more) {
        return new SignOff(
                title,
                command,
                target,
                started,
                finished,
                files,
                links,
                Stream.concat(remarks.stream(), more.stream()).toList());
    }

    public boolean hasFailures() {
        return finished.isEmpty()
                || files.stream().anyMatch(file -> file.status().isFailure())
                || links.stream().anyMatch(link -> link.status() == LinkOutcome.Status.FAILED);
    }

    /** That of verify, for which only a failure counts. */
    public int exitCodeOfProof() {
        return hasFailures()
                ? Math.max(
                        8, files.stream().mapToInt(FileOutcome::exitCode).max().orElse(0))
                : 0;
    }

    /** What an auditor has to weigh: all that failed, was left out, or was not verified. */
    public List<String> exceptions() {
        List<String> all = new ArrayList<>();
        for (FileOutcome file : files) {
            Evidence evidence = file.evidence();
            String lead = file.name() + ": ";
            if (!file.status().isDone()) {
                all.add(lead + file.status().label() + ": " + file.message());
            }
            if (evidence != null) {
                addCount(all, lead, evidence.records().rejected(), "record", "rejected");
                addCount(all, lead, evidence.records().nulled(), "record", "kept with bad values null");
                addCount(all, lead, evidence.records().failedInSteps(), "row", "failed in a step");
                evidence.warnings().forEach(warning -> all.add(lead + "doubt: " + warning));
                evidence.unverified().forEach(part -> all.add(lead + "not verified: " + part));
            }
        }
        links.stream()
                .filter(link -> !link.isSound())
                .forEach(link -> all.add(link.link().describe() + ": " + link.result()));
        all.addAll(remarks);
        return all;
    }

    private static void addCount(List<String> all, String lead, long count, String noun, String fate) {
        if (count > 0) {
            all.add(lead + Words.count(count, noun) + " " + fate);
        }
    }

    public String verdict() {
        if (hasFailures()) {
            return "NOT verified.";
        }
        int exceptions = exceptions().size();
        String verdict =
                exceptions == 0 ? "Verified." : "Verified in part, with " + Words.count(exceptions, "exception") + ".";
        long earlier = files.stream()
                .filter(file -> file.status() == FileOutcome.Status.UNCHANGED)
                .count();
        return earlier == 0
                ? verdict
                : verdict + " For " + Words.count(earlier, "file") + ", that was done by an earlier run.";
    }
}
