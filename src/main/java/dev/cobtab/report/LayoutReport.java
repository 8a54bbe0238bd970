package dev.cobtab.report;

import static java.util.stream.Collectors.joining;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.jdbc.SqlDialect;
import dev.cobtab.format.jdbc.SqlSchema;
import dev.cobtab.format.text.JsonText;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.table.Column;
import dev.cobtab.table.Schema;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Each item's level, offset, length and type, and the tables that they become. */
public final class LayoutReport {
    private static final Pattern WORD_START = Pattern.compile("(?<=.)(?=[A-Z])");

    private final TableModel model;
    private final List<Item> items;
    private final List<Schema> tables;
    private final Map<Item, TableModel.Placement> placements = new IdentityHashMap<>();

    public LayoutReport(TableModel model) {
        this.model = model;
        List<Item> all = model.layout().root().tree();
        items = all.subList(1, all.size());
        tables = model.schemas().subList(model.firstOfShape(), model.schemas().size());
        model.placements().forEach(placement -> placements.putIfAbsent(placement.item(), placement));
    }

    List<Item> items() {
        return items;
    }

    List<Schema> tables() {
        return tables;
    }

    static int depth(Item item) {
        Item parent = item.parent();
        return parent == null ? -1 : 1 + depth(parent);
    }

    /** The level and name, indented as the tree is. */
    static String heading(Item item) {
        return "  ".repeat(depth(item)) + (item.level() < 10 ? "0" : "") + item.level() + " " + item.name();
    }

    /** The clauses that shape the item's bytes. */
    static String clauses(Item item) {
        Item.Occurs occurs = item.occurs();
        Item redefined = redefined(item);
        String repeats = "";
        if (occurs != null) {
            repeats = occurs.dependingOn() == null
                    ? " OCCURS " + occurs.max()
                    : " OCCURS " + occurs.min() + " TO " + occurs.max() + " DEPENDING ON " + occurs.dependingOn();
        }
        return (item.declaration() + repeats + (redefined == null ? "" : " REDEFINES " + redefined.name())).strip();
    }

    private static @Nullable Item redefined(Item item) {
        Item parent = item.parent();
        return !item.isRedefinition() || item.level() == 1 || parent == null
                ? null
                : parent.overlays().stream()
                        .filter(set -> set.contains(item))
                        .findFirst()
                        .orElseThrow()
                        .get(0);
    }

    static String storage(Item item) {
        Storage storage = item.storage();
        return storage == null
                ? "group"
                : WORD_START
                        .matcher(storage.getClass().getSimpleName())
                        .replaceAll(" ")
                        .toLowerCase(Locale.ROOT);
    }

    private @Nullable Column column(Item item) {
        TableModel.Placement placement = placements.get(item);
        return placement == null
                ? null
                : model.schemas().get(placement.table()).columns().get(placement.column());
    }

    String typeOf(Item item) {
        Column column = column(item);
        return column == null ? "" : column.type().toString();
    }

    private String tableOf(Item item) {
        TableModel.Placement placement = placements.get(item);
        return placement == null ? "" : model.schemas().get(placement.table()).name();
    }

    /** TABLE.COLUMN, or empty for an item that has no column. */
    String columnOf(Item item) {
        Column column = column(item);
        return column == null ? "" : tableOf(item) + "." + column.name();
    }

    public String text() {
        TextTable fields = new TextTable("lrrlll").row("Item", "Offset", "Length", "Declared", "Type", "Column");
        items.forEach(item -> fields.row(
                heading(item),
                Integer.toString(item.offset()),
                Integer.toString(item.size()),
                clauses(item),
                typeOf(item),
                columnOf(item)));
        TextTable summary = new TextTable("lrll").row("Table", "Columns", "Primary key", "Parent");
        tables.forEach(table -> summary.row(
                table.name(),
                Integer.toString(table.columns().size()),
                String.join(", ", table.primaryKey()),
                table.foreignKeys().stream().map(Schema.ForeignKey::table).collect(joining(", "))));
        StringBuilder text = new StringBuilder(fields.render(""))
                .append("\nThe longest record has ")
                .append(Words.count(model.layout().length(), "byte"))
                .append(".\n\n")
                .append(summary.render(""));
        for (List<Item> set : model.ambiguousSets()) {
            text.append("\n")
                    .append(Words.list(
                            set.stream().map(model.layout()::uniqueName).toList()))
                    .append(
                            " share their bytes. convert needs --when rules or --redefines for them; above, they are inline.\n");
        }
        return text.toString();
    }

    public byte[] json() {
        return JsonText.of(json -> {
            json.number("recordLength", model.layout().length());
            json.objects("fields", items, item -> {
                json.number("level", item.level())
                        .text("name", item.name())
                        .number("offset", item.offset())
                        .number("length", item.size());
                json.text("storage", storage(item))
                        .textUnlessEmpty("declared", item.declaration())
                        .textUnlessEmpty("type", typeOf(item));
                Item.Occurs occurs = item.occurs();
                Item redefined = redefined(item);
                Column column = column(item);
                if (occurs != null) {
                    json.object(
                            "occurs",
                            () -> json.number("min", occurs.min())
                                    .number("max", occurs.max())
                                    .textUnlessEmpty("dependingOn", Objects.toString(occurs.dependingOn(), "")));
                }
                json.textUnlessEmpty("redefines", redefined == null ? "" : redefined.name())
                        .textUnlessEmpty("table", tableOf(item))
                        .textUnlessEmpty("column", column == null ? "" : column.name());
            });
            json.objects("tables", tables, table -> {
                json.text("name", table.name()).texts("primaryKey", table.primaryKey());
                json.objects(
                        "foreignKeys",
                        table.foreignKeys(),
                        key -> json.texts("columns", key.columns()).text("table", key.table()));
                json.objects(
                        "columns",
                        table.columns(),
                        column -> json.text("name", column.name())
                                .text("type", column.type().toString()));
            });
            json.objects(
                    "ambiguousSets",
                    model.ambiguousSets(),
                    set -> json.texts(
                            "items",
                            set.stream().map(model.layout()::uniqueName).toList()));
        });
    }

    public String sql(SqlDialect dialect) {
        return SqlSchema.script(tables, dialect);
    }
}
