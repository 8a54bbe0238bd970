package dev.cobtab.inspection;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.option.Option;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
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
import dev.cobtab.spec.Aspect;
import dev.cobtab.spec.LayoutSource;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.spec.SourceSpec;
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
public final class Inspector {

    private final SourceSpec given;
    private final Sample sample;
    private final List<Finding> findings = new ArrayList<>();
    private final List<RuleFinder.Rule> rules = new ArrayList<>();
    private int period = -1;

    public Inspector(SourceSpec given, Sample sample) {
        this.given = given;
        this.sample = sample;
    }

    /** @param data the file, as a command line names it */
    public Inspection inspect(String data) {
        Optional<Finding> fatal = sample.bytes().length == 0
                ? Optional.of(Finding.seen(Topic.FORMAT, "the file is empty"))
                : Damage.fatal(sample);
        if (fatal.isPresent()) {
            findings.add(fatal.get());
            return result(data, null, null);
        }
        List<Path> books = given.layout().files();
        if (books.size() == 1 && Files.isDirectory(books.get(0))) {
            return withCopybook(data, new CopybookRanking(given, this::search, findings).best(books.get(0)));
        }
        return books.isEmpty() ? unaided(data) : withCopybook(data, given);
    }

    private Inspection result(String data, @Nullable SourceSpec options, @Nullable Fit fit) {
        findings.sort(Comparator.comparing(Finding::topic));
        return new Inspection(data, sample, findings, options, rules, fit);
    }

    private int period() {
        period = period < 0 ? Period.of(sample) : period;
        return period;
    }

    /** The options, with an ASCII charset if the sample's characters point to one. */
    private SourceSpec withFamily(SourceSpec options, @Nullable SourcePlan reading) {
        CharsetFamily family = CharsetFamily.of(sample, options.framing().resolve(1, options.page()), null);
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
        boolean clear =
                plain || Math.max(family.ascii(), family.ebcdic()) > 3 * Math.min(family.ascii(), family.ebcdic());
        if (family.ascii() == family.ebcdic()) {
            findings.add(Finding.seen(Topic.CHARSET, "cannot tell EBCDIC from ASCII" + counts));
        } else {
            findings.add(new Finding(
                    Topic.CHARSET,
                    clear ? Finding.Certainty.LIKELY : Finding.Certainty.GUESS,
                    (ascii ? "ASCII" : "EBCDIC") + counts,
                    ""));
        }
        boolean contradicts =
                options.states(Aspect.ENCODING) ? plain && options.page().isEbcdic() == ascii : ascii;
        String page = ascii ? "ascii" : "cp037";
        return contradicts ? options.withPage(CodePage.named(page)) : options;
    }

    /** The options that frame a file with no copybook. Fixed records get a length only if one was found. */
    public SourceSpec unaidedOptions() {
        SourceSpec options = withFamily(given, null);
        Framing framing = options.framing().resolve(256, options.page());
        if (framing.format() == RecordFormat.AUTO) {
            Framing chosen = FormatProbe.choose(sample, framing, null);
            framing = chosen.format() == RecordFormat.F
                    ? Headers.find(sample, chosen, 32_760).orElse(chosen)
                    : chosen;
            options = options.withFraming(options.framing().like(framing));
        }
        return framing.format() == RecordFormat.F && options.framing().lrecl() == 0 && period() > 0
                ? options.withFraming(options.framing().withLrecl(period()))
                : options;
    }

