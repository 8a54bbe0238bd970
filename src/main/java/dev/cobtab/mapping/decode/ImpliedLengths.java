package dev.cobtab.mapping.decode;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.record.ImpliedLength;
import org.jspecify.annotations.Nullable;

/** Measures a record by following its counters and rules to the end of its layout. One thread uses it. */
public final class ImpliedLengths implements ImpliedLength {
    private final TableModel model;
    private final int[] starts = new int[1];
    private final int[] ends = new int[1];
    private @Nullable RowFinder finder;

    public ImpliedLengths(TableModel model) {
        this.model = model;
    }

    @Override
    public int end(byte[] data, int start, int limit) {
        RowFinder rows = finder == null ? new RowFinder(model) : finder;
        finder = rows;
        starts[0] = start;
        ends[0] = limit;
        rows.find(data, starts, ends, 1, record -> 0);
        for (ChunkFault fault : rows.faults) {
            if (fault.kind().isCutShort()) {
                return limit + 1;
            } else if (fault.kind() == ChunkFault.Kind.COUNTER) {
                throw new BadValue(fault.item().name() + " is not "
                        + fault.error().expected() + ": " + fault.error().reason());
            }
        }
        for (Region region : model.regions()) {
            if (region.hasTail() && rows.of(region).count > 0) {
                return rows.of(region).end(0);
            }
        }
        throw new BadValue("no --when rule holds");
    }
}
