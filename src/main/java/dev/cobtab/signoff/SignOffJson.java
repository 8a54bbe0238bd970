package dev.cobtab.signoff;

import dev.cobtab.format.jdbc.link.Link;
import dev.cobtab.format.text.JsonText;
import dev.cobtab.migration.MigrationPlan;
import dev.cobtab.option.Document;
import java.util.Locale;

/** A sign-off as JSON, and back. */
public final class SignOffJson {
    private SignOffJson() {}

    /** @param withEvidence false where each file's is kept apart */
    public static void write(JsonText json, SignOff signOff, boolean withEvidence) {
        json.text("title", signOff.title())
                .text("command", signOff.command())
                .text("target", signOff.target())
                .text("started", signOff.started())
                .text("finished", signOff.finished())
                .objects("files", signOff.files(), file -> {
                    json.text("name", file.name())
                            .text("status", spelled(file.status()))
                            .textUnlessEmpty("message", file.message())
                            .number("exitCode", file.exitCode());
                    Evidence evidence = file.evidence();
                    if (withEvidence && evidence != null) {
                        json.object("evidence", () -> EvidenceJson.write(json, evidence));
                    }
                })
                .objects("references", signOff.links(), link -> write(json, link))
                .texts("remarks", signOff.remarks());
    }

    private static void write(JsonText json, LinkOutcome outcome) {
        Link link = outcome.link();
        json.text("file", outcome.between().child())
                .text("table", link.table())
                .texts("columns", link.columns())
                .text("parentFile", outcome.between().parent())
                .text("parentTable", link.parent())
                .texts("parentColumns", link.referenced())
                .text("status", spelled(outcome.status()))
                .number("rows", outcome.rows())
                .number("orphans", outcome.orphans())
                .textUnlessEmpty("note", outcome.note())
                .texts("firstOrphans", outcome.examples());
    }

    private static String spelled(Enum<?> status) {
        return status.name().toLowerCase(Locale.ROOT);
    }

    /** Its files have no evidence. */
    public static SignOff read(Document json) {
        return new SignOff(
                json.string("title"),
                json.string("command"),
                json.string("target"),
                json.string("started"),
                json.string("finished"),
                json.each(
                        "files",
                        file -> new FileOutcome(
                                file.string("name"),
                                FileOutcome.Status.valueOf(file.string("status").toUpperCase(Locale.ROOT)),
                                file.string("message"),
                                (int) file.number("exitCode"),
                                null)),
                json.each("references", SignOffJson::link),
                json.each("remarks", Document::string));
    }

    private static LinkOutcome link(Document json) {
        Link link = new Link(
                json.string("table"),
                json.each("columns", Document::string),
                json.string("parentTable"),
                json.each("parentColumns", Document::string));
        return new LinkOutcome(
                new MigrationPlan.FileLink(json.string("file"), json.string("parentFile"), link),
                LinkOutcome.Status.valueOf(json.string("status").toUpperCase(Locale.ROOT)),
                json.number("rows"),
                json.number("orphans"),
                json.string("note"),
                json.each("firstOrphans", Document::string));
    }
}