    private Inspection unaided(String data) {
        SourceSpec options = unaidedOptions();
        Framing framing = options.framing().resolve(1, options.page());
        if (framing.format() == RecordFormat.F && options.framing().lrecl() == 0) {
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
        return result(
                data, withPage(options, null).withLayout(new LayoutSource.InFiles(List.of(Path.of("BOOK")))), null);
    }

    private void describe(Framing framing, @Nullable TableModel model, Finding.Certainty certainty) {
        IntSummaryStatistics lengths =
                sample.frame(framing, model, Candidate.THOROUGH).lengths().summaryStatistics();
        String detail = "";
        if (framing.format() == RecordFormat.F && sample.size() >= 0) {
            detail = "; "
                    + Words.count(
                            (sample.size() - framing.skipStart() - framing.skipEnd()) / framing.length(), "record");
        } else if (framing.format() != RecordFormat.F && lengths.getCount() > 0) {
            detail = "; the first " + Words.count(lengths.getCount(), "record") + " have "
                    + Words.number(lengths.getMin()) + " to " + Words.count(lengths.getMax(), "byte");
        }
        findings.add(0, new Finding(Topic.FORMAT, certainty, framing.describe() + detail, ""));
    }

    private SourceSpec withPage(SourceSpec options, @Nullable Fit fit) {
        if (!options.page().isEbcdic()) {
            return options;
        }
        CodePages pages = new CodePages(sample, fit);
        findings.add(pages.finding());
        return given.states(Aspect.ENCODING)
                ? options
                : pages.better()
                        .map(page -> options.withPage(CodePage.named(page)))
                        .orElse(options);
    }

    private Candidate search(SourceSpec spec) {
        return new OptionSearch(spec, sample, this::period).best(withFamily(spec, SourcePlan.of(spec)));
    }

    private Inspection withCopybook(String data, SourceSpec options) {
        Candidate found = search(options);
        Candidate candidate = new RuleSearch(sample, rules, findings)
                .withRules(Candidate.of(found.plan(), sample, Candidate.THOROUGH));
        if (!candidate.fit().paddedNumbers().isEmpty()) {
            List<PlacedText> fields = new ArrayList<>(candidate.spec().rules().fields());
            for (Item item : candidate.fit().paddedNumbers()) {
                String name = candidate.plan().model().layout().uniqueName(item);
                fields.add(PlacedText.inOption("--field", name + "=number"));
                findings.add(
                        Finding.seen(
                                Topic.FIELDS,
                                name
                                        + " has padding after its digits. =number reads past it; if it is a code, =text keeps its leading zeros"));
            }
            candidate = Candidate.of(
                    candidate.plan().withRules(candidate.spec().rules().withFields(fields)),
                    sample,
                    Candidate.THOROUGH);
        }
        Fit fit = candidate.fit();
        boolean fits = fit.converts();
        describe(
                fit.framing(),
                fit.model(),
                fits && fit.isChecked() ? Finding.Certainty.LIKELY : Finding.Certainty.GUESS);
        findings.addAll(Damage.of(sample, fit.framing(), fit));
        findings.addAll(fit.findings());
        compareLengths(fit);
        doubtDefaults(candidate);
        Settings needed = SourceOptions.spellBriefly(candidate.spec());
        for (Aspect aspect : List.of(
                Aspect.COMPILER,
                Aspect.FLOAT,
                Aspect.BINARY_SIZES,
                Aspect.SYNC,
                Aspect.NATIVE_ORDER,
                Aspect.ODO,
                Aspect.RECORD_OFFSET,
                Aspect.SKIP_START)) {
            Option<?> option = SourceOptions.optionOf(aspect);
            if (needed.has(option) && !given.states(aspect)) {
                findings.add(Finding.likely(
                        Topic.MISFIT,
                        "it needs --" + option.name() + " "
                                + needed.texts(option).get(0)
                                + ", under which the values fit better than by default"));
            }
        }
        findings.addAll(fits ? FieldHints.of(fit) : List.of());
        SourceSpec complete = withPage(candidate.spec(), fit);
        return result(data, fits ? complete : null, fit);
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
                    Topic.MISFIT,
                    "the records have " + (fixed ? "" : "up to ") + Words.count(found, "byte")
                            + ", and the copybook describes " + Words.number(described)
                            + ". Check it, above all its last field"));
        }
    }

    /** Any bytes are a float or a binary number, so the data can seldom confirm how those are read. */
    private void doubtDefaults(Candidate candidate) {
        Layout layout = candidate.plan().model().layout();
        List<Item> items = layout.root().tree();
        if (given.states(Aspect.COMPILER)) {
            return;
        }
        if (!given.states(Aspect.FLOAT)
                && items.stream().anyMatch(item -> item.storage() instanceof Storage.Floating)) {
            findings.add(
                    Finding.guess(
                            Topic.MISFIT,
                            "COMP-1 and COMP-2 are "
                                    + candidate
                                            .plan()
                                            .model()
                                            .dialect()
                                            .floats()
                                            .name()
                                            .toLowerCase(Locale.ROOT)
                                            .replace('_', '-')
                                    + ". Check a value that you know with `cobtab show`, and if it is wrong try another --float"));
        }
        if (!candidate.plan().model().rules().page().isEbcdic()
                && candidate.spec().dialect().compiler() == Dialect.Compiler.IBM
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
