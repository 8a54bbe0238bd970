package dev.cobtab.report;

import dev.cobtab.codec.CodePage;
import dev.cobtab.command.inspect.Show;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.RecordTree;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/** One record as {@code show} prints it: a tree of fields, or without a copybook a hex dump. */
public final class RecordReport {
    private static final int DUMP_WIDTH = 16;
    private static final int HEX_BYTES = 16;
    private static final int MOST_HEX_BYTES = 1 << 16;

    private RecordReport() {}

    public static String text(Show.Shown record) {
        StringBuilder text = new StringBuilder("Record " + Words.number(record.number()) + ", at byte "
                + Words.number(record.offset()) + ", " + Words.count(record.bytes().length, "byte") + "\n");
        List<RecordTree.Line> lines = record.lines();
        text.append(lines == null ? dump(record.bytes(), record.page()) : tree(lines));
        record.faults().forEach(fault -> text.append("! ").append(fault).append('\n'));
        return Words.printable(text.append('\n').toString());
    }

    private static String tree(List<RecordTree.Line> lines) {
        TextTable table = new TextTable("llrlll").row("", "Item", "Offset", "Picture", "Hex", "Value");
        for (RecordTree.Line line : lines) {
            String hex = line.hex();
            table.row(
                    line.state() == RecordTree.State.BAD ? "!" : "",
                    LayoutReport.heading(line.item()) + line.subscript(),
                    Integer.toString(line.offset()),
                    line.item().declaration(),
                    hex.substring(0, Math.min(hex.length(), 2 * HEX_BYTES)),
                    value(line));
            // The rest of a long field follows, except where it only repeats one byte of padding.
            int padded = hex.length() - 2;
            while (padded >= 2 && hex.regionMatches(padded - 2, hex, padded, 2)) {
                padded -= 2;
            }
            for (int at = 2 * HEX_BYTES; at < hex.length(); at += 2 * HEX_BYTES) {
                int rest = hex.length() - at;
                if (rest > 4 && (at >= padded || at >= 2 * MOST_HEX_BYTES)) {
                    table.row(
                            "",
                            "",
                            "",
                            "",
                            at >= padded
                                    ? hex.substring(at, at + 2) + " x " + rest / 2
                                    : Words.count(rest / 2, "more byte"),
                            "");
                    break;
                }
                table.row("", "", "", "", hex.substring(at, at + Math.min(rest, 2 * HEX_BYTES)), "");
            }
        }
        String more = lines.size() < RecordTree.MOST_LINES
                ? ""
                : "  The occurrences past " + Words.count(RecordTree.MOST_LINES, "line") + " are left out.\n";
        return table.render("") + more;
    }

    private static String value(RecordTree.Line line) {
        return switch (line.state()) {
            case GROUP, NO_COLUMN -> "";
            case LIVE_VARIANT -> "(live)";
            case OTHER_VARIANT -> "(not this record's)";
            case OTHER_READING -> "(does not fit)";
            case BAD -> "BAD, " + line.value();
            case VALUE ->
                Objects.toString(line.value(), "null").replace('\n', '?')
                        + (line.conditions().isEmpty() ? "" : "  " + String.join(", ", line.conditions()));
        };
    }

    private static String dump(byte[] bytes, CodePage page) {
        TextTable table = new TextTable("rll");
        for (int from = 0; from < bytes.length; from += DUMP_WIDTH) {
            int to = Math.min(bytes.length, from + DUMP_WIDTH);
            StringBuilder characters = new StringBuilder();
            for (int at = from; at < to; at++) {
                char c = page.charOf(bytes[at]);
                characters.append(
                        Character.isISOControl(c) || c == CodePage.NUL_PICTURE || c == CodePage.UNMAPPED ? '.' : c);
            }
            table.row(
                    Integer.toString(from),
                    HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes, from, to),
                    "|" + characters + "|");
        }
        return table.render("  ");
    }
}
