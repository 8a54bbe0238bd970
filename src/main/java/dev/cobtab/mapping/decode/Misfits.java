package dev.cobtab.mapping.decode;

import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.record.Chunk;
import java.util.BitSet;
import java.util.List;

/**
 * How many of some records do not suit a reading, in each of three ways.
 *
 * @param bad those with any fault
 * @param garbled those with a fault other than being too short
 * @param inexact those that do not end where their layout does
 */
public record Misfits(int records, int bad, int garbled, int inexact) {
    public static Misfits of(List<Chunk> chunks, TableModel model) {
        ChunkDecoder decoder = new ChunkDecoder(model, OnError.REJECT);
        Misfits sum = new Misfits(0, 0, 0, 0);
        for (Chunk chunk : chunks) {
            decoder.decode(chunk);
            BitSet bad = new BitSet();
            BitSet garbled = new BitSet();
            for (ChunkFault fault : decoder.rows.faults) {
                bad.set(fault.record());
                if (!fault.kind().isCutShort()) {
                    garbled.set(fault.record());
                }
            }
            sum = new Misfits(
                    sum.records + chunk.count(),
                    sum.bad + bad.cardinality(),
                    sum.garbled + garbled.cardinality(),
                    sum.inexact + chunk.count() - exact(decoder));
        }
        return sum;
    }

    private static int exact(ChunkDecoder decoder) {
        int exact = 0;
        for (Region region : decoder.model.regions()) {
            RegionRows rows = decoder.rows.of(region);
            for (int row = 0; row < rows.count && region.hasTail(); row++) {
                exact += rows.end(row) == rows.limit[row] ? 1 : 0;
            }
        }
        return exact;
    }

    public boolean areMostlyBad() {
        return 2 * bad > records;
    }

    public boolean areMostlyGarbled() {
        return 2 * garbled > records;
    }

    public boolean areMostlyInexact() {
        return 2 * inexact > records;
    }
}
