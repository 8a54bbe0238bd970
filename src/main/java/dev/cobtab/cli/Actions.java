package dev.cobtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.command.compare.Compare;
import dev.cobtab.command.compare.CompareResult;
import dev.cobtab.command.convert.Convert;
import dev.cobtab.command.encode.Encode;
import dev.cobtab.command.inspect.Inspect;
import dev.cobtab.command.inspect.Show;
import dev.cobtab.command.migrate.Migrate;
import dev.cobtab.command.survey.Survey;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.inspection.Inspection;
import dev.cobtab.io.StagedFile;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.option.CommandText;
import dev.cobtab.option.Option;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.report.ComparisonPage;
import dev.cobtab.report.ComparisonReport;
import dev.cobtab.report.HtmlPage;
import dev.cobtab.report.InspectionReport;
import dev.cobtab.report.LayoutReport;
import dev.cobtab.report.RecordReport;
import dev.cobtab.report.SignOffReport;
import dev.cobtab.report.SurveyReport;
import dev.cobtab.run.Console;
import dev.cobtab.run.Job;
import dev.cobtab.run.Observer;
import dev.cobtab.run.Places;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
import dev.cobtab.survey.SurveyResult;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** What the commands do, each returning its exit code. */
final class Actions {
    enum LayoutFormat {
        TEXT,
        JSON,
        SQL
    }

    static final Option<LayoutFormat> LAYOUT_FORMAT =
            Option.choice("format", LayoutFormat.values(), "text|json|sql", "Default: text.");
    static final Option<String> HTML = Option.text("html", "FILE", "Also write a report page that works offline.");
    static final Option<Boolean> NO_VALUES =
            Option.flag("no-values", "Leave all of the file's data out of the report, so that it can be shared.");

    private Actions() {}

    private static HtmlPage page(Settings settings, Observer next) {
        return new HtmlPage(values(settings), next);
    }

    private static HtmlPage.Values values(Settings settings) {
        return settings.is(NO_VALUES) ? HtmlPage.Values.LEFT_OUT : HtmlPage.Values.SHOWN;
    }

    static int convert(Settings settings, Terminal terminal) {
        long start = System.nanoTime();
        Places.claim(settings);
        try (StagedFile html = ReportFiles.stage(HTML, settings)) {
            HtmlPage page = html == null ? null : page(settings, terminal);
            RunManifest manifest =
                    Convert.run(settings, List.of(), new Console(terminal.out(), page == null ? terminal : page));
            int code = summarize(manifest, terminal, start);
            try {
                if (html != null && page != null) {
                    ReportFiles.publish(html, page.ofConversion(manifest));
                }
            } catch (CobtabException noPage) {
                // A code of failure would have a script run the load again.
                terminal.note("the tables are written, but not the page: "
                        + noPage.diagnostic().message());
                return 4;
            }
            return code;
        }
    }

    static int write(Function<Settings, Job> job, Settings settings, Terminal terminal) {
        long start = System.nanoTime();
        return summarize(job.apply(settings).run(new Console(terminal.out(), terminal)), terminal, start);
    }

    private static int summarize(RunManifest manifest, Terminal terminal, long start) {
        terminal.tell(Summary.of(manifest, terminal.firstFault(), System.nanoTime() - start));
        return manifest.counts().faulty() > 0 || !manifest.doubts().isEmpty() ? 4 : 0;
    }

    static int show(Settings settings, Terminal terminal) {
        Show.run(settings, terminal, record -> terminal.print(RecordReport.text(record)));
        return 0;
    }

