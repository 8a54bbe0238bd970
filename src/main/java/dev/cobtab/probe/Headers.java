package dev.cobtab.probe;

import dev.cobtab.record.Framing;
import dev.cobtab.record.LengthHeader;
import dev.cobtab.record.RecordFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a length prefix other than an RDW, where one chains through the whole sample. */
public final class Headers {
    private static final List<String> SPECS = List.of(
            "LL00", "ll00", "00LL", "00ll", "LL", "ll", "xLL", "xll", "xxLL", "xxll", "xxxLL", "xxxll", "LLLL", "llll");

    private static final int LONGEST_FILE_HEADER = 4096;
    private static final int SURE_CHAIN = 8;

    private Headers() {}

    /** @param longest the most that a record can be expected to hold */
    public static Optional<Framing> find(Sample sample, Framing given, int longest) {
        Stream<Framing> prefixed = SPECS.stream()
                .flatMap(spec -> Stream.of(0, -spec.length())
                        .map(adjust -> new Framing(
                                RecordFormat.V,
                                given.length(),
                                new LengthHeader(spec, adjust),
                                given.skipStart(),
                                given.skipEnd(),
                                given.ebcdic())));
        return Stream.concat(Stream.of(given.as(RecordFormat.FUJITSU)), prefixed)
                .filter(framing -> {
                    Sample.Records records = sample.frame(framing, null, 2000);
                    return records.broken() == null
                            && records.count() >= (framing.header().spec().length() > 3 ? 2 : 8)
                            && records.lengths().allMatch(length -> length <= longest)
                            && records.lengths().filter(length -> length == 0).count() <= 1;
                })
                .findFirst();
    }

    /** Where RDWs start to chain, in a file that has a header before them; or 0. */
    public static int firstDescriptor(Sample sample, int longest) {
        byte[] bytes = sample.bytes();
        for (int start = 1; start < Math.min(bytes.length, LONGEST_FILE_HEADER); start++) {
            int at = start;
            int chained = 0;
            while (chained < SURE_CHAIN && at + 4 <= bytes.length && bytes[at + 2] == 0 && bytes[at + 3] == 0) {
                int length = (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
                if (length <= 4 || length > longest + 4) {
                    break;
                }
                at += length;
                chained++;
            }
            if (chained == SURE_CHAIN) {
                return start;
            }
        }
        return 0;
    }
}
