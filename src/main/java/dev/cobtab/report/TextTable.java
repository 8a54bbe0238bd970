package dev.cobtab.report;

import dev.cobtab.diagnostic.Words;
import java.util.ArrayList;
import java.util.List;

/** Columns of text, padded to line up. */
public final class TextTable {
    private final String alignments;
    private final List<List<String>> rows = new ArrayList<>();

    /** @param alignments a letter for each column: l for left, r for right */
    public TextTable(String alignments) {
        this.alignments = alignments;
    }

    public TextTable row(String... cells) {
        rows.add(List.of(cells));
        return this;
    }

    public String render(String indent) {
        int[] widths = new int[alignments.length()];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], Math.min(60, row.get(i).length()));
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(indent);
            for (int i = 0; i < row.size(); i++) {
                String padding = " ".repeat(Math.max(0, widths[i] - row.get(i).length()));
                line.append(alignments.charAt(i) == 'r' ? padding + row.get(i) : row.get(i) + padding)
                        .append("  ");
            }
            text.append(Words.printable(line.toString().replace('\n', '?').stripTrailing()))
                    .append('\n');
        }
        return text.toString();
    }
}
