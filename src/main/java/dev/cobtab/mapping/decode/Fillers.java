package dev.cobtab.mapping.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Literal;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.plan.Gap;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.record.Chunk;
import dev.cobtab.table.Bytes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The usual content of each run of bytes that no column holds. Only records that differ from it need listing. */
public final class Fillers {
    /** One run's usual content. {@code offset} is its place in a full record of that table. */
    public record Usual(String table, int offset, String hex) {}

    private final TableModel model;
    private final int space;
    private final byte[][] contents;

    // The contents eight bytes at a time, and masks that ignore the space bit wherever the content is blank.
    private final long[][] words;
    private final long[][] masks;

    /** Empty unless the code page changes. */
    private final Map<Gap, BitSet> opaque;

    private Fillers(TableModel model, Function<Gap, byte @Nullable []> usual) {
        this(model, usual, Map.of());
    }

    private Fillers(TableModel model, Function<Gap, byte @Nullable []> usual, Map<Gap, BitSet> opaque) {
        this.model = model;
        this.opaque = opaque;
        space = model.rules().page().space();
        contents = new byte[model.gaps().size()][];
        words = new long[contents.length][];
        masks = new long[contents.length][];
        boolean numeric = model.hasGaps() && hasNumericFiller(model);
        for (Region region : model.regions()) {
            // In a number, a space is another value than a low-value.
            BitSet numbers = numeric && !region.gaps().isEmpty() ? OpaqueBytes.of(region) : new BitSet();
            for (Gap gap : region.gaps()) {
                learn(gap, usual.apply(gap), numbers);
            }
        }
    }

    private static boolean hasNumericFiller(TableModel model) {
        for (Item item : model.layout().root().tree()) {
            if (item.isFiller() && item.storage() != null && !item.storage().isCharacters()) {
                return !model.dialect().isFormer();
            }
        }
        return false;
    }

    private void learn(Gap gap, byte @Nullable [] usual, BitSet numbers) {
        byte[] content = orSpaces(usual, gap, space);
        boolean known = !Bytes.allAre(content, 0, content.length, space);
        contents[gap.id()] = content;
        words[gap.id()] = new long[(gap.length() + 7) / 8];
        masks[gap.id()] = new long[(gap.length() + 7) / 8];
        for (int i = 0; i < content.length; i++) {
            words[gap.id()][i / 8] |= (content[i] & 0xFFL) << (8 * (i % 8));
            boolean padding = (content[i] & ~space) == 0 && !(known && numbers.get(gap.offset() + i));
            masks[gap.id()][i / 8] |= (padding ? 0xFFL & ~space : 0xFFL) << (8 * (i % 8));
        }
    }

    /** What the copybook's own VALUE clauses put there, and otherwise spaces. */
    public static Fillers declared(TableModel model) {
        Map<Gap, byte[]> contents = new IdentityHashMap<>();
        CodePage page = model.rules().page();
        for (Region region : model.regions()) {
            for (Gap gap : region.gaps()) {
                byte[] content = new byte[gap.length()];
                Arrays.fill(content, (byte) page.space());
                for (Item item : region.item().tree()) {
                    Literal value = item.value();
                    if (value != null
                            && item.isFiller()
                            && item.offset() >= gap.offset()
                            && item.offset() + item.size() <= gap.offset() + gap.length()) {
                        write(value, item, page, content, item.offset() - gap.offset());
                    }
                }
                contents.put(gap, content);
            }
        }
        return new Fillers(model, contents::get);
    }

    private static void write(Literal value, Item item, CodePage page, byte[] content, int at) {
        byte[] bytes = value.bytes(text -> text.getBytes(page.charset()));
        if (item.storage() != null && !item.storage().isCharacters()) {
            return;
        }
        int length = value.isRepeated() ? item.size() : Math.min(item.size(), bytes.length);
        for (int i = 0; i < length; i++) {
            content[at + i] = bytes[i % bytes.length];
        }
    }

    /** What most of the first records hold, where most agree. */
    public static Fillers sampled(TableModel model, Chunk sample) {
        Map<Gap, byte[]> contents = new IdentityHashMap<>();
        ChunkDecoder decoder = new ChunkDecoder(model, OnError.REJECT);
        decoder.locate(sample);
        for (Region region : model.regions()) {
            region.gaps().forEach(gap -> contents.put(gap, commonest(gap, decoder.rows.of(region), decoder)));
        }
        return new Fillers(model, contents::get);
    }

