package dev.cobtab.cli;

import dev.cobtab.command.migrate.VerifyMigration;
import dev.cobtab.command.verify.Reconciliation;
import dev.cobtab.command.verify.Verify;
import dev.cobtab.io.StagedFile;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.report.ReconciliationReport;
import dev.cobtab.report.SignOffPage;
import dev.cobtab.report.SignOffReport;
import dev.cobtab.signoff.Evidence;
import dev.cobtab.signoff.Gathering;
import dev.cobtab.signoff.SignOff;
import dev.cobtab.store.StoredOutput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code verify} prints and writes, for one run's output and for a migration. */
final class Verifying {
    private static final Option<Boolean> OVERWRITE = RunOptions.OVERWRITE.describedAs("", "Replace an earlier page.");

    private Verifying() {}

    static List<OptionGroup> groups() {
        List<OptionGroup> groups = new ArrayList<>(Verify.groups());
        groups.add(new OptionGroup(
                "Report page", List.of(Actions.HTML.describedAs("FILE", "Also write the sign-off page."), OVERWRITE)));
        return groups;
    }

    static int run(Settings settings, Terminal terminal) {
        try (StagedFile html = ReportFiles.stage(Actions.HTML, settings)) {
            return VerifyMigration.applies(settings)
                    ? migration(settings, terminal, html)
                    : output(settings, terminal, html);
        }
    }

    private static int output(Settings settings, Terminal terminal, @Nullable StagedFile html) {
        String started = Evidence.now();
        Reconciliation found = Verify.run(settings, terminal);
        terminal.tell("");
        terminal.print(settings.is(Verify.JSON) ? ReconciliationReport.json(found) : ReconciliationReport.text(found));
        if (html != null) {
            ReportFiles.publish(
                    html, SignOffPage.of(Gathering.ofOutput(new StoredOutput(settings, true), found, started)));
        }
        if (!found.isVerified()) {
            throw ReconciliationReport.failure(found).inputFault();
        }
        return 0;
    }

    private static int migration(Settings settings, Terminal terminal, @Nullable StagedFile html) {
        SignOff found = VerifyMigration.run(settings, terminal);
        terminal.tell("");
        terminal.print(settings.is(Verify.JSON) ? SignOffReport.json(found) : SignOffReport.text(found));
        if (html != null) {
            ReportFiles.publish(html, SignOffPage.of(found));
        }
        return found.exitCodeOfProof();
    }
}
