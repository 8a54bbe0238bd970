package dev.cobtab.mapping.plan;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.mapping.plan.TablePlan.Pick;
import dev.cobtab.mapping.plan.TablePlan.Source;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Lays one table out: its picks, its columns and their names, and its keys. */
final class TablePlanner {
    private final Shape shape;
    private final Map<Region, Region> parentsByPosition;
    private final List<Pick> picks = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<ColumnType> types = new ArrayList<>();
    private final List<String> suffixes = new ArrayList<>();
    private final List<Integer> claimOfColumn = new ArrayList<>();
    private final List<Names.Claim> claims = new ArrayList<>();
    private final Map<Object, Integer> claimByOwner = new IdentityHashMap<>();

    private TablePlanner(Region region, Shape shape, Map<Region, Region> parentsByPosition) {
        this.shape = shape;
        this.parentsByPosition = parentsByPosition;
        picks.add(new Pick(region, -1, 0));
        column(
                new Source(Column.Role.GENERATED_KEY, 0, null),
                ColumnType.BIGINT,
                this,
                new Names.Claim("GK_" + region.keyOwner().name, null),
                "");
    }

    /** The master or detail table of one region. */
    static TablePlan table(Region region, Map<Region, Region> parentsByPosition) {
        TablePlanner planner = new TablePlanner(region, Shape.TABLES, parentsByPosition);
        for (Region repeat : region.repeats()) {
            planner.occurrence(repeat, planner.pickAbove(0, repeat));
        }
        int keyColumns = planner.sources.size();
        planner.addParts(region, 0, "");
        List<Column> columns = planner.columns();
        List<String> key =
                columns.subList(0, keyColumns).stream().map(Column::name).toList();
        List<Schema.ForeignKey> foreignKeys = new ArrayList<>();
        Region master = region.master();
        if (master != null) {
            List<String> own = key.subList(0, 1 + master.repeats().size());
            List<String> referenced = new ArrayList<>(own);
            referenced.set(0, "GK_" + master.keyOwner().name);
            foreignKeys.add(new Schema.ForeignKey(own, master.name, referenced));
        }
        Region parent = parentsByPosition.get(region);
        if (parent != null) {
            foreignKeys.add(new Schema.ForeignKey(
                    List.of(columns.get(keyColumns).name()), parent.name, List.of("GK_" + parent.name)));
        }
        return new TablePlan(
                new Schema(region.name, columns, key, foreignKeys), Shape.TABLES, planner.picks, planner.sources);
    }

    /** The one table of the rows or the wide shape. */
    static TablePlan flat(List<Region> regions, Shape shape, Map<Region, Region> parentsByPosition) {
        Region root = regions.get(0);
        TablePlanner planner = new TablePlanner(root, shape, parentsByPosition);
        if (shape == Shape.ROWS) {
            // Here a pick's index is its region's id.
            for (Region region : regions.subList(1, regions.size())) {
                planner.picks.add(new Pick(region, requireNonNull(region.parent).id, 1));
                if (region.kind == Region.Kind.OCCURS && region.isTable) {
                    planner.occurrence(region, region.id);
                }
            }
        }
        planner.addParts(root, 0, "");
        List<Column> columns = planner.columns();
        List<String> key = shape == Shape.WIDE ? List.of(columns.get(0).name()) : List.of();
        return new TablePlan(new Schema(root.name, columns, key, List.of()), shape, planner.picks, planner.sources);
    }

    private int pickAbove(int pick, Region wanted) {
        Region region = picks.get(pick).region();
        if (region == wanted) {
            return pick;
        }
        if (pick + 1 == picks.size()) {
            picks.add(new Pick(requireNonNull(region.parent), pick, 0));
        }
        return pickAbove(pick + 1, wanted);
    }

    private void occurrence(Region repeat, int pick) {
        column(
                new Source(Column.Role.COLUMN_ID, pick, null),
                ColumnType.INTEGER,
                repeat.item,
                new Names.Claim("GCID_" + repeat.name, null),
                "");
    }

    private void addParts(Region region, int pick, String suffix) {
        Region parent = parentsByPosition.get(region);
        if (parent != null) {
            column(
                    new Source(Column.Role.PARENT_KEY, pick, null),
                    ColumnType.BIGINT,
                    region,
                    new Names.Claim("GK_" + parent.name, region.item),
                    suffix);
        }
        for (RegionPart part : region.parts) {
            if (part instanceof Field field) {
                column(
                        new Source(Column.Role.VALUE, pick, field),
                        field.codec().type(),
                        field,
                        new Names.Claim(field.item().key(), field.item().parent()),
                        suffix);
            } else if (part instanceof Region inner
                    && (inner.kind == Region.Kind.OCCURS
                            ? shape != Shape.TABLES && inner.isTable
                            : shape != Shape.TABLES || !inner.isTable)) {
                addRegion(inner, pick, suffix);
            }
        }
    }

    private void addRegion(Region inner, int pick, String suffix) {
        if (shape == Shape.ROWS) {
            addParts(inner, inner.id, suffix);
            return;
        }
        boolean repeats = inner.kind == Region.Kind.OCCURS;
        int most = repeats ? requireNonNull(inner.item.occurs()).max() : 1;
        for (int occurrence = 1; occurrence <= most; occurrence++) {
            picks.add(new Pick(inner, pick, occurrence));
            addParts(inner, picks.size() - 1, repeats ? suffix + "_" + occurrence : suffix);
        }
    }

    /** The columns of one owner share a claim, so that AMT_1 and AMT_2 do not clash with each other. */
    private void column(Source source, ColumnType type, Object owner, Names.Claim claim, String suffix) {
        if (claimByOwner.putIfAbsent(owner, claims.size()) == null) {
            claims.add(claim);
        }
        claimOfColumn.add(requireNonNull(claimByOwner.get(owner)));
        sources.add(source);
        types.add(type);
        suffixes.add(suffix);
        Limit.COLUMNS.check(
                sources.size(), picks.get(source.pick()).region().item.place());
    }

    private List<Column> columns() {
        List<String> stems = Names.resolve(claims);
        List<String> names = Names.distinct(IntStream.range(0, sources.size())
                .mapToObj(i -> stems.get(claimOfColumn.get(i)) + suffixes.get(i))
                .toList());
        return IntStream.range(0, sources.size())
                .mapToObj(i ->
                        new Column(names.get(i), types.get(i), sources.get(i).role()))
                .toList();
    }
}
