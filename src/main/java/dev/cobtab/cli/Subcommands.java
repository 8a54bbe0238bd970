package dev.cobtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.SqlDialect;
import dev.cobtab.job.Command;
import dev.cobtab.job.Console;
import dev.cobtab.job.Encode;
import dev.cobtab.job.Generate;
import dev.cobtab.job.JobFile;
import dev.cobtab.job.Manifest;
import dev.cobtab.job.Option;
import dev.cobtab.job.ReadOptions;
import dev.cobtab.job.Reading;
import dev.cobtab.job.Reconciliation;
import dev.cobtab.job.ReshapeOptions;
import dev.cobtab.job.RunOptions;
import dev.cobtab.job.Settings;
import dev.cobtab.job.Verify;
import dev.cobtab.report.FunctionReference;
import dev.cobtab.report.LayoutReport;
import dev.cobtab.report.ReconciliationReport;
import java.util.List;

/** The commands, in the order in which help lists them. */
final class Subcommands {
    private enum LayoutFormat {
        TEXT,
        JSON,
        SQL
    }

    private static final Option<LayoutFormat> LAYOUT_FORMAT =
            Option.choice("format", LayoutFormat.values(), "text|json|sql", "Default: text.");

    private static final Option<String> FUNCTION_NAME =
            Option.text("name", "TEXT", "Only those whose name or category holds this.");
    private static final Option<Boolean> MARKDOWN = Option.flag("markdown", "Write the manual's page.");

    private Subcommands() {}

    static List<Subcommand> all() {
        return List.of(
                new Subcommand(
                        "convert",
                        "Turn data files into tables.",
                        "-c BOOK DATA... -o OUT",
                        List.of("convert -c copybooks/bank-history.cpy testdata/bank-history.dat -o out"),
                        ReadOptions.DATA,
                        Command.CONVERT::groups,
                        (settings, terminal) -> write(Command.CONVERT, settings, terminal)),
                new Subcommand(
                        "layout",
                        "List a copybook's fields, and the tables that they become.",
                        "BOOK...",
                        List.of(
                                "layout copybooks/bank-history.cpy",
                                "layout copybooks/bank-history.cpy --format sql --sql-dialect oracle"),
                        ReadOptions.COPYBOOK,
                        () -> List.of(
                                new Command.Group("Output", List.of(LAYOUT_FORMAT, RunOptions.SQL_DIALECT)),
                                Command.MODEL,
                                Command.COPYBOOK,
                                Command.FILE),
                        Subcommands::layout),
                new Subcommand(
                        "verify",
                        "Prove that written tables hold every value of their source.",
                        "OUT",
                        List.of("verify out", "verify out --against testdata/bank-history.dat --json"),
                        Verify.TABLES,
                        Verify::groups,
                        Subcommands::verify),
                new Subcommand(
                        "encode",
                        "Turn tables back into a data file.",
                        "OUT -o DATA",
                        List.of("encode out -o again.dat", "encode out -o ascii.dat --encoding iso-8859-1 --recfm VB"),
                        Encode.TABLES,
                        Encode::groups,
                        Subcommands::encode),
                reshape(
                        Command.NORMALIZE,
                        "Turn repeating columns into rows.",
                        "normalize testdata/sales.csv --occurs SALES=Q1,Q2,Q3,Q4",
                        "normalize testdata/orders.csv --occurs 'ITEM(QTY,AMT)=Q1,A1,Q2,A2' --occurs TEL=T1,T2 --shape tables -o out"),
                reshape(
                        Command.DENORMALIZE,
                        "Turn key and value rows into columns.",
                        "denormalize testdata/marks.csv --group ID,Name --key Subject --value Score --aggregate max"),
                reshape(
                        Command.TRANSFORM,
                        "Filter rows and derive columns.",
                        "transform testdata/sold.csv --set 'Total=Price * Qty' --where 'Total > LIMIT' --param LIMIT=300"),
                new Subcommand(
                        "run",
                        "Run a job file: several sources, chained steps and one output.",
                        "JOB.yaml",
                        List.of("run testdata/job.yaml --dry-run", "run testdata/job.yaml --param LIMIT=500 -o out"),
                        JobFile.JOB,
                        Command.RUN::groups,
                        (settings, terminal) -> settings.is(JobFile.DRY_RUN)
                                ? terminal.print(JobFile.dryRun(settings))
                                : write(Command.RUN, settings, terminal)),
                new Subcommand(
                        "functions",
                        "List the functions of the expression language.",
                        "[TEXT]",
                        List.of("functions date"),
                        FUNCTION_NAME,
                        () -> List.of(new Command.Group("Output", List.of(MARKDOWN))),
                        (settings, terminal) -> terminal.print(
                                settings.is(MARKDOWN)
                                        ? FunctionReference.markdown()
                                        : FunctionReference.text(settings.get(FUNCTION_NAME, "")))),
                new Subcommand(
                        "generate",
                        "Write seeded test data for a copybook.",
                        "-c BOOK -n N -o DATA",
                        List.of("generate -c copybooks/bank-history.cpy -n 1000 -o sample.dat"),
                        null,
                        Generate::groups,
                        (settings, terminal) -> {
                            Generate.run(settings, new Console(terminal.out(), terminal));
                            return 0;
                        }));
    }

    private static Subcommand reshape(Command command, String summary, String... examples) {
        return new Subcommand(
                command.label(),
                summary,
                "FILE [-o OUT]",
                List.of(examples),
                ReshapeOptions.CSV,
                command::groups,
                (settings, terminal) -> write(command, settings, terminal));
    }

    private static int write(Command command, Settings settings, Terminal terminal) {
        long start = System.nanoTime();
        Manifest manifest = command.run(settings, new Console(terminal.out(), terminal));
        terminal.tell(Summary.of(manifest, terminal.firstFault(), System.nanoTime() - start));
        return manifest.hasFaults() ? 4 : 0;
    }

    private static int verify(Settings settings, Terminal terminal) {
        Reconciliation found = Verify.run(settings, terminal);
        terminal.tell("");
        terminal.print(settings.is(Verify.JSON) ? ReconciliationReport.json(found) : ReconciliationReport.text(found));
        if (!found.isVerified()) {
            throw ReconciliationReport.failure(found).inputFault();
        }
        return 0;
    }

    private static int encode(Settings settings, Terminal terminal) {
        Encode.Result result = Encode.run(settings, new Console(terminal.out(), terminal));
        terminal.note(Words.count(result.records(), "record") + " written as " + result.format());
        if (result.missing() > 0) {
            terminal.note("not in the file: " + Words.count(result.missing(), "record")
                    + " that convert rejected or skipped; --keep-bytes exact keeps those for a file like the source");
        }
        return result.missing() > 0 ? 4 : 0;
    }

    private static int layout(Settings settings, Terminal terminal) {
        Reading reading = Reading.of(settings);
        LayoutReport report = new LayoutReport(reading.model());
        switch (settings.get(LAYOUT_FORMAT, LayoutFormat.TEXT)) {
            case TEXT -> terminal.print(report.text());
            case JSON -> terminal.print(new String(report.json(), UTF_8));
            case SQL -> {
                reading.requireSettled();
                terminal.print(report.sql(settings.get(RunOptions.SQL_DIALECT, SqlDialect.POSTGRESQL)));
            }
        }
        return 0;
    }
}
