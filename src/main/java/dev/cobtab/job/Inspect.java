package dev.cobtab.job;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.DataFile;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.probe.CharsetFamily;
import dev.cobtab.probe.CodePages;
import dev.cobtab.probe.Damage;
import dev.cobtab.probe.FieldHints;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Finding.Topic;
import dev.cobtab.probe.Fit;
import dev.cobtab.probe.FormatProbe;
import dev.cobtab.probe.Headers;
import dev.cobtab.probe.Period;
import dev.cobtab.probe.RuleFinder;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out from its first megabyte what a file is, whether a copybook fits it, and how to convert it. */
public final class Inspect {
    public static final Option<String> DATA =
            Option.text("data", "DATA", "The data file. - is standard input, and a name that ends in .gz is unpacked.");
    public static final Option<String> JOB = Option.text("job", "FILE", "Save the conversion as a job file.");

    private final Settings given;
    private final Sample sample;
    private final List<Finding> findings = new ArrayList<>();
    private final List<RuleFinder.Rule> rules = new ArrayList<>();
    private int period = -1;

    Inspect(Settings given, Sample sample) {
        this.given = given;
        this.sample = sample;
    }

    public static Inspection run(Settings settings) {
        return new Inspect(settings, Sample.of(DataFile.of(settings.require(DATA)))).inspection();
    }

    Inspection inspection() {
        Optional<Finding> fatal = sample.bytes().length == 0
                ? Optional.of(Finding.seen(Topic.FORMAT, "the file is empty"))
                : Damage.fatal(sample);
        if (fatal.isPresent()) {
            findings.add(fatal.get());
            return result(null, null);
        }
        List<String> books = given.texts(ReadOptions.COPYBOOK);
        if (books.size() == 1 && Files.isDirectory(Path.of(books.get(0)))) {
            return withCopybook(new CopybookRanking(given, this::search, findings).best(Path.of(books.get(0))));
        }
        return books.isEmpty() ? unaided() : withCopybook(given);
    }

    private Inspection result(@Nullable Settings options, @Nullable Fit fit) {
        findings.sort(Comparator.comparing(Finding::topic));
        return new Inspection(sample.name(), sample.size(), findings, options, rules, fit);
    }

    private int period() {
        period = period < 0 ? Period.of(sample) : period;
        return period;
    }

    /** The options, with an ASCII charset if the sample's characters point to one. */
    private Settings withFamily(Settings options, @Nullable SourcePlan reading) {
        CharsetFamily family =
                CharsetFamily.of(sample, SourcePlan.givenFraming(options, 1, SourcePlan.page(options)), null);
        if (reading != null && !family.isPlainlyEbcdic() && !family.isPlainlyAscii()) {
            Framing framing = reading.givenFraming();
            family = CharsetFamily.of(
                    sample,
                    framing.format() == RecordFormat.AUTO ? framing.as(RecordFormat.F) : framing,
                    reading.model());
        }
        boolean ascii = family.ascii() > family.ebcdic();
        boolean plain = ascii ? family.isPlainlyAscii() : family.isPlainlyEbcdic();
        String counts =
                " (" + Words.number(family.ebcdic()) + " bytes look like EBCDIC's spaces, digits or letters, and "
                        + Words.number(family.ascii()) + " like ASCII's)";
        findings.removeIf(finding -> finding.topic() == Topic.CHARSET);
        findings.add(
                family.ascii() == family.ebcdic()
                        ? Finding.seen(Topic.CHARSET, "cannot tell EBCDIC from ASCII" + counts)
                        : new Finding(
                                Topic.CHARSET,
                                plain
                                                || Math.max(family.ascii(), family.ebcdic())
                                                        > 3 * Math.min(family.ascii(), family.ebcdic())
                                        ? Finding.Certainty.LIKELY
                                        : Finding.Certainty.GUESS,
                                (ascii ? "ASCII" : "EBCDIC") + counts,
                                ""));
        boolean contradicts = options.has(ReadOptions.ENCODING)
                ? plain && SourcePlan.page(options).isEbcdic() == ascii
                : ascii;
        return contradicts ? options.copy().add(ReadOptions.ENCODING, ascii ? "ascii" : "cp037") : options.copy();
    }

