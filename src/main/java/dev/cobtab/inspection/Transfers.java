package dev.cobtab.inspection;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Storage;
import dev.cobtab.probe.Contest;
import dev.cobtab.probe.Damage;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Chunk;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.Aspect;
import dev.cobtab.spec.SourcePlan;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The explanation that a file was changed on its way: it is undone, to see whether the copybook then fits. */
final class Transfers {
    /** A negative binary number starts with x'FF', and with x'9F' once translated, which puts it far beyond its picture. */
    private static final int BITS_OF_ONE_NEGATIVE = 9;

    private Transfers() {}

    static @Nullable Objection objection(Candidate given, Sample sample) {
        Optional<Finding> fatal = given.fit().score() < 0 ? Damage.fatal(sample) : Optional.empty();
        if (fatal.isPresent()) {
            return Objection.ofDamage(
                    "the file does not hold records as it is", "", fatal.get().text());
        }
        Objection lines = given.fit().mayBeMiscut() ? ofCarriageReturns(given, sample) : null;
        return lines != null ? lines : ofTranslation(given, sample);
    }

    private static @Nullable Objection ofCarriageReturns(Candidate given, Sample sample) {
        Framing framing = given.fit().framing();
        if (framing.format() != RecordFormat.F && framing.format() != RecordFormat.TEXT) {
            return null;
        }
        if (framing.format() == RecordFormat.TEXT) {
            Chunk lines = given.fit().records() == 0
                    ? new Chunk()
                    : given.fit().chunks().get(0).chunk();
            boolean doubled = lines.count() > 1
                    && IntStream.range(0, lines.count())
                            .allMatch(line -> lines.sourceLength(line) > 0
                                    && lines.source(line)[lines.sourceLength(line) - 1] == '\r');
            return doubled
                    ? Objection.ofDamage(
                            "the lines end in two CRs",
                            "one of them would be read as data",
                            "change the line ends to LF or CR LF")
                    : null;
        }
        if (given.spec().states(Aspect.RECFM) || given.spec().states(Aspect.LRECL)) {
            return null;
        }
        byte[] table = identity();
        table['\r'] = (byte) (framing.ebcdic() ? 0x25 : '\n');
        Fit lines = new Fit(
                sample.translated(table),
                given.plan().framing(RecordFormat.TEXT),
                given.plan().model(),
                Candidate.THOROUGH);
        Fit untouched = new Fit(
                sample, given.plan().framing(RecordFormat.TEXT), given.plan().model(), Candidate.THOROUGH);
        if (untouched.records() > 1
                || 2 * lines.records() <= given.fit().records()
                || !new Contest(given.fit(), lines).isPlainlyWon()) {
            return null;
        }
        IntSummaryStatistics lengths = lines.lengths().summaryStatistics();
        boolean even = lengths.getMin() == lengths.getMax();
        return Objection.ofDamage(
                "the file is lines that end in CR alone",
                new Contest(given.fit(), lines).evidence(),
                even
                        ? "pass --lrecl " + (lengths.getMax() + 1) + ", or change the line ends to LF"
                        : "change the line ends to LF, as with tr '\\r' '\\n'");
    }

    /** Text survives a translation to ASCII. Packed and binary fields do not, though many stay valid. */
    private static @Nullable Objection ofTranslation(Candidate given, Sample sample) {
        Framing framing = given.fit().framing();
        if (framing.ebcdic()
                || given.plan().model().nonCharacterBytes().isEmpty()
                || framing.format().hasTrueLengths()
                || !(given.fit().isSuspect() || given.fit().doubts(Storage.Binary.class))) {
            return null;
        }
        CodePage ebcdic = CodePage.named("cp037");
        byte[] table = identity();
        for (int b = 1; b < 256; b++) {
            table[ebcdic.charOf((byte) b) & 0xFF] = (byte) b;
        }
        SourcePlan original = given.plan().withPage(ebcdic);
        Fit undone = new Fit(
                sample.translated(table), original.framing(framing.format()), original.model(), Candidate.THOROUGH);
        // A compiler that writes ASCII was named, or else the file is as likely as not to come from a mainframe.
        int needed = given.spec().states(Aspect.COMPILER) ? Fit.PLAIN_BITS : BITS_OF_ONE_NEGATIVE;
        return new Contest(given.fit(), undone).isWonBy(needed)
                ? Objection.ofDamage(
                        "the whole file was translated to ASCII, packed and binary fields too, as a text-mode transfer does",
                        new Contest(given.fit(), undone).evidence(),
                        Objection.TRANSFER_AGAIN)
                : null;
    }

    private static byte[] identity() {
        byte[] table = new byte[256];
        for (int b = 0; b < table.length; b++) {
            table[b] = (byte) b;
        }
        return table;
    }
}
