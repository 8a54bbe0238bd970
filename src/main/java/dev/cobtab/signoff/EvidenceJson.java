package dev.cobtab.signoff;

import dev.cobtab.format.text.JsonText;
import dev.cobtab.manifest.RecordCounts;
import dev.cobtab.option.Document;

/** Evidence as JSON, and back. */
public final class EvidenceJson {
    private EvidenceJson() {}

    public static void write(JsonText json, Evidence evidence) {
        RecordCounts records = evidence.records();
        json.text("verified", evidence.verified())
                .objects("inputs", evidence.inputs(), digest -> write(json, digest))
                .objects("layouts", evidence.layouts(), digest -> write(json, digest))
                .texts("readings", evidence.readings())
                .object(
                        "records",
                        () -> json.number("read", records.read())
                                .number("converted", records.converted())
                                .number("rejected", records.rejected())
                                .number("skipped", records.skipped())
                                .number("nulled", records.nulled()))
                .objects("tables", evidence.tables(), table -> write(json, table))
                .texts("checks", evidence.checks())
                .texts("firstRejects", evidence.rejects())
                .texts("warnings", evidence.warnings())
                .texts("notVerified", evidence.unverified())
                .texts("differences", evidence.differences());
    }

    private static void write(JsonText json, Digest digest) {
        json.text("name", digest.name())
                .text("path", digest.path())
                .number("size", digest.size())
                .text("sha256", digest.sha256());
    }

    private static void write(JsonText json, Evidence.Table table) {
        json.text("name", table.name())
                .texts("key", table.key())
                .texts("parents", table.parents())
                .number("sourceRows", table.sourceRows())
                .number("targetRows", table.targetRows())
                .objects(
                        "totals",
                        table.sums(),
                        sum -> json.text("column", sum.column())
                                .text("source", sum.source())
                                .text("target", sum.target()));
    }

    public static Evidence read(Document json) {
        Document records = json.get("records");
        return new Evidence(
                json.string("verified"),
                json.each("inputs", EvidenceJson::digest),
                json.each("layouts", EvidenceJson::digest),
                json.each("readings", Document::string),
                new RecordCounts(
                        records.number("read"),
                        records.number("converted"),
                        records.number("rejected"),
                        records.number("skipped"),
                        records.number("nulled"),
                        0),
                json.each("tables", EvidenceJson::table),
                json.each("checks", Document::string),
                json.each("firstRejects", Document::string),
                json.each("warnings", Document::string),
                json.each("notVerified", Document::string),
                json.each("differences", Document::string));
    }

    private static Digest digest(Document json) {
        return new Digest(json.string("name"), json.string("path"), json.number("size"), json.string("sha256"));
    }

    private static Evidence.Table table(Document json) {
        return new Evidence.Table(
                json.string("name"),
                json.each("key", Document::string),
                json.each("parents", Document::string),
                json.number("sourceRows"),
                json.number("targetRows"),
                json.each(
                        "totals",
                        sum -> new Evidence.Sum(sum.string("column"), sum.string("source"), sum.string("target"))));
    }
}
