package dev.cobtab.job;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.normalize.TableModel;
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
import dev.cobtab.record.DataFile;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out from its first megabyte what a file is, whether a copybook fits it, and how to convert it. */
public final class Inspect {
    public static final Option<String> DATA =
            Option.text("data", "DATA", "The data file. - is standard input, and a name that ends in .gz is unpacked.");
    public static final Option<String> JOB = Option.text("job", "FILE", "Save the conversion as a job file.");

    private static final int MOST_SETS = 40;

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
            return ranked(Path.of(books.get(0)));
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
    private Settings withFamily(Settings options, @Nullable Reading reading) {
        CharsetFamily family = CharsetFamily.of(sample, Reading.givenFraming(options, 1, Reading.page(options)), null);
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
                ? plain && Reading.page(options).isEbcdic() == ascii
                : ascii;
        return contradicts ? options.copy().add(ReadOptions.ENCODING, ascii ? "ascii" : "cp037") : options.copy();
    }

    /** The options that frame a file with no copybook. Fixed records get a length only if one was found. */
    Settings unaidedOptions() {
        Settings options = withFamily(given, null);
        Framing framing = Reading.givenFraming(options, 256, Reading.page(options));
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
        Framing framing = Reading.givenFraming(options, 1, Reading.page(options));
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
                sample.frame(framing, model, Trial.THOROUGH).lengths().summaryStatistics();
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
        if (!Reading.page(options).isEbcdic()) {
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

    private Trial search(Settings options) {
        return new OptionSearch(
                        options.copy()
                                .remove(ReadOptions.ENCODING)
                                .overlay(
                                        options.has(ReadOptions.ENCODING) ? withFamily(options, null) : new Settings()),
                        sample,
                        this::period)
                .best(withFamily(options, Reading.of(options)));
    }

    private Inspection withCopybook(Settings options) {
        Trial found = search(options);
        Trial trial = withRules(Trial.of(found.options(), found.reading(), sample, Trial.THOROUGH));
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
            trial = Trial.of(mended, sample, Trial.THOROUGH);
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
                : sample.frame(fit.framing(), fit.model(), Trial.THOROUGH)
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
    private void doubtDefaults(Trial trial) {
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
                                    + layout.dialect()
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

    /** Settles the outermost sets first, since the rows of an inner one count only where the outer one is live. */
    private Trial withRules(Trial start) {
        Trial trial = start;
        Set<String> tried = new HashSet<>();
        while (tried.size() < MOST_SETS && trial.fit().records() > 0) {
            List<Item> set = trial.reading().model().ambiguousSets().stream()
                    .filter(items -> tried.add(
                            items.get(1).qualifiedName() + items.get(1).offset()))
                    .findFirst()
                    .orElse(null);
            if (set == null) {
                break;
            }
            RuleFinder finder = new RuleFinder(trial.fit(), set);
            Settings options = trial.options().copy();
            finder.rules().forEach(rule -> options.add(ReadOptions.WHEN, rule.text()));
            try {
                trial = finder.rules().isEmpty() ? trial : Trial.of(options, sample, Trial.THOROUGH);
                rules.addAll(finder.rules());
                findings.addAll(finder.findings());
            } catch (CobtabException unusable) {
                findings.add(Finding.seen(
                        Topic.RULES,
                        "no rule was found for the set of " + set.get(1).name()));
            }
        }
        if (trial.reading().model().ambiguousSets().isEmpty()) {
            return trial;
        }
        findings.add(
                Finding.guess(
                        Topic.RULES,
                        "--redefines inline reads every item of the sets that have no rule; an item that is not live may hold a value that means nothing"));
        return Trial.of(trial.options().copy().add(ReadOptions.REDEFINES, "inline"), sample, Trial.THOROUGH);
    }

    private Inspection ranked(Path folder) {
        List<Trial> trials = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                try {
                    trials.add(search(
                            given.copy().remove(ReadOptions.COPYBOOK).add(ReadOptions.COPYBOOK, file.toString())));
                } catch (CobtabException notACopybook) {
                    // Such folders also hold data, programs without records and members that only COPY can use.
                }
            }
        } catch (IOException e) {
            throw CobtabException.reading(folder, e);
        }
        if (trials.isEmpty()) {
            throw Diagnostic.of(folder + " holds no copybook that can be read")
                    .help("run `cobtab layout` on one of them to see why")
                    .inputFault();
        }
        trials.sort(Comparator.comparingDouble(trial -> trial.cost()
                - 0.1 * trial.fit().support()
                + (trial.options().has(ReadOptions.LRECL) ? 0.2 : 0)
                + (trial.fit().isChecked() ? 0 : 0.1)));
        for (Trial trial : trials.subList(0, Math.min(10, trials.size()))) {
            findings.add(Finding.seen(
                    Topic.COPYBOOKS,
                    (trials.indexOf(trial) + 1) + ". "
                            + trial.options().texts(ReadOptions.COPYBOOK).get(0) + ": "
                            + Words.count(trial.fit().model().layout().length(), "byte") + "; "
                            + (trial.fit().records() - trial.fit().badRecords().size()) + " of "
                            + Words.count(trial.fit().records(), "record") + " fit"
                            + (trial.fit().isChecked() ? "" : ", with no digits to confirm it")));
        }
        return withCopybook(given.copy()
                .remove(ReadOptions.COPYBOOK)
                .add(
                        ReadOptions.COPYBOOK,
                        trials.get(0).options().texts(ReadOptions.COPYBOOK).get(0)));
    }
}
