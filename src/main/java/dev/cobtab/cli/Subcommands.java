package dev.cobtab.cli;

import dev.cobtab.command.compare.Compare;
import dev.cobtab.command.convert.Convert;
import dev.cobtab.command.convert.Generate;
import dev.cobtab.command.encode.Encode;
import dev.cobtab.command.flow.JobFile;
import dev.cobtab.command.flow.StepKind;
import dev.cobtab.command.inspect.Inspect;
import dev.cobtab.command.inspect.Show;
import dev.cobtab.command.migrate.Migrate;
import dev.cobtab.command.survey.Survey;
import dev.cobtab.command.verify.Verify;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.ReshapeOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.report.FunctionReference;
import dev.cobtab.run.Console;
import java.util.ArrayList;
import java.util.List;

/** The commands, in the order in which help lists them. */
final class Subcommands {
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
                        () -> withPage(Convert.GROUPS),
                        Actions::convert),
                new Subcommand(
                        "survey",
                        "Find the layout, format and key of each data file in a handover folder.",
                        "FOLDER -o MIGRATION.yaml",
                        List.of("survey testdata/handover -o migration.yaml"),
                        Survey.FOLDER,
                        () -> Survey.GROUPS,
                        Actions::survey),
                new Subcommand(
                        "migrate",
                        "Convert and verify all files of an application, with restart and foreign keys.",
                        "MIGRATION.yaml [-o OUT]",
                        List.of(
                                "migrate testdata/migration.yaml -o out",
                                "migrate testdata/migration.yaml -o jdbc:sqlite:ferry.db --report report"),
                        Migrate.MIGRATION,
                        () -> Migrate.GROUPS,
                        Actions::migrate),
                new Subcommand(
                        "inspect",
                        "Say what a file is, whether a copybook fits it, and how to convert it.",
                        "[-c BOOK|FOLDER] DATA",
                        List.of(
                                "inspect -c copybooks/customer.cpy testdata/customer.dat",
                                "inspect -c copybooks testdata/bank-history.dat --job job.yaml",
                                "inspect testdata/bank-history.dat"),
                        Inspect.DATA,
                        () -> reading(
                                ReadOptions.COPYBOOK,
                                Inspect.JOB,
                                Actions.HTML,
                                Actions.NO_VALUES,
                                RunOptions.OVERWRITE),
                        Actions::inspect),
                new Subcommand(
                        "show",
                        "Print records field by field, with the hex beside each value.",
                        "[-c BOOK] DATA",
                        List.of(
                                "show -c copybooks/bank-history.cpy testdata/bank-history.dat --at 2",
                                "show testdata/bank-history.dat --at 1-2"),
                        Inspect.DATA,
                        () -> reading(ReadOptions.COPYBOOK, Show.AT, Show.WHERE, Show.LIMIT),
                        Actions::show),
                new Subcommand(
                        "layout",
                        "List a copybook's fields, and the tables that they become.",
                        "BOOK...",
                        List.of(
                                "layout copybooks/bank-history.cpy",
                                "layout copybooks/bank-history.cpy --format sql --sql-dialect oracle"),
                        ReadOptions.COPYBOOK,
                        () -> List.of(
                                new OptionGroup(
                                        "Output",
                                        List.of(
                                                Actions.LAYOUT_FORMAT,
                                                RunOptions.SQL_DIALECT,
                                                Actions.HTML,
                                                RunOptions.OVERWRITE)),
                                ReadOptions.MODEL_GROUP,
                                ReadOptions.COPYBOOK_GROUP,
                                ReadOptions.FILE_GROUP),
                        Actions::layout),
                new Subcommand(
                        "verify",
                        "Prove that written tables hold every value of their source.",
                        "OUT",
                        List.of("verify out", "verify out --against testdata/bank-history.dat --json"),
                        Verify.TABLES,
                        Verifying::groups,
                        Verifying::run),
                new Subcommand(
                        "encode",
                        "Turn tables back into a data file.",
                        "OUT -o DATA",
                        List.of("encode out -o again.dat", "encode out -o ascii.dat --encoding iso-8859-1 --recfm VB"),
                        Encode.TABLES,
                        Encode::groups,
                        Actions::encode),
                new Subcommand(
                        Compare.NAME,
                        "Find the rows and values in which two files, folders or databases differ.",
                        "[-c BOOK] OLD NEW",
                        List.of(
                                "compare -c copybooks/bank-history.cpy --primary-key ACCT-NO testdata/monday.dat testdata/tuesday.dat -o delta",
                                "compare -c copybooks/bank-history.cpy testdata/monday.dat testdata/tuesday.dat --ignore '*-DATE'"),
                        Compare.SIDES,
                        () -> withPage(Compare.groups()),
                        Actions::compare),
                reshape(
                        StepKind.NORMALIZE,
                        "Turn repeating columns into rows.",
                        "normalize testdata/sales.csv --occurs SALES=Q1,Q2,Q3,Q4",
                        "normalize testdata/orders.csv --occurs 'ITEM(QTY,AMT)=Q1,A1,Q2,A2' --occurs TEL=T1,T2 --shape tables -o out"),
                reshape(
                        StepKind.DENORMALIZE,
                        "Turn key and value rows into columns.",
                        "denormalize testdata/marks.csv --group ID,Name --key Subject --value Score --aggregate max"),
                reshape(
                        StepKind.TRANSFORM,
                        "Filter rows and derive columns.",
                        "transform testdata/sold.csv --set 'Total=Price * Qty' --where 'Total > LIMIT' --param LIMIT=300"),
                new Subcommand(
                        "run",
                        "Run a job file: several sources, chained steps and one output.",
                        "JOB.yaml",
                        List.of("run testdata/job.yaml --dry-run", "run testdata/job.yaml --param LIMIT=500 -o out"),
                        JobFile.JOB,
                        () -> JobFile.GROUPS,
                        (settings, terminal) -> settings.is(JobFile.DRY_RUN)
                                ? terminal.print(JobFile.dryRun(settings))
                                : Actions.write(JobFile::read, settings, terminal)),
                new Subcommand(
                        "functions",
                        "List the functions of the expression language.",
                        "[TEXT]",
                        List.of("functions date"),
                        FUNCTION_NAME,
                        () -> List.of(new OptionGroup("Output", List.of(MARKDOWN))),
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

    private static List<OptionGroup> withPage(List<OptionGroup> own) {
        List<OptionGroup> groups = new ArrayList<>(own);
        groups.add(new OptionGroup("Report page", List.of(Actions.HTML, Actions.NO_VALUES)));
        return groups;
    }

    private static Subcommand reshape(StepKind command, String summary, String... examples) {
        return new Subcommand(
                command.label(),
                summary,
                "FILE [-o OUT]",
                List.of(examples),
                ReshapeOptions.CSV,
                command::groups,
                (settings, terminal) -> Actions.write(command::job, settings, terminal));
    }

    private static List<OptionGroup> reading(Option<?>... own) {
        return List.of(
                new OptionGroup("Main options", List.of(own)),
                ReadOptions.MODEL_GROUP,
                ReadOptions.FILE_GROUP,
                ReadOptions.COPYBOOK_GROUP);
    }
}
