package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.function;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.expr.node.Node;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DatePattern;
import dev.cobtab.table.TimeVector;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.function.Function;

/** The functions and macros that tell about the run. The macros need no parentheses. */
final class UtilityFunctions {
    private UtilityFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                ofTransform("LastRow() -> integer", "1 on the last input row.", "LastRow()"),
                ofTransform(
                        "LastRowInGroup(any column, any column2?, any column3?, any column4?) -> integer",
                        "1 if the next row differs in one of these columns, or there is none.",
                        "LastRowInGroup(ID)"),
                function(
                        "GetEnvironment(text name) -> text",
                        "An environment variable, or null.",
                        "IsNull(GetEnvironment('NO SUCH NAME'))",
                        "1",
                        a -> System.getenv(a.text(0))),
                BuiltIn.defined(
                        "GetNumOfPartitions() -> integer",
                        "The same as @NUMPARTITIONS.",
                        "GetNumOfPartitions()",
                        "1",
                        "@NUMPARTITIONS"),
                BuiltIn.defined(
                        "GetPartitionNum() -> integer",
                        "The same as @PARTITIONNUM.",
                        "GetPartitionNum()",
                        "0",
                        "@PARTITIONNUM"),
                function(
                        "ForceError(text reason) -> text",
                        "Fails the row.",
                        "If 1 = 1 Then 'fine' Else ForceError('no')",
                        "fine",
                        a -> {
                            throw new BadValue(a.text(0));
                        }),
                macro("DSJobName", "The job's name, by default that of its file.", Environment::jobName),
                macro(
                        "DSProjectName",
                        "The job's project, by default the name of its folder.",
                        Environment::projectName),
                macro("DSHostName", "This machine's name.", environment -> hostName()),
                macro("DSJobStartDate", "As 2022-11-21.", environment -> started(environment, "%yyyy-%mm-%dd")),
                macro("DSJobStartTime", "As 16:37:38.", environment -> started(environment, "%hh:%nn:%ss")),
                macro(
                        "DSJobStartTimestamp",
                        "The two, with a space between.",
                        environment -> started(environment, "%yyyy-%mm-%dd %hh:%nn:%ss")));
    }

    /** A transform binds these itself, so getting here means that they were used elsewhere. */
    private static BuiltIn ofTransform(String signature, String summary, String example) {
        return new BuiltIn(signature, summary, example, "1", (call, binder) -> {
            throw Diagnostic.of(call.name() + " cannot be used here")
                    .at(call.place())
                    .help("use it in a transform's own expressions, with input columns as its arguments")
                    .inputFault();
        });
    }

    private static BuiltIn macro(String name, String summary, Function<Environment, String> value) {
        return new BuiltIn(
                name + "() -> text",
                summary,
                name,
                "",
                (call, binder) -> Node.constant(ColumnType.TEXT, value.apply(binder.environment())));
    }

    private static String started(Environment environment, String format) {
        return new DatePattern(format).format(TimeVector.microsOf(environment.localStart()));
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            // The name is known even when it has no address, and the message starts with it.
            return String.valueOf(unresolved.getMessage()).replaceFirst(":.*", "");
        }
    }
}
