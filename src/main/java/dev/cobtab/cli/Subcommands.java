package dev.cobtab.cli;

import dev.cobtab.job.Command;
import dev.cobtab.job.Console;
import dev.cobtab.job.Encode;
import dev.cobtab.job.Generate;
import dev.cobtab.job.Inspect;
import dev.cobtab.job.JobFile;
import dev.cobtab.job.Option;
import dev.cobtab.job.ReadOptions;
import dev.cobtab.job.ReshapeOptions;
import dev.cobtab.job.RunOptions;
import dev.cobtab.job.Show;
import dev.cobtab.job.Verify;
import dev.cobtab.report.FunctionReference;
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
                        () -> {
                            List<Command.Group> groups = new ArrayList<>(Command.CONVERT.groups());
                            groups.add(new Command.Group("Report page", List.of(Actions.HTML, Actions.NO_VALUES)));
                            return groups;
                        },
                        Actions::convert),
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
                                new Command.Group(
                                        "Output",
                                        List.of(
                                                Actions.LAYOUT_FORMAT,
                                                RunOptions.SQL_DIALECT,
                                                Actions.HTML,
                                                RunOptions.OVERWRITE)),
                                Command.MODEL,
                                Command.COPYBOOK,
                                Command.FILE),
                        Actions::layout),
                new Subcommand(
                        "verify",
                        "Prove that written tables hold every value of their source.",
                        "OUT",
                        List.of("verify out", "verify out --against testdata/bank-history.dat --json"),
                        Verify.TABLES,
                        Verify::groups,
                        Actions::verify),
                new Subcommand(
                        "encode",
                        "Turn tables back into a data file.",
                        "OUT -o DATA",
                        List.of("encode out -o again.dat", "encode out -o ascii.dat --encoding iso-8859-1 --recfm VB"),
                        Encode.TABLES,
                        Encode::groups,
                        Actions::encode),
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
                                : Actions.write(Command.RUN, settings, terminal)),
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
                (settings, terminal) -> Actions.write(command, settings, terminal));
    }

    private static List<Command.Group> reading(Option<?>... own) {
        return List.of(new Command.Group("Main options", List.of(own)), Command.MODEL, Command.FILE, Command.COPYBOOK);
    }
}