    /** The options that frame a file with no copybook. Fixed records get a length only if one was found. */
    Settings unaidedOptions() {
        Settings options = withFamily(given, null);
        Framing framing = SourcePlan.givenFraming(options, 256, SourcePlan.page(options));
        if (framing.format() == RecordFormat.AUTO) {
            Framing chosen = FormatProbe.choose(sample, framing, null);
            framing = chosen.format() == RecordFormat.F
                    ? Headers.find(sample, chosen, 32_760).orElse(chosen)
                    : chosen;
            options = OptionSearch.withFraming(options, framing);
        }
        return framing.format() == RecordFormat.F && !options.has(ReadOptions.LRECL) && period() > 0
                ? options.add(ReadOptions.LRECL, Integer.toString(period()))
                : options;
    }

    private Inspection unaided() {
        Settings options = unaidedOptions();
        Framing framing = SourcePlan.givenFraming(options, 1, SourcePlan.page(options));
        if (framing.format() == RecordFormat.F && !options.has(ReadOptions.LRECL)) {
            findings.add(
                    Finding.seen(
                            Topic.FORMAT,
                            "cannot tell: there are no descriptor words or line ends, and no length at which the bytes repeat"));
        } else if (framing.format() != RecordFormat.IMPLIED) {
            describe(
                    framing,
                    null,
                    framing.format() == RecordFormat.F ? Finding.Certainty.GUESS : Finding.Certainty.LIKELY);
            findings.addAll(Damage.of(sample, framing, null));
        }
        return result(withPage(options, null).add(ReadOptions.COPYBOOK, "BOOK"), null);
    }

    private void describe(Framing framing, @Nullable TableModel model, Finding.Certainty certainty) {
        IntSummaryStatistics lengths =
                sample.frame(framing, model, Candidate.THOROUGH).lengths().summaryStatistics();
        String detail = framing.format() == RecordFormat.F
                ? sample.size() < 0
                        ? ""
                        : "; "
                                + Words.count(
                                        (sample.size() - framing.skipStart() - framing.skipEnd()) / framing.length(),
                                        "record")
                : lengths.getCount() == 0
                        ? ""
                        : "; the first " + Words.count(lengths.getCount(), "record") + " have "
                                + Words.number(lengths.getMin()) + " to " + Words.count(lengths.getMax(), "byte");
        findings.add(0, new Finding(Topic.FORMAT, certainty, framing.describe() + detail, ""));
    }

    private Settings withPage(Settings options, @Nullable Fit fit) {
        if (!SourcePlan.page(options).isEbcdic()) {
            return options;
        }
        CodePages pages = new CodePages(sample, fit);
        findings.add(pages.finding());
        return given.has(ReadOptions.ENCODING)
                ? options
                : pages.better()
                        .map(page -> options.copy().add(ReadOptions.ENCODING, page))
                        .orElse(options);
    }

    private Candidate search(Settings options) {
        return new OptionSearch(
                        options.copy()
                                .remove(ReadOptions.ENCODING)
                                .overlay(
                                        options.has(ReadOptions.ENCODING) ? withFamily(options, null) : new Settings()),
                        sample,
                        this::period)
                .best(withFamily(options, SourcePlan.of(options)));
    }

