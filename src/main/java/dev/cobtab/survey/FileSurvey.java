package dev.cobtab.survey;

import static java.util.Objects.requireNonNull;

import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.Name;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.handover.Chains;
import dev.cobtab.handover.DataSets;
import dev.cobtab.handover.Fact;
import dev.cobtab.handover.HandoverFolder;
import dev.cobtab.handover.Member;
import dev.cobtab.io.DataFile;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.probe.FileSamples;
import dev.cobtab.probe.Fit;
import dev.cobtab.record.HdUnload;
import dev.cobtab.record.IndexedHeader;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.spec.SourceSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows one data file to its layout, format and key. */
final class FileSurvey {
    /** What all files share. */
    record Sources(
            HandoverFolder folder, DataSets dataSets, DataSetNames names, LayoutLibrary library, Settings given) {}

    private final Sources sources;
    private final Member data;
    private final SurveyedFile result;
    private final FileSamples samples;
    private List<List<DataSets.Reached>> rings = List.of();
    private Leads leads = Leads.none();

    /** Whether the file has the very name of the data set that the leads start from. */
    private boolean isExact;

    private FileSurvey(Sources sources, SurveyedFile result) {
        this.sources = sources;
        this.result = result;
        data = result.data;
        samples = new FileSamples(DataFile.of(data.path().toString()), 0);
    }

    static SurveyedFile of(Member data, Sources sources) {
        SurveyedFile result = new SurveyedFile(data);
        try {
            new FileSurvey(sources, result).run();
        } catch (CobtabException fault) {
            result.doubt = fault.diagnostic().message();
        }
        return result;
    }

    private void run() {
        findLeads();
        result.dataSets =
                rings.stream().flatMap(List::stream).map(DataSets.Reached::name).collect(Collectors.toSet());
        Pairing pairing = pair();
        result.evidence.addAll(pairing.evidence());
        result.doubt = pairing.doubt();
        Trial trial = pairing.trial();
        if (trial == null) {
            return;
        }
        result.layout = trial.choice();
        SourceSpec reading = trial.reading();
        result.options = reading == null ? trial.choice().settings(sources.given) : SourceOptions.spellBriefly(reading);
        if (reading != null && trial.suits()) {
            result.evidence.addAll(trial.remarks());
            if (result.doubt.isEmpty()) {
                result.doubt = sources.library.otherVersions(
                        trial.choice(), requireNonNull(trial.fit()).model().layout());
            }
            settle(reading, requireNonNull(trial.fit()));
        }
    }

    private void findLeads() {
        List<String> exact = sources.names.exact(data);
        List<String> alike = sources.names.alike(data);
        for (List<String> names : List.of(exact, alike, sources.names.assigned(data))) {
            List<List<DataSets.Reached>> around = sources.dataSets.around(names);
            Leads found = Leads.of(around, sources.folder, sources.library);
            if (!names.isEmpty() && (rings.isEmpty() || !found.isEmpty())) {
                rings = around;
                leads = found;
                isExact = names.equals(exact);
            }
            if (!leads.isEmpty()) {
                break;
            }
        }
        if (!rings.isEmpty() && !isExact) {
            result.evidence.add("its name is like that of "
                    + Words.list(rings.get(0).stream()
                            .map(dataSet -> dataSet.name().replace(Chains.ASSIGNED, ""))
                            .toList()));
        }
    }

    /** The nearest first, and among those the catalog's. */
    private <T extends Fact> Stream<T> facts(Class<T> kind, Function<T, Fact.Authority> authority) {
        return rings.stream()
                .flatMap(ring ->
                        ring.stream().flatMap(dataSet -> dataSet.all(kind)).sorted(Comparator.comparing(authority)));
    }

    private List<Fact.Length> lengths() {
        return facts(Fact.Length.class, Fact.Length::authority)
                .filter(length -> length.length() > 0)
                .toList();
    }

    private Trial tryOut(LayoutChoice choice) {
        return Trial.of(choice, sources.given, samples, lengths());
    }

    private Pairing pair() {
        byte[] bytes = samples.start().bytes();
        RecordFormat unload = HdUnload.formatAt(bytes, 0);
        if (unload != null) {
            result.isNamed = true;
            return new SegmentSearch(sources.folder, sources.library, this::tryOut)
                    .run(HdUnload.namesAt(bytes, HdUnload.headerOffset(unload)));
        }
        if (bytes.length == 0) {
            return ofEmptyFile();
        }
        if (leads.isEmpty()) {
            Fact.Reshaped reshaped = facts(Fact.Reshaped.class, fact -> Fact.Authority.JOB)
                    .findFirst()
                    .orElse(null);
            return reshaped == null
                    ? withoutLeads()
                    : Pairing.doubted(
                            List.of(),
                            reshaped.source() + " writes it with " + reshaped.how() + ", and no program here reads it");
        }
        result.isNamed = true;
        Pairing pairing = Pairing.among(leads, sources.library, this::tryOut);
        return isExact ? pairing : pairing.ifConfirmed();
    }