    static int inspect(Settings settings, Terminal terminal) {
        if (settings.has(Inspect.JOB) && (settings.is(NO_VALUES) || !settings.has(ReadOptions.COPYBOOK))) {
            throw Diagnostic.of("--job needs a copybook, and the values that its rules hold")
                    .help("pass -c BOOK, and leave out --no-values")
                    .usageFault();
        }
        try (StagedFile html = ReportFiles.stage(HTML, settings);
                StagedFile job = ReportFiles.stage(Inspect.JOB, settings)) {
            Inspection found = settings.is(NO_VALUES) ? Inspect.run(settings).withoutValues() : Inspect.run(settings);
            terminal.print(InspectionReport.text(found));
            if (html != null) {
                ReportFiles.publish(html, page(settings, Observer.SILENT).ofInspection(found));
            }
            SourceSpec options = found.reading();
            if (job != null && options == null) {
                throw Diagnostic.of("no job was saved, since the report gives no command")
                        .help("mend or settle what the report lists")
                        .inputFault();
            } else if (job != null && options != null) {
                ReportFiles.publish(
                        job, CommandText.job(options, List.of(found.data()), Path.of(settings.require(Inspect.JOB))));
            }
            return 0;
        }
    }

    static int survey(Settings settings, Terminal terminal) {
        SurveyResult found = Survey.run(settings, new Console(terminal.out(), terminal));
        terminal.tell(SurveyReport.text(found));
        return found.doubts() > 0 ? 4 : 0;
    }

    static int migrate(Settings settings, Terminal terminal) {
        Migrate.Result result = Migrate.run(settings, terminal);
        terminal.tell(SignOffReport.text(result.signOff()));
        terminal.note("The sign-off page is " + result.page());
        return result.exitCode();
    }

    static int compare(Settings settings, Terminal terminal) {
        try (StagedFile html = ReportFiles.stage(HTML, settings)) {
            CompareResult result = Compare.run(settings, new Console(terminal.out(), terminal));
            terminal.tell("");
            terminal.print(
                    settings.is(Compare.JSON)
                            ? new String(result.json(List.of()), UTF_8)
                            : ComparisonReport.text(result, settings.get(Compare.OUTPUT)));
            try {
                if (html != null) {
                    ReportFiles.publish(html, ComparisonPage.of(result, values(settings)));
                }
            } catch (CobtabException noPage) {
                terminal.note("the sides are compared, but the page is not written: "
                        + noPage.diagnostic().message());
                return 4;
            }
            return result.isSame() ? 0 : 4;
        }
    }

    static int encode(Settings settings, Terminal terminal) {
        Encode.Result result = Encode.run(settings, new Console(terminal.out(), terminal));
        terminal.note(Words.count(result.records(), "record") + " written as " + result.format());
        if (result.missing() > 0) {
            terminal.note("not in the file: " + Words.count(result.missing(), "record")
                    + " that convert rejected or skipped; --keep-bytes exact keeps those for a file like the source");
        }
        result.leftOut().forEach(omission -> terminal.note("not in the file: " + omission.describe()));
        result.invented().forEach(omission -> terminal.note("bytes were invented for " + omission.describe()));
        return result.missing() > 0
                        || !result.leftOut().isEmpty()
                        || !result.invented().isEmpty()
                ? 4
                : 0;
    }

    static int layout(Settings settings, Terminal terminal) {
        SourcePlan plan = SourcePlan.withoutData(SourceOptions.parse(settings));
        LayoutReport report = new LayoutReport(plan.model());
        try (StagedFile html = ReportFiles.stage(HTML, settings)) {
            switch (settings.get(LAYOUT_FORMAT, LayoutFormat.TEXT)) {
                case TEXT -> terminal.print(report.text());
                case JSON -> terminal.print(new String(report.json(), UTF_8));
                case SQL -> {
                    plan.requireSettled();
                    terminal.print(report.sql(settings.get(RunOptions.SQL_DIALECT, SqlDialect.POSTGRESQL)));
                }
            }
            if (html != null) {
                ReportFiles.publish(
                        html,
                        page(settings, Observer.SILENT)
                                .ofLayout(Words.list(settings.texts(ReadOptions.COPYBOOK)), plan.model()));
            }
        }
        return 0;
    }
}
