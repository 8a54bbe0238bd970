package dev.cobtab.mapping.encode;

import dev.cobtab.mapping.decode.ChunkDecoder;
import dev.cobtab.mapping.decode.Fillers;
import dev.cobtab.mapping.decode.KeptBytes;
import dev.cobtab.mapping.decode.UnmappedBytes;
import dev.cobtab.record.Chunk;
import dev.cobtab.record.Framing;
import dev.cobtab.record.Mark;
import dev.cobtab.table.Batch;
import dev.cobtab.table.RoundedFloats;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** Lists every source byte of a decoded chunk that encoding its tables would write differently. */
public final class ExactBytes {
    /** Differences that lie this close together make one row. */
    private static final int NEAR = 4;

    private final ChunkDecoder decoder;
    private final Framing framing;
    private final RecordEncoder encoder;
    private final TableWindow window;
    /** The tables may be stored as doubles, so the bits that those lack are kept too. */
    private final List<RoundedFloats> doubles;

    private final Batch batch = new Batch(UnmappedBytes.SCHEMA);

    public ExactBytes(ChunkDecoder decoder, Fillers fillers, Framing framing) {
        this.decoder = decoder;
        this.framing = framing;
        encoder = new RecordEncoder(decoder.model(), fillers, framing, UnaryOperator.identity());
        encoder.beLenient();
        window = new TableWindow(decoder.model().schemas());
        doubles = decoder.model().schemas().stream().map(RoundedFloats::new).toList();
    }

    public Batch find() {
        for (int table = 0; table < decoder.model().normalTables(); table++) {
            window.setTable(table, doubles.get(table).of(decoder.table(table)));
        }
        Chunk source = decoder.chunk();
        Chunk encoded = encoder.encode(window, 0);
        batch.reset(0);
        for (int record = 0, next = 0; record < source.count(); record++) {
            long key = source.key(record);
            for (Mark mark : source.marks(record)) {
                byte[] bytes = mark.bytes();
                KeptBytes.add(batch, key, mark.offset(), KeptBytes.Kind.FRAMING, bytes, 0, bytes.length);
            }
            if (next < encoded.count() && encoded.key(next) == key) {
                compare(source, record, encoded, next++);
            } else {
                byte[] bytes = source.source(record);
                KeptBytes.add(batch, key, 0, KeptBytes.Kind.RECORD, bytes, 0, bytes.length);
            }
        }
        return batch;
    }

    private void compare(Chunk source, int record, Chunk encoded, int other) {
        byte[] data = source.data();
        int start = source.starts()[record];
        int length = source.ends()[record] - start;
        int otherStart = encoded.starts()[other];
        int otherLength = encoded.ends()[other] - otherStart;
        if (Arrays.equals(data, start, start + length, encoded.data(), otherStart, otherStart + otherLength)) {
            return;
        }
        IntPredicate differs =
                at -> data[start + at] != (at < otherLength ? encoded.data()[otherStart + at] : framing.space());
        for (int from = 0; from < length; from++) {
            if (differs.test(from)) {
                int to = from + 1;
                for (int at = to; at < Math.min(length, to + NEAR); at++) {
                    to = differs.test(at) ? at + 1 : to;
                }
                KeptBytes.add(batch, source.key(record), from, KeptBytes.Kind.BYTES, data, start + from, to - from);
                from = to - 1;
            }
        }
        if (length != otherLength) {
            KeptBytes.add(batch, source.key(record), length, KeptBytes.Kind.LENGTH, data, start, 0);
        }
    }
}
