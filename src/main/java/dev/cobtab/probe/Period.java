package dev.cobtab.probe;

import dev.cobtab.codec.CodePage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The length at which a sample repeats, from the places where one kind of byte gives way to another. It needs no copybook. */
public final class Period {
    private static final int LONGEST = 32_760;
    private static final int MOST_EDGES = 1500;
    private static final int FEW_EDGES = 100;

    /** Lengths this near to the layout's are what a prefix or a line end makes. */
    private static final int NEAR = 12;

    private static final int SHORTEST_PART = 12;
    private static final int MOST_TIMES_OF_LOW_VALUES = 4;

    /** How many standard deviations more often the edges must meet at another length. */
    private static final double SIGNIFICANT = 4.5;

    /** @param share the part of the edges that meet at that length, and {@code usual} at the layout's */
    public record Drift(int length, double share, double usual) {}

    private final Sample sample;
    private final byte[] bytes;
    private final ByteKinds kinds;
    private final int from;
    private final int[] edges = new int[MOST_EDGES];
    private int edgeCount;
    private int scanned;

    /** @param from where the first record starts */
    public Period(Sample sample, int from, CodePage page) {
        this.sample = sample;
        this.from = from;
        bytes = sample.bytes();
        kinds = ByteKinds.of(page);
        scanned = from + 1;
    }

    /** Where padding starts depends on the text before it, so that is no edge. */
    private void findEdges(int wanted) {
        for (; edgeCount < wanted && scanned < bytes.length; scanned++) {
            if (bytes[scanned] != bytes[scanned - 1] && isEdge(scanned)) {
                edges[edgeCount++] = scanned;
            }
        }
    }

    private boolean isEdge(int at) {
        byte kind = kinds.at(bytes, at);
        return kind != kinds.at(bytes, at - 1) && kind != ByteKinds.SPACE;
    }

    /** How many of the first edges have so many bytes after them. */
    private int edgesWithRoom(int most, long room) {
        findEdges(most);
        int count = Math.min(most, edgeCount);
        while (count > 0 && edges[count - 1] + room >= bytes.length) {
            count--;
        }
        return count;
    }

    private int matches(int count, int lag) {
        int matches = 0;
        for (int i = 0; i < count; i++) {
            matches += meets(edges[i], lag) ? 1 : 0;
        }
        return matches;
    }

    private boolean meets(int at, int lag) {
        return kinds.at(bytes, at) == kinds.at(bytes, at + lag)
                && kinds.at(bytes, at - 1) == kinds.at(bytes, at + lag - 1);
    }

    /** The matches at each lag from 3. An edge can meet only another of its kind, so only those are visited. */
    private int[] matchesUpTo(int count, int longest) {
        Map<Integer, List<Integer>> places = new HashMap<>();
        for (int at = edges[0]; at <= edges[count - 1] + longest; at++) {
            if (isEdge(at)) {
                places.computeIfAbsent(kindOfEdge(at), kind -> new ArrayList<>())
                        .add(at);
            }
        }
        int[] matches = new int[longest + 1];
        for (List<Integer> ofKind : places.values()) {
            int[] alike = ofKind.stream().mapToInt(Integer::intValue).toArray();
            for (int i = 0; i < alike.length && alike[i] <= edges[count - 1]; i++) {
                for (int j = i + 1; j < alike.length && alike[j] - alike[i] <= longest; j++) {
                    matches[alike[j] - alike[i]]++;
                }
            }
        }
        Arrays.fill(matches, 0, 3, 0);
        return matches;
    }

    private int kindOfEdge(int at) {
        return kinds.at(bytes, at) << Byte.SIZE | kinds.at(bytes, at - 1);
    }

    /** The length, or 0 if nothing repeats clearly. */
    public int strongest() {
        int longest = Math.min(LONGEST, (bytes.length - from) / 2);
        int count = edgesWithRoom(longest > 4096 ? MOST_EDGES / 3 : MOST_EDGES, longest);
        if (longest < 4 || count < 6) {
            return 0;
        }
        int[] matches = matchesUpTo(count, longest);
        int best = Arrays.stream(matches).max().orElse(0);
        if (best < 0.25 * count || best < 2 * Arrays.stream(matches).average().orElse(0)) {
            return 0;
        }
        return IntStream.concat(
                        IntStream.rangeClosed(3, longest)
                                .filter(length ->
                                        (sample.size() - from) % length == 0 && matches[length] >= 0.75 * best),
                        IntStream.rangeClosed(3, longest).filter(length -> matches[length] >= 0.85 * best))
                .findFirst()
                .orElse(0);
    }

    /** The part of the first edges that meet at a length, or 1 if there are too few to tell. */
    public double shareAt(int length) {
        int count = edgesWithRoom(FEW_EDGES, length);
        return count < 8 ? 1 : (double) matches(count, length) / count;
    }

