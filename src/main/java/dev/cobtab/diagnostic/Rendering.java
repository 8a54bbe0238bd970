package dev.cobtab.diagnostic;

/** Lays a diagnostic out as text, with a marker under the source line or the bytes. */
final class Rendering {
    private static final int WIDEST_LINE = 160;
    private static final int MOST_BYTES = 32;

    private Rendering() {}

    static String of(Diagnostic diagnostic) {
        StringBuilder text =
                new StringBuilder("error: ").append(diagnostic.message()).append('\n');
        if (diagnostic.place() instanceof Place.Source source) {
            source(text, source);
        } else if (diagnostic.place() instanceof Place.Bytes bytes) {
            bytes(text, bytes);
        } else if (diagnostic.place() instanceof Place.Named named) {
            text.append("  --> ").append(named.description()).append('\n');
        }
        diagnostic.notes().forEach(note -> labelled(text, "note", note));
        diagnostic.hints().forEach(hint -> labelled(text, "help", hint));
        return Words.printable(Secrets.mask(text.toString()));
    }

    private static void source(StringBuilder text, Place.Source place) {
        // Masked before it is cut to width, which could take away what shows a password to be one.
        String given = place.text().stripTrailing();
        String line = Secrets.maskLine(given);
        int column = Math.max(0, Math.min(place.column() - 1, given.length()));
        int marker = line.regionMatches(0, given, 0, column)
                ? column
                : Math.min(Secrets.maskLine(given.substring(0, column)).length(), line.length());
        int from = marker < WIDEST_LINE - 20 ? 0 : marker - WIDEST_LINE / 2;
        int to = Math.min(line.length(), from + WIDEST_LINE);
        text.append("  --> ")
                .append(place.fileAndLine())
                .append(':')
                .append(place.column())
                .append('\n');
        text.append("   |  ")
                .append(line.substring(from, to).replace('\t', ' ').replace('\n', ' '))
                .append('\n');
        text.append("   |  ").append(" ".repeat(marker - from));
        text.append("^".repeat(Math.max(1, Math.min(place.length(), to - marker))))
                .append('\n');
    }

    private static void bytes(StringBuilder text, Place.Bytes place) {
        text.append("  --> ").append(place.file());
        if (place.record() > 0) {
            text.append(", record ").append(Words.number(place.record()));
        }
        text.append(", byte ").append(Words.number(place.offset())).append('\n');
        int count = place.hex().length() / 2;
        if (count == 0) {
            return;
        }
        int from = place.mark() < MOST_BYTES ? 0 : place.mark() - MOST_BYTES / 2;
        int to = Math.min(count, from + MOST_BYTES);
        String lead = from > 0 ? " ..." : "";
        text.append("   | ").append(lead);
        for (int i = from; i < to; i++) {
            text.append(' ').append(place.hex(), 2 * i, 2 * i + 2);
        }
        text.append(to < count ? " ...\n" : "\n");
        if (place.mark() >= 0) {
            text.append("   |  ").append(" ".repeat(lead.length() + 3 * (place.mark() - from)));
            text.append(("^^ " + place.label()).strip()).append('\n');
        }
    }

    private static void labelled(StringBuilder text, String label, String body) {
        text.append("  ")
                .append(label)
                .append(": ")
                .append(body.replace("\n", "\n        "))
                .append('\n');
    }
}
