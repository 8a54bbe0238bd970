package dev.cobtab.report;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.manifest.RecordCounts;
import dev.cobtab.signoff.Digest;
import dev.cobtab.signoff.Evidence;
import dev.cobtab.signoff.FileOutcome;
import dev.cobtab.signoff.LinkOutcome;
import dev.cobtab.signoff.SignOff;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The page that an auditor signs: the verdict and its exceptions first, and then the evidence for each file. */
public final class SignOffPage {
    record Fact(String label, String value) {}

    record FileRow(
            String name,
            int number,
            String status,
            String kind,
            String read,
            String converted,
            String rejected,
            String skipped,
            String rows) {}

    record LinkRow(
            String from,
            String parent,
            String rows,
            String orphans,
            String result,
            String kind,
            List<String> examples) {}

    record Hash(String role, String name, String size, String sha256) {}

    record Total(String label, String source, String target, String kind) {}

    record Section(String name, int number, String verified, List<Hash> hashes, List<Total> totals, List<Fact> notes) {}

    private SignOffPage() {}

    public static String of(SignOff signOff) {
        List<FileRow> files = new ArrayList<>();
        List<Section> sections = new ArrayList<>();
        for (FileOutcome file : signOff.files()) {
            Evidence evidence = file.evidence();
            files.add(row(file, files.size() + 1));
            if (evidence != null) {
                sections.add(section(file.name(), files.size(), evidence));
            }
        }
        List<String> exceptions =
                signOff.exceptions().stream().map(Words::printable).toList();
        Map<String, Object> page = new HashMap<>();
        page.put("title", "Sign-off: " + signOff.title());
        page.put("run", signOff);
        page.put("verdict", signOff.verdict());
        page.put("tone", tone(signOff, exceptions));
        page.put("facts", facts(signOff));
        page.put("exceptions", exceptions);
        page.put("hasExceptions", !exceptions.isEmpty());
        page.put("files", files);
        page.put("links", signOff.links().stream().map(SignOffPage::row).toList());
        page.put("hasLinks", !signOff.links().isEmpty());
        page.put("sections", sections);
        addDiagrams(signOff, page);
        return Templates.render("signoff.html", page);
    }

    private static String tone(SignOff signOff, List<String> exceptions) {
        if (signOff.hasFailures()) {
            return "";
        }
        return exceptions.isEmpty() ? "same" : "partly";
    }

    private static List<Evidence> evidence(SignOff signOff) {
        return signOff.files().stream()
                .map(FileOutcome::evidence)
                .filter(Objects::nonNull)
                .toList();
    }

    private static List<Fact> facts(SignOff signOff) {
        List<Evidence> all = evidence(signOff);
        long done =
                signOff.files().stream().filter(file -> file.status().isDone()).count();
        return List.of(
                new Fact(
                        "files verified",
                        Words.number(done) + " of "
                                + Words.number(signOff.files().size())),
                new Fact(
                        "records read",
                        Words.number(all.stream()
                                .mapToLong(file -> file.records().read())
                                .sum())),
                new Fact(
                        "rejected",
                        Words.number(all.stream()
                                .mapToLong(file -> file.records().rejected())
                                .sum())),
                new Fact(
                        "tables",
                        Words.number(all.stream()
                                .mapToLong(file -> file.tables().size())
                                .sum())),
                new Fact(
                        "rows",
                        Words.number(all.stream().mapToLong(SignOffPage::rows).sum())),
                new Fact(
                        "orphans",
                        Words.number(signOff.links().stream()
                                .mapToLong(LinkOutcome::orphans)
                                .sum())));
    }

    private static long rows(Evidence evidence) {
        return evidence.tables().stream().mapToLong(Evidence.Table::targetRows).sum();
    }

    private static FileRow row(FileOutcome file, int number) {
        Evidence evidence = file.evidence();
        String kind = file.status().isFailure() ? "removed" : "changed";
        if (evidence == null) {
            return new FileRow(file.name(), number, file.status().label(), kind, "", "", "", "", "");
        }
        RecordCounts records = evidence.records();
        return new FileRow(
                file.name(),
                number,
                file.status() == FileOutcome.Status.UNCHANGED
                        ? "verified earlier"
                        : file.status().label(),
                file.exitCode() == 0 ? "added" : kind,
                Words.number(records.read()),
                Words.number(records.converted()),
                Words.number(records.rejected()),
                Words.number(records.skipped()),
                Words.number(rows(evidence)));
    }

    private static LinkRow row(LinkOutcome outcome) {
        Link link = outcome.link();
        return new LinkRow(
                link.table() + " (" + String.join(", ", link.columns()) + ")",
                link.parent(),
                Words.number(outcome.rows()),
                Words.number(outcome.orphans()),
                outcome.result(),
                outcome.isSound() ? "added" : "changed",
                outcome.examples().stream().map(Words::printable).toList());
    }

    private static Section section(String name, int number, Evidence evidence) {
        List<Hash> hashes = new ArrayList<>();
        evidence.inputs().forEach(input -> hashes.add(hash("data", input)));
        evidence.layouts().forEach(layout -> hashes.add(hash("layout", layout)));
        List<Total> totals = new ArrayList<>();
        for (Evidence.Table table : evidence.tables()) {
            totals.add(total(
                    "rows of " + table.name(),
                    Words.number(table.sourceRows()),
                    Words.number(table.targetRows()),
                    "rows"));
            table.sums().forEach(sum -> totals.add(total("sum of " + sum.column(), sum.source(), sum.target(), "sum")));
        }
        List<Fact> notes = new ArrayList<>();
        evidence.readings().forEach(reading -> notes.add(new Fact("read with", reading)));
        evidence.checks().forEach(check -> notes.add(new Fact("check held", check)));
        evidence.rejects().forEach(reject -> notes.add(new Fact("fault", Words.printable(reject))));
        evidence.differences().forEach(difference -> notes.add(new Fact("difference", Words.printable(difference))));
        return new Section(name, number, evidence.verified(), hashes, totals, notes);
    }

    private static Hash hash(String role, Digest digest) {
        return new Hash(
                role,
                digest.name(),
                Words.number(digest.size()),
                digest.sha256().isEmpty() ? "none, since it is a stream" : digest.sha256());
    }

    private static Total total(String label, String source, String target, String kind) {
        return new Total(label, source, target, source.equals(target) ? kind : kind + " removed");
    }

    private static void addDiagrams(SignOff signOff, Map<String, Object> page) {
        Map<String, String> details = new LinkedHashMap<>();
        List<TableDiagram.Edge> edges = new ArrayList<>();
        for (Evidence file : evidence(signOff)) {
            for (Evidence.Table table : file.tables()) {
                details.put(table.name(), table.key().isEmpty() ? "no key" : String.join(", ", table.key()));
                table.parents().forEach(parent -> edges.add(new TableDiagram.Edge(table.name(), parent, "detail")));
            }
        }
        signOff.links()
                .forEach(link -> edges.add(new TableDiagram.Edge(
                        link.link().table(), link.link().parent(), link.isSound() ? "refers" : "broken")));
        page.put("diagrams", TableDiagram.of(edges, details));
        edges.forEach(edge -> List.of(edge.child(), edge.parent()).forEach(details::remove));
        page.put(
                "unlinked",
                details.entrySet().stream()
                        .map(table -> new Fact(table.getKey(), table.getValue()))
                        .toList());
    }
}
