package dev.cobtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.job.Cobtab;
import dev.cobtab.job.Command;
import dev.cobtab.job.CommandText;
import dev.cobtab.job.Console;
import dev.cobtab.job.Encode;
import dev.cobtab.job.Inspect;
import dev.cobtab.job.Inspection;
import dev.cobtab.job.Listener;
import dev.cobtab.job.Manifest;
import dev.cobtab.job.Option;
import dev.cobtab.job.ReadOptions;
import dev.cobtab.job.Reconciliation;
import dev.cobtab.job.RunOptions;
import dev.cobtab.job.Settings;
import dev.cobtab.job.Show;
import dev.cobtab.job.SourcePlan;
import dev.cobtab.job.TextFile;
import dev.cobtab.job.Verify;
import dev.cobtab.report.HtmlPage;
import dev.cobtab.report.InspectionReport;
import dev.cobtab.report.LayoutReport;
import dev.cobtab.report.ReconciliationReport;
import dev.cobtab.report.RecordReport;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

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

    private static @Nullable TextFile stage(Option<String> option, Settings settings) {
        String name = settings.get(option);
        return name == null ? null : new TextFile(name, settings);
    }

    private static HtmlPage page(Settings settings, Listener next) {
        return new HtmlPage(settings.is(NO_VALUES) ? HtmlPage.Values.LEFT_OUT : HtmlPage.Values.SHOWN, next);
    }

    static int convert(Settings settings, Terminal terminal) {
        long start = System.nanoTime();
        settings.require(RunOptions.OUTPUT);
        TextFile.requireOutside(HTML, settings);
        try (TextFile html = stage(HTML, settings)) {
            HtmlPage page = html == null ? null : page(settings, terminal);
            Manifest manifest =
                    Cobtab.of(settings).listener(page == null ? terminal : page).convert(terminal.out());
            if (html != null && page != null) {
                html.publish(page.ofConversion(manifest));
            }
            return summarize(manifest, terminal, start);
        }
    }

    static int write(Command command, Settings settings, Terminal terminal) {
        long start = System.nanoTime();
        return summarize(command.run(settings, new Console(terminal.out(), terminal)), terminal, start);
    }

    private static int summarize(Manifest manifest, Terminal terminal, long start) {
        terminal.tell(Summary.of(manifest, terminal.firstFault(), System.nanoTime() - start));
        return manifest.hasFaults() ? 4 : 0;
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
        try (TextFile html = stage(HTML, settings);
                TextFile job = stage(Inspect.JOB, settings)) {
            Inspection found = settings.is(NO_VALUES) ? Inspect.run(settings).withoutValues() : Inspect.run(settings);
            terminal.print(InspectionReport.text(found));
            if (html != null) {
                html.publish(page(settings, Listener.SILENT).ofInspection(found));
            }
            Settings options = found.options();
            if (job != null && options == null) {
                throw Diagnostic.of("no job was saved, since no options make this file convert")
                        .help("mend what the report lists")
                        .inputFault();
            } else if (job != null && options != null) {
                job.publish(CommandText.job(options, Path.of(settings.require(Inspect.JOB))));
            }
            return 0;
        }
    }

    static int verify(Settings settings, Terminal terminal) {
        Reconciliation found = Verify.run(settings, terminal);
        terminal.tell("");
        terminal.print(settings.is(Verify.JSON) ? ReconciliationReport.json(found) : ReconciliationReport.text(found));
        if (!found.isVerified()) {
            throw ReconciliationReport.failure(found).inputFault();
        }
        return 0;
    }

    static int encode(Settings settings, Terminal terminal) {
        Encode.Result result = Encode.run(settings, new Console(terminal.out(), terminal));
        terminal.note(Words.count(result.records(), "record") + " written as " + result.format());
        if (result.missing() > 0) {
            terminal.note("not in the file: " + Words.count(result.missing(), "record")
                    + " that convert rejected or skipped; --keep-bytes exact keeps those for a file like the source");
        }
        return result.missing() > 0 ? 4 : 0;
    }

    static int layout(Settings settings, Terminal terminal) {
        SourcePlan reading = SourcePlan.of(settings);
        LayoutReport report = new LayoutReport(reading.model());
        try (TextFile html = stage(HTML, settings)) {
            switch (settings.get(LAYOUT_FORMAT, LayoutFormat.TEXT)) {
                case TEXT -> terminal.print(report.text());
                case JSON -> terminal.print(new String(report.json(), UTF_8));
                case SQL -> {
                    reading.requireSettled();
                    terminal.print(report.sql(settings.get(RunOptions.SQL_DIALECT, SqlDialect.POSTGRESQL)));
                }
            }
            if (html != null) {
                html.publish(page(settings, Listener.SILENT)
                        .ofLayout(Words.list(settings.texts(ReadOptions.COPYBOOK)), reading.model()));
            }
        }
        return 0;
    }
}