    private Pairing ofEmptyFile() {
        String doubt = "it is empty; check that its transfer ended";
        if (leads.named().size() != 1) {
            return Pairing.doubted(List.of(), doubt);
        }
        Map.Entry<LayoutChoice, List<String>> lead =
                leads.named().entrySet().iterator().next();
        return new Pairing(new Trial(lead.getKey(), null, null, doubt, "", List.of()), lead.getValue(), doubt);
    }

    private Pairing withoutLeads() {
        Leads alike = Leads.none();
        sources.library
                .namedLike(data)
                .forEach(choice -> alike.add(
                        choice, List.of(), "no program names it, but " + choice.describe() + " has its name"));
        if (!alike.isEmpty()) {
            return Pairing.among(alike, sources.library, this::tryOut).ifConfirmed();
        }
        String unnamed =
                leads.sketches().isEmpty() ? "no program names this file" : "its programs name hardly more than a key";
        Pairing pairing = new ByteSearch(sources.library, sources.given)
                .run(samples, Trial.nearest(lengths(), 0), unnamed, this::tryOut);
        if (pairing.trial() != null || leads.sketches().isEmpty() || !isExact) {
            return pairing;
        }
        Trial sketch = tryOut(leads.sketches().get(0));
        return sketch.suits()
                ? new Pairing(
                        sketch,
                        List.of(),
                        pairing.doubt() + ". Check whether " + sketch.choice().describe() + " is its whole layout")
                : pairing;
    }

    private void settle(SourceSpec reading, Fit fit) {
        int longest = fit.lengths().max().orElse(0);
        Fact.Length length = Trial.nearest(lengths(), longest);
        result.evidence.add(fit.framing().describe()
                + (length == null
                        ? ""
                        : "; " + length.source() + " says "
                                + (length.mayVary() || length.length() != longest ? "up to " : "")
                                + Words.number(length.length())));
        KeySearch keys = new KeySearch(data, reading, result.evidence);
        String refusal = keys.plan().model().hasBusinessKeys()
                ? ""
                : keys.takeFirst(namedKeys(fit.model().layout()));
        if (refusal.isEmpty() && !keys.plan().model().hasBusinessKeys() && rings.isEmpty()) {
            keys.takeRising();
        }
        result.options = SourceOptions.spellBriefly(keys.plan().spec());
        RecordScan scan = keys.scan();
        count(scan);
        if (!Trial.isMostlyGood(scan.bad(), scan.records())) {
            refusal = Words.number(scan.bad()) + " of " + Words.count(scan.records(), "record") + " do not fit "
                    + result.layout();
        }
        result.doubt = result.doubt.isEmpty() ? refusal : result.doubt;
        result.tables = result.doubt.isEmpty() ? keys.plan().tables() : List.of();
    }

    private void count(RecordScan scan) {
        String all = (scan.isWhole() ? "" : "the first ") + Words.count(scan.records(), "record");
        result.evidence.add(
                scan.bad() == 0
                        ? all + " read, and none is bad"
                        : all + " read, of which " + Words.number(scan.bad()) + " would be rejected");
        facts(Fact.Count.class, count -> Fact.Authority.CATALOG).findFirst().ifPresent(count -> {
            if (scan.isWhole() && count.records() == scan.records()) {
                result.options.put(RunOptions.RECORDS, count.records());
            } else {
                result.evidence.add(count.source() + " counts " + Words.count(count.records(), "record")
                        + (scan.isWhole() ? ", which the file does not have" : ""));
            }
        });
    }

    private Stream<KeySearch.Named> namedKeys(Layout layout) {
        IndexedHeader header = samples.start().indexedHeader(0);
        Stream<KeySearch.Named> own = (header == null ? List.<IndexedHeader.Key>of() : header.keys())
                .stream()
                        .limit(1)
                        .filter(key -> key.parts().size() == 1 && !key.allowsDuplicates())
                        .map(key -> named(
                                "its header",
                                key.parts().get(0).length(),
                                key.parts().get(0).offset()));
        Stream<KeySearch.Named> ofClusters =
                facts(Fact.Key.class, Fact.Key::authority).map(key -> named(key.source(), key.length(), key.offset()));
        Stream<KeySearch.Named> ofPrograms = facts(Fact.Use.class, use -> Fact.Authority.JOB)
                .filter(use -> !use.file().key().isEmpty())
                .limit(1)
                .flatMap(use -> recordKey(use, layout));
        return Stream.concat(Stream.concat(own, ofClusters), ofPrograms);
    }

    private static KeySearch.Named named(String source, int length, int offset) {
        return new KeySearch.Named(source, "KEYS(" + length + " " + offset + ")");
    }

    /** A RECORD KEY is a field of the FD, which need not be the layout. */
    private Stream<KeySearch.Named> recordKey(Fact.Use use, Layout chosen) {
        Name key = Name.parse(use.file().key());
        Stream<Layout> layouts = chosen.findAll(key).isEmpty()
                ? sources.folder.read(
                        use.program(),
                        () -> sources.library
                                .plan(Leads.inProgram(use, use.file().fd(), sources.library))
                                .model()
                                .layout())
                : Stream.of(chosen);
        return layouts.flatMap(layout -> layout.findAll(key).stream().limit(1))
                .map(field -> named(use.program().name(), field.size(), field.offset()));
    }
}
