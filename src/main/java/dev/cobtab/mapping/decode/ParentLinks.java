package dev.cobtab.mapping.decode;

import dev.cobtab.codec.DecodeError;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.record.Chunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Ties each record to the last record of its parent type before it. It takes the chunks in order. */
public final class ParentLinks {
    private static final DecodeError ORPHAN = new DecodeError("", -1, "has no parent record before it");
    private static final DecodeError DISOWNED =
            new DecodeError("", -1, "has a parent record that was rejected or skipped");

    /** The regions that take part, each after its parent. */
    private final List<Region> members = new ArrayList<>();

    private final int[] parents;

    /** The key of each member's last record: 0 if there is none, and negated if it was not converted. */
    private final long[] last;

    /** On a retry, the parent key that each record had in the first run. */
    private final Map<Long, Long> earlierParents;

    public ParentLinks(TableModel model, Map<Long, Long> earlierParents) {
        this.earlierParents = earlierParents;
        model.parentsByPosition().keySet().forEach(region -> addMember(region, model));
        parents = members.stream()
                .mapToInt(region -> members.indexOf(model.parentsByPosition().get(region)))
                .toArray();
        last = new long[members.size()];
    }

    private void addMember(Region region, TableModel model) {
        Region parent = model.parentsByPosition().get(region);
        if (parent != null) {
            addMember(parent, model);
        }
        if (!members.contains(region)) {
            members.add(region);
        }
    }

    /** The keys that are open now, from which another run can go on. */
    public long[] state() {
        return last.clone();
    }

    public void resume(long[] state) {
        System.arraycopy(state, 0, last, 0, last.length);
    }

    /** Gives the decoded chunk's rows their parents, and rejects those that have none. */
    public void link(ChunkDecoder decoder) {
        Chunk chunk = decoder.chunk();
        if (chunk.startsFile()) {
            Arrays.fill(last, 0);
        }
        RegionRows[] rows = members.stream().map(decoder.rows::of).toArray(RegionRows[]::new);
        int[] next = new int[rows.length];
        for (RegionRows own : rows) {
            own.link = own.link.length < own.count ? new long[own.record.length] : own.link;
        }
        for (int record = 0; record < chunk.count(); record++) {
            for (int member = 0; member < rows.length; member++) {
                if (next[member] < rows[member].count && rows[member].record[next[member]] == record) {
                    visit(member, rows[member], next[member]++, decoder);
                }
            }
        }
    }

    private void visit(int member, RegionRows own, int row, ChunkDecoder decoder) {
        int record = own.record[row];
        long key = decoder.chunk().key(record);
        if (parents[member] >= 0) {
            long parent = last[parents[member]];
            if (!earlierParents.isEmpty()) {
                long earlier = earlierParents.getOrDefault(key, 0L);
                parent = parent == -earlier && earlier < 0 ? parent : earlier;
            }
            own.link[row] = parent;
            decoder.noteParent(record, parent);
            if (parent <= 0 && decoder.isConverted(record)) {
                decoder.reject(new ChunkFault(
                        ChunkFault.Kind.ORPHAN,
                        own,
                        row,
                        own.region.namesake(),
                        decoder.chunk().starts()[record],
                        0,
                        parent == 0 ? ORPHAN : DISOWNED));
            }
        }
        last[member] = decoder.isConverted(record) ? key : -key;
        clearBelow(member);
    }

    private void clearBelow(int member) {
        for (int child = member + 1; child < parents.length; child++) {
            if (parents[child] == member) {
                last[child] = 0;
                clearBelow(child);
            }
        }
    }
}
