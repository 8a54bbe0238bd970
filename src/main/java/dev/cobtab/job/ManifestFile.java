package dev.cobtab.job;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.format.text.JsonText;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.table.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code manifest.json}. Sums are strings, because many JSON readers would round a long number. */
final class ManifestFile {
    static final String NAME = "manifest.json";

    private static final int FORMAT_VERSION = 1;

    private ManifestFile() {}

    static byte[] toJson(Manifest manifest) {
        return JsonText.of(json -> {
            json.number("formatVersion", FORMAT_VERSION)
                    .text("tool", "cobtab " + Version.get())
                    .text("command", manifest.command());
            json.text("status", manifest.isComplete() ? "complete" : "failed")
                    .textUnlessEmpty("error", manifest.error());
            json.object("options", () -> manifest.options().forEach(json::textOrTexts));
            Manifest.Copybook copybook = manifest.copybook();
            if (copybook != null) {
                json.text("copybook", copybook.text())
                        .text("recfm", copybook.recfm())
                        .number("lrecl", copybook.lrecl())
                        .number("firstKey", copybook.firstKey());
                json.objects(
                        "fillers",
                        copybook.fillers(),
                        filler -> json.text("table", filler.table())
                                .number("offset", filler.offset())
                                .text("hex", filler.hex()));
            }
            json.objects(
                    "inputs",
                    manifest.inputs(),
                    input -> json.text("name", input.name())
                            .textUnlessEmpty("path", input.path())
                            .number("size", input.size())
                            .text("crc32c", input.crc32c())
                            .number("records", input.records())
                            .textUnlessEmpty("head", input.head())
                            .textUnlessEmpty("tail", input.tail()));
            Manifest.Records records = manifest.records();
            json.object(
                    "records",
                    () -> json.number("read", records.read())
                            .number("converted", records.converted())
                            .number("rejected", records.rejected())
                            .number("skipped", records.skipped()));
            json.number("nulledRecords", records.nulled())
                    .number("failedInSteps", records.failedInSteps())
                    .number("unmappedRows", manifest.unmappedRows());
            json.objects("tables", manifest.tables(), table -> {
                json.text("name", table.name())
                        .textUnlessEmpty("file", table.file())
                        .number("rows", table.rows());
                json.objects(
                        "columns",
                        table.columns(),
                        column -> json.text("name", column.name())
                                .text("type", column.type().toString())
                                .number("nulls", column.nulls())
                                .text(
                                        "sum",
                                        column.sum() == null
                                                ? null
                                                : column.sum().toPlainString()));
            });
            json.texts("files", manifest.files());
        });
    }

    /** Null if the folder holds no manifest of cobtab's. */
    static @Nullable Manifest readIfOurs(Path folder) {
        try {
            return Files.isRegularFile(folder.resolve(NAME)) ? read(folder) : null;
        } catch (CobtabException someoneElses) {
            return null;
        }
    }

    static Manifest read(Path folder) {
        Path file = folder.resolve(NAME);
        if (!Files.exists(file)) {
            throw Diagnostic.of(folder + " holds no " + NAME)
                    .help("name a folder that cobtab wrote: the output, or the --report folder of a database load")
                    .inputFault();
        }
        try (JsonParser parser = new JsonFactory().createParser(file.toFile())) {
            parser.nextToken();
            Document json = Document.read(
                    parser, at -> new Place.Source(file.toString(), at.getLineNr(), at.getColumnNr(), 1, ""));
            if (!json.string("tool").startsWith("cobtab")) {
                throw new BadValue("it does not name cobtab as its tool");
            }
            if (number(json, "formatVersion") > FORMAT_VERSION) {
                throw Diagnostic.of(file + " was written by a later release, " + json.string("tool"))
                        .help("upgrade cobtab")
                        .inputFault();
            }
            return manifest(json);
        } catch (JsonProcessingException | NumberFormatException | BadValue damaged) {
            throw Diagnostic.of(file + " is not a cobtab manifest")
                    .note(String.valueOf(damaged.getMessage()))
                    .help("restore it, or convert the source again")
                    .inputFault();
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
    }

    private static Manifest manifest(Document json) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        json.get("options")
                .entries()
                .forEach(option -> options.put(option.key(), each(option.value(), Document::string)));
        Manifest.Copybook copybook = json.get("copybook").isNull()
                ? null
                : new Manifest.Copybook(
                        json.string("copybook"),
                        json.string("recfm"),
                        (int) number(json, "lrecl"),
                        number(json, "firstKey"),
                        each(
                                json.get("fillers"),
                                filler -> new Fillers.Usual(
                                        filler.string("table"), (int) number(filler, "offset"), filler.string("hex"))));
        List<Manifest.Input> inputs = each(
                json.get("inputs"),
                input -> new Manifest.Input(
                        input.string("name"),
                        input.string("path"),
                        number(input, "size"),
                        input.string("crc32c"),
                        number(input, "records"),
                        input.string("head"),
                        input.string("tail")));
        Document counts = json.get("records");
        Manifest.Records records = new Manifest.Records(
                number(counts, "read"),
                number(counts, "converted"),
                number(counts, "rejected"),
                number(counts, "skipped"),
                number(json, "nulledRecords"),
                number(json, "failedInSteps"));
        List<Manifest.Table> tables = each(
                json.get("tables"),
                table -> new Manifest.Table(
                        table.string("name"),
                        table.string("file"),
                        number(table, "rows"),
                        each(
                                table.get("columns"),
                                column -> new Manifest.ColumnTotal(
                                        column.string("name"),
                                        ColumnType.parse(column.string("type")),
                                        number(column, "nulls"),
                                        column.get("sum").isNull() ? null : new BigDecimal(column.string("sum"))))));
        return new Manifest(
                json.string("command"),
                json.string("error"),
                options,
                copybook,
                inputs,
                records,
                number(json, "unmappedRows"),
                tables,
                each(json.get("files"), Document::string));
    }

    private static long number(Document json, String key) {
        return Long.parseLong(json.string(key));
    }

    private static <T> List<T> each(Document list, Function<Document, T> read) {
        return list.list().stream().map(read).toList();
    }
}