    private Inspection withCopybook(Settings options) {
        Candidate found = search(options);
        Candidate trial = new RuleSearch(sample, rules, findings)
                .withRules(Candidate.of(found.options(), found.reading(), sample, Candidate.THOROUGH));
        if (!trial.fit().paddedNumbers().isEmpty()) {
            Settings mended = trial.options().copy();
            for (Item item : trial.fit().paddedNumbers()) {
                String name = trial.reading().model().layout().uniqueName(item);
                mended.add(ReadOptions.FIELD, name + "=number");
                findings.add(
                        Finding.seen(
                                Topic.FIELDS,
                                name
                                        + " has padding after its digits. =number reads past it; if it is a code, =text keeps its leading zeros"));
            }
            trial = Candidate.of(mended, sample, Candidate.THOROUGH);
        }
        Fit fit = trial.fit();
        boolean fits = fit.converts();
        describe(
                fit.framing(),
                fit.model(),
                fits && fit.isChecked() ? Finding.Certainty.LIKELY : Finding.Certainty.GUESS);
        findings.addAll(Damage.of(sample, fit.framing(), fit));
        findings.addAll(fit.findings());
        compareLengths(fit);
        doubtDefaults(trial);
        for (Option<?> option : List.of(
                ReadOptions.DIALECT,
                ReadOptions.FLOAT,
                ReadOptions.BINARY_SIZES,
                ReadOptions.SYNC,
                ReadOptions.NATIVE_ORDER,
                ReadOptions.ODO,
                ReadOptions.RECORD_OFFSET,
                ReadOptions.SKIP_START)) {
            if (trial.options().has(option) && !given.has(option)) {
                findings.add(Finding.likely(
                        Topic.FIT,
                        "it needs --" + option.name() + " "
                                + trial.options().texts(option).get(0)
                                + ", under which the values fit better than by default"));
            }
        }
        findings.addAll(fits ? FieldHints.of(fit) : List.of());
        Settings complete = withPage(trial.options(), fit);
        return result(fits ? complete : null, fit);
    }

    private void compareLengths(Fit fit) {
        boolean fixed = fit.framing().format() == RecordFormat.F;
        int described = fit.model().longestRecord();
        int found = fixed
                ? fit.framing().length()
                : sample.frame(fit.framing(), fit.model(), Candidate.THOROUGH)
                        .lengths()
                        .max()
                        .orElse(0);
        if (fixed
                && found == described
                && !fit.isChecked()
                && period() > 0
                && period() % found != 0
                && found % period() != 0) {
            found = period();
        }
        if (fixed ? found != described : found > described) {
            findings.add(Finding.guess(
                    Topic.FIT,
                    "the records have " + (fixed ? "" : "up to ") + Words.count(found, "byte")
                            + ", and the copybook describes " + Words.number(described)
                            + ". Check it, above all its last field"));
        }
    }

    /** Any bytes are a float or a binary number, so the data can seldom confirm how those are read. */
    private void doubtDefaults(Candidate trial) {
        Layout layout = trial.reading().model().layout();
        List<Item> items = layout.root().tree();
        if (given.has(ReadOptions.DIALECT)) {
            return;
        }
        if (!given.has(ReadOptions.FLOAT)
                && items.stream().anyMatch(item -> item.storage() instanceof Storage.Floating)) {
            findings.add(
                    Finding.guess(
                            Topic.FIT,
                            "COMP-1 and COMP-2 are "
                                    + trial.reading()
                                            .model()
                                            .dialect()
                                            .floats()
                                            .name()
                                            .toLowerCase(Locale.ROOT)
                                            .replace('_', '-')
                                    + ". Check a value that you know with `cobtab show`, and if it is wrong try another --float"));
        }
        if (!trial.reading().model().rules().page().isEbcdic()
                && !trial.options().has(ReadOptions.DIALECT)
                && items.stream()
                        .anyMatch(item -> item.storage() instanceof Storage.Binary
                                || item.storage() instanceof Storage.Floating)) {
            findings.add(
                    Finding.guess(
                            Topic.DAMAGE,
                            "the file was written in ASCII. If it came from a mainframe instead, a text-mode transfer has changed its binary fields: transfer it again in binary"));
        }
    }
}
