package dev.cobtab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.text.JsonText;
import dev.cobtab.signoff.Evidence;
import dev.cobtab.signoff.FileOutcome;
import dev.cobtab.signoff.SignOff;
import dev.cobtab.signoff.SignOffJson;

/** A sign-off for the terminal, and for a script. */
public final class SignOffReport {
    private SignOffReport() {}

    public static String text(SignOff signOff) {
        TextTable files = new TextTable("llrl");
        for (FileOutcome file : signOff.files()) {
            Evidence evidence = file.evidence();
            files.row(
                    file.name(),
                    file.status().label(),
                    evidence == null ? "" : Words.count(evidence.records().read(), "record"),
                    evidence == null ? "" : Words.count(evidence.tables().size(), "table"));
        }
        TextTable links = new TextTable("ll");
        signOff.links().forEach(link -> links.row(link.link().describe(), link.result()));
        String exceptions = signOff.exceptions().stream()
                .map(exception -> "  " + exception + "\n")
                .collect(joining());
        return "Files\n" + files.render("  ")
                + (signOff.links().isEmpty() ? "" : "References\n" + links.render("  "))
                + (exceptions.isEmpty() ? "" : "Exceptions\n" + Words.printable(exceptions))
                + signOff.verdict() + "\n";
    }

    public static String json(SignOff signOff) {
        return new String(
                JsonText.of(json -> SignOffJson.write(
                        json.truth("verified", !signOff.hasFailures())
                                .truth("checkedAll", signOff.exceptions().isEmpty())
                                .texts("exceptions", signOff.exceptions()),
                        signOff,
                        true)),
                UTF_8);
    }
}