    private static byte[] commonest(Gap gap, RegionRows rows, ChunkDecoder decoder) {
        Map<String, Integer> counts = new HashMap<>();
        int seen = 0;
        String best = "";
        for (int row = 0; row < rows.count && seen < 500; row++) {
            int at = rows.at(gap.at(), row);
            if (at + gap.length() <= rows.limit[row] && decoder.isConverted(rows.record[row]) && !rows.isDropped(row)) {
                String content = new String(decoder.chunk().data(), at, gap.length(), ISO_8859_1);
                best = counts.merge(content, 1, Integer::sum) > counts.getOrDefault(best, 0) ? content : best;
                seen++;
            }
        }
        int agreeing = counts.getOrDefault(best, 0);
        return agreeing > 1 && 2 * agreeing > seen ? best.getBytes(ISO_8859_1) : new byte[0];
    }

    /** What an earlier run stored. */
    public static Fillers stored(TableModel model, List<Usual> stored) {
        return new Fillers(model, gap -> contentOf(gap, stored));
    }

    /** What an earlier run stored in another code page. Only characters are translated. */
    public static Fillers translated(TableModel model, List<Usual> stored, CodePage from) {
        Map<Gap, BitSet> opaque = new IdentityHashMap<>();
        Map<Gap, byte[]> contents = new IdentityHashMap<>();
        for (Region region : model.regions()) {
            BitSet ofRow = region.gaps().isEmpty() ? new BitSet() : OpaqueBytes.of(region);
            for (Gap gap : region.gaps()) {
                byte[] source = orSpaces(contentOf(gap, stored), gap, from.space());
                byte[] content = from.translate(source, model.rules().page());
                BitSet own = ofRow.get(gap.offset(), gap.offset() + gap.length());
                own.stream().forEach(i -> content[i] = source[i]);
                contents.put(gap, content);
                opaque.put(gap, own);
            }
        }
        return new Fillers(model, contents::get, opaque);
    }

    private static byte @Nullable [] contentOf(Gap gap, List<Usual> stored) {
        return gap.id() < stored.size()
                ? HexFormat.of().parseHex(stored.get(gap.id()).hex())
                : null;
    }

    private static byte[] orSpaces(byte @Nullable [] content, Gap gap, int space) {
        if (content != null && content.length == gap.length()) {
            return content;
        }
        byte[] spaces = new byte[gap.length()];
        Arrays.fill(spaces, (byte) space);
        return spaces;
    }

    /** Marks the bytes of a gap that a change of code page must leave alone, given its offset in a record. */
    public void markOpaque(Gap gap, int offset, BitSet record) {
        BitSet own = opaque.isEmpty() ? null : opaque.get(gap);
        if (own != null) {
            for (int i = own.nextSetBit(0); i >= 0; i = own.nextSetBit(i + 1)) {
                record.set(offset + i);
            }
        }
    }

    /** One for each run of bytes, with empty hex where that is spaces. */
    public List<Usual> describe() {
        Usual[] all = new Usual[contents.length];
        for (Region region : model.regions()) {
            for (Gap gap : region.gaps()) {
                byte[] content = contents[gap.id()];
                all[gap.id()] = new Usual(
                        region.name(),
                        gap.offset(),
                        Bytes.allAre(content, 0, content.length, space) ? "" : Words.hex(content, 0, content.length));
            }
        }
        return List.of(all);
    }

    public byte[] content(Gap gap) {
        return contents[gap.id()];
    }

    /** Whether so many bytes, from the start of a gap, are its usual content. */
    boolean isUsual(Gap gap, byte[] data, int at, int length) {
        long[] wanted = words[gap.id()];
        long[] mask = masks[gap.id()];
        long differences = 0;
        int whole = length >>> 3;
        for (int word = 0; word < whole; word++) {
            differences |= (Bytes.load(data, at + 8 * word) ^ wanted[word]) & mask[word];
        }
        if ((length & 7) != 0) {
            differences |=
                    (Bytes.load(data, at + 8 * whole) ^ wanted[whole]) & mask[whole] & Bytes.lowBytes(length & 7);
        }
        return differences == 0;
    }
}
