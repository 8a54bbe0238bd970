package dev.cobtab.job;

import dev.cobtab.report.SignOffReport;
import dev.cobtab.signoff.SignOff;
import java.util.List;

/**
 * What a migration, or its proof, came to. A file that fails is not thrown, since the others go on.
 *
 * @param exitCode the command's
 * @param isVerified false if a file or a reference failed, in this run or an earlier one
 * @param exceptions all that failed, was left out or was not verified, each as a phrase
 * @param text the report that the command prints
 * @param json the same, as verify prints it under --json
 */
public record Migration(int exitCode, boolean isVerified, List<String> exceptions, String text, String json) {
    static Migration of(SignOff signOff, int exitCode) {
        return new Migration(
                exitCode,
                !signOff.hasFailures(),
                signOff.exceptions(),
                SignOffReport.text(signOff),
                SignOffReport.json(signOff));
    }
}
