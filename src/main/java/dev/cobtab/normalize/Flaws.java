package dev.cobtab.normalize;

import dev.cobtab.codec.Misfit;
import dev.cobtab.copybook.Item;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Fault;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.record.Chunk;
import java.util.StringJoiner;

/** Makes flaws, and words them as faults that outlive their chunk. */
final class Flaws {
    static final Misfit SHORT = new Misfit(
            "",
            -1,
            "the record ends before it does",
            "check that this is the file's copybook, and --recfm and --lrecl");

    private Flaws() {}

    static Flaw cutShort(RegionRows rows, int row, Item item, int position) {
        int from = Math.min(position, rows.limit[row]);
        return new Flaw(Flaw.Kind.SHORT, rows, row, item, from, rows.limit[row] - from, SHORT);
    }

    /** It shows the start of the row, where the field that picks a variant usually is. */
    static Flaw noRule(RegionRows rows, int row, Step.Choice choice) {
        int from = Math.min(rows.anchors[0][row], rows.limit[row]);
        int length = Math.min(32, rows.limit[row] - from);
        return new Flaw(
                Flaw.Kind.NO_RULE,
                rows,
                row,
                choice.variants().get(0).namesake(),
                from,
                length,
                new Misfit(
                        "", -1, "no --when rule holds", "add a rule for such records, or pass over them with --skip"));
    }

    static Fault describe(Flaw flaw, Chunk chunk) {
        int record = flaw.record();
        Item item = flaw.item();
        Misfit misfit = flaw.misfit();
        StringJoiner subscripts = new StringJoiner(",", "(", ")").setEmptyValue("");
        addSubscripts(flaw.rows(), flaw.row(), subscripts);
        String field = item.name() + subscripts;
        String message = flaw.kind() == Flaw.Kind.NO_RULE
                ? "no --when rule holds for the set of " + field
                : flaw.kind() == Flaw.Kind.ORPHAN
                        ? field + " " + misfit.reason()
                        : misfit.expected().isEmpty()
                                ? "the record is too short for " + field
                                : field + " is not " + misfit.expected();
        boolean marked = !misfit.expected().isEmpty();
        long offset = chunk.fileOffset(record) + flaw.position() - chunk.starts()[record];
        String hex = Words.hex(chunk.data(), flaw.position(), flaw.position() + flaw.length());
        Place place = new Place.Bytes(
                chunk.file(),
                chunk.numberInFile(record),
                offset,
                hex,
                marked && flaw.length() > 0 ? misfit.index() : -1,
                misfit.reason());
        Diagnostic diagnostic = Diagnostic.of(message)
                .at(place)
                .note("declared at " + item.place().fileAndLine()
                        + (item.declaration().isEmpty() ? "" : " as " + item.declaration()));
        diagnostic = misfit.help().isEmpty()
                ? diagnostic
                : diagnostic.help(misfit.help().replace("NAME", item.name()));
        return new Fault(
                chunk.key(record),
                chunk.file(),
                offset,
                0,
                field,
                hex,
                marked ? message + ": " + misfit.reason() : message,
                diagnostic);
    }

    private static void addSubscripts(RegionRows rows, int row, StringJoiner subscripts) {
        if (rows.above != null) {
            addSubscripts(rows.above, rows.parent[row], subscripts);
        }
        if (rows.region.kind == Region.Kind.OCCURS) {
            subscripts.add(Integer.toString(rows.occurrence[row]));
        }
    }
}
