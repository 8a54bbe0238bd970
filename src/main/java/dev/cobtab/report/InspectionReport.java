package dev.cobtab.report;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.inspection.Inspection;
import dev.cobtab.probe.Finding;

/** The findings of {@code inspect} under their headings, and then the command to run. */
public final class InspectionReport {
    private InspectionReport() {}

    public static String text(Inspection inspection) {
        StringBuilder text = new StringBuilder(inspection.sample().name()
                + (inspection.sample().size() < 0
                        ? ""
                        : ", " + Words.count(inspection.sample().size(), "byte")) + "\n");
        String heading = "";
        for (Finding finding : inspection.findings()) {
            if (!finding.topic().label().equals(heading)) {
                heading = finding.topic().label();
                text.append('\n').append(heading).append('\n');
            }
            text.append("  ").append(finding.sentence()).append('\n');
        }
        return Words.printable(text.append('\n')
                .append(verdict(inspection))
                .append('\n')
                .append(inspection.command().isEmpty() ? "" : "  " + inspection.command() + "\n")
                .toString());
    }

    static String verdict(Inspection inspection) {
        boolean guesses = inspection.findings().stream()
                .anyMatch(finding ->
                        finding.certainty() == Finding.Certainty.GUESS && finding.topic() != Finding.Topic.FIELDS);
        if (inspection.findings().stream().anyMatch(finding -> finding.topic() == Finding.Topic.DOUBTS)) {
            return "The bytes do not settle how to read this file. Settle what is listed above, and inspect it again.";
        }
        if (inspection.reading() == null) {
            return "No options make this file convert. Mend what is listed above, and inspect it again.";
        }
        if (inspection.fit() == null) {
            return "Inspect it again with -c BOOK to check its copybook. Then convert it with:";
        }
        return guesses ? "Check the guesses above. Then convert it with:" : "Convert it with:";
    }
}