    /**
     * A length, no multiple or divisor of this one, at which the bytes plainly repeat better.
     *
     * @param anyLength whether to try them all, rather than those near this one and those that would leave nothing over
     */
    public @Nullable Drift instead(int length, boolean anyLength) {
        double usual = shareAt(length);
        if (usual > 0.75) {
            return null;
        }
        Drift best = null;
        for (int other : candidates(length, anyLength)) {
            if (other % length == 0 || length % other == 0) {
                continue;
            }
            // A table repeats within its record too, so only what holds from one record to the next counts.
            int lag = (length / other + 1) * other;
            int count = edgesWithRoom(FEW_EDGES, lag);
            Drift drift = matches(count, lag) > 1.25 * usual * count + 2 ? confirm(length, other, lag) : null;
            if (drift != null
                    && (best == null
                            || drift.share
                                    > (isEven(drift.length) && !isEven(best.length) ? 0.9 : 1.15) * best.share)) {
                best = drift;
            }
        }
        return best;
    }

    private Set<Integer> candidates(int length, boolean anyLength) {
        Set<Integer> lengths = new TreeSet<>();
        int reach = anyLength ? Math.min(LONGEST, 2 * length + 64) : NEAR;
        for (int other = Math.max(3, length - reach); other <= length + reach; other++) {
            lengths.add(other);
        }
        long size = sample.size() - from;
        for (long divisor = 2; divisor <= LONGEST && divisor * divisor <= size; divisor++) {
            if (size % divisor == 0) {
                lengths.add((int) divisor);
                lengths.add((int) Math.min(LONGEST, size / divisor));
            }
        }
        return lengths;
    }

    private @Nullable Drift confirm(int length, int other, int firstLag) {
        int lags = firstLag + 2L * other < (bytes.length - from) / 2 ? 3 : 2;
        int count = edgesWithRoom(MOST_EDGES, firstLag + (lags - 1L) * other);
        int least = count;
        for (int i = 0; i < lags; i++) {
            least = Math.min(least, matches(count, firstLag + i * other));
        }
        int usual = matches(count, length);
        boolean plain = least >= 0.2 * count
                && least >= 1.4 * usual
                && least - usual
                        >= SIGNIFICANT * Math.sqrt((least + usual) * (1 - (least + usual) / (2.0 * count + 2)));
        return plain && least >= 12 ? new Drift(other, (double) least / count, (double) usual / count) : null;
    }

    /** The length of records that are this long and then only padding, which would read as blank records between the real ones; or 0. */
    public int paddedTo(int length) {
        int records = Math.min(200, (bytes.length - from) / length);
        int times = 1;
        while (times < records && isBlank(times, length)) {
            times++;
        }
        // A relative file keeps its unused slots as low-values, and may use every tenth.
        boolean slots = times > MOST_TIMES_OF_LOW_VALUES && bytes[from + length] == 0;
        if (times == 1
                || slots
                || records < 4 * times
                || (sample.size() >= 0 && (sample.size() - from) % ((long) times * length) != 0)) {
            return 0;
        }
        for (int record = 0; record < records; record++) {
            if (isBlank(record, length) != (record % times != 0)) {
                return 0;
            }
        }
        return times * length;
    }

    private boolean isBlank(int record, int length) {
        int start = from + record * length;
        return kinds.trimmedEnd(bytes, start, start + length) == start;
    }

    /** A half or a third of this length, and no less than some, at which the bytes repeat as well. */
    public @Nullable Drift partOf(int length, int least) {
        double usual = shareAt(length);
        for (int parts = 4; parts >= 2; parts--) {
            int part = length / parts;
            if (length % parts == 0
                    && part >= Math.max(least, SHORTEST_PART)
                    && edgesWithRoom(FEW_EDGES, length) >= FEW_EDGES / 2
                    && shareAt(part) >= Math.max(0.5, 0.9 * usual)) {
                return new Drift(part, shareAt(part), usual);
            }
        }
        return null;
    }

    /** Twice or three times this length, if the bytes repeat much better there, and what lies between is more than padding. */
    public @Nullable Drift multipleOf(int length) {
        for (int times = 2; times <= 3 && shareAt(length) < 0.5; times++) {
            boolean even = sample.size() < 0 || isEven(times * length);
            Drift drift = even && from + 2 * length <= bytes.length && !isBlank(0, length) && !isBlank(1, length)
                    ? confirm(length, times * length, times * length)
                    : null;
            if (drift != null && drift.share >= 1.8 * drift.usual) {
                return drift;
            }
        }
        return null;
    }

    private boolean isEven(int length) {
        return sample.size() >= 0 && (sample.size() - from) % length == 0;
    }
}
