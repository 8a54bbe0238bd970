package dev.cobtab.probe;

import dev.cobtab.record.Framing;
import dev.cobtab.record.LengthHeader;
import dev.cobtab.record.RecordFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a length prefix other than an RDW, where one chains through the whole sample. */
public final class Headers {
    private static final List<String> SPECS = List.of("LL00", "ll00", "00LL", "00ll", "LL", "ll");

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
                            && records.count() >= (framing.header().spec().length() > 2 ? 2 : 8)
                            && records.lengths().allMatch(length -> length > 0 && length <= longest);
                })
                .findFirst();
    }
}
