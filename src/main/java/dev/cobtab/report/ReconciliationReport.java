package dev.cobtab.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.command.stored.Reconciliation;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.text.JsonText;
import dev.cobtab.manifest.RecordCounts;
import dev.cobtab.manifest.TableTotals;
import dev.cobtab.table.Column;
import java.util.List;
import java.util.stream.IntStream;

/** A reconciliation, for an auditor and for a script. */
public final class ReconciliationReport {
    private ReconciliationReport() {}

    public static String text(Reconciliation found) {
        TextTable inputs = new TextTable("lrl");
        found.inputs()
                .forEach(input -> inputs.row(
                        input.name(),
                        Words.count(input.size(), "byte"),
                        "CRC32C " + input.crc32c() + ", as in the manifest"));
        RecordCounts records = found.records();
        Reconciliation.Sizes bytes = found.bytes();
        TextTable counts = new TextTable("lrrrrr")
                .row("", "read", "= converted", "+ rejected", "+ skipped", "+ framing")
                .row(
                        "records",
                        Words.number(records.read()),
                        Words.number(records.converted()),
                        Words.number(records.rejected()),
                        Words.number(records.skipped()))
                .row(
                        "bytes",
                        Words.number(bytes.read()),
                        Words.number(bytes.converted()),
                        Words.number(bytes.rejected()),
                        Words.number(bytes.skipped()),
                        Words.number(bytes.framing()));
        TextTable totals = new TextTable("lrrl").row("", "source", "target");
        for (Reconciliation.Table table : found.tables()) {
            pair(
                    totals,
                    table.source().name() + " rows",
                    Words.number(table.source().rows()),
                    Words.number(table.target().rows()));
            for (int i = 0; i < table.source().columns().size(); i++) {
                TableTotals.ColumnTotal column = table.source().columns().get(i);
                if (column.sum() != null && column.column().role() == Column.Role.VALUE) {
                    pair(
                            totals,
                            "  sum of " + column.name(),
                            sum(column),
                            sum(table.target().columns().get(i)));
                }
            }
        }
        return "Source\n" + inputs.render("  ") + "\n" + counts.render("  ") + "\nTables\n" + totals.render("  ")
                + "\nRecords: " + Words.number(found.outcomes().identical()) + " identical, "
                + Words.number(found.outcomes().equalInValue())
                + " equal in value, " + Words.number(found.outcomes().different()) + " different\n"
                + verdict(found);
    }

    private static String verdict(Reconciliation found) {
        if (!found.isVerified()) {
            return "NOT verified.\n";
        }
        Reconciliation.Unchecked unchecked = found.unchecked();
        if (unchecked.isEmpty()) {
            return "Verified.\n";
        }
        return "Verified in part." + named(" These tables were never written: ", unchecked.notWritten())
                + named(" These tables were made by steps, and are not checked: ", unchecked.madeBySteps())
                + named(
                        " These tables have no key to tell this load's rows by, and are not checked: ",
                        unchecked.appendedWithoutKeys());
    }

    private static String named(String lead, List<String> tables) {
        return tables.isEmpty() ? "" : lead + String.join(", ", tables) + "\n";
    }

    private static void pair(TextTable table, String label, String source, String target) {
        table.row(label, source, target, source.equals(target) ? "" : "differs");
    }

    private static String sum(TableTotals.ColumnTotal column) {
        return column.sum() == null ? "" : column.sum().toPlainString();
    }

    public static String json(Reconciliation found) {
        return new String(
                JsonText.of(json -> {
                    json.truth("verified", found.isVerified())
                            .texts("tablesNotWritten", found.unchecked().notWritten())
                            .texts("tablesMadeBySteps", found.unchecked().madeBySteps())
                            .texts(
                                    "tablesAppendedWithoutKeys",
                                    found.unchecked().appendedWithoutKeys());
                    json.objects(
                            "inputs",
                            found.inputs(),
                            input -> json.text("name", input.name())
                                    .number("size", input.size())
                                    .text("crc32c", input.crc32c()));
                    RecordCounts records = found.records();
                    Reconciliation.Sizes bytes = found.bytes();
                    json.object(
                            "records",
                            () -> json.number("read", records.read())
                                    .number("converted", records.converted())
                                    .number("rejected", records.rejected())
                                    .number("skipped", records.skipped())
                                    .number("identical", found.outcomes().identical())
                                    .number("equalInValue", found.outcomes().equalInValue())
                                    .number("different", found.outcomes().different()));
                    json.object(
                            "bytes",
                            () -> json.number("read", bytes.read())
                                    .number("converted", bytes.converted())
                                    .number("rejected", bytes.rejected())
                                    .number("skipped", bytes.skipped())
                                    .number("framing", bytes.framing()));
                    json.objects("tables", found.tables(), table -> {
                        json.text("name", table.source().name())
                                .number("sourceRows", table.source().rows())
                                .number("targetRows", table.target().rows());
                        json.objects(
                                "totals",
                                IntStream.range(0, table.source().columns().size())
                                        .filter(i ->
                                                table.source().columns().get(i).sum() != null)
                                        .boxed()
                                        .toList(),
                                i -> json.text(
                                                "column",
                                                table.source().columns().get(i).name())
                                        .text(
                                                "source",
                                                sum(table.source().columns().get(i)))
                                        .text(
                                                "target",
                                                sum(table.target().columns().get(i))));
                    });
                    json.number("differenceCount", found.differenceCount()).texts("differences", found.differences());
                }),
                UTF_8);
    }

    /** The fault that a reconciliation with differences is. */
    public static Diagnostic failure(Reconciliation found) {
        Diagnostic fault = Diagnostic.of(
                "the output does not match its source: " + Words.count(found.differenceCount(), "difference"));
        for (String difference : found.differences()) {
            fault = fault.note(difference);
        }
        return fault.help("find out what changed the tables, or convert the source again");
    }
}
