package dev.cobtab.spec;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Declaration;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.mapping.rules.Absence;
import dev.cobtab.mapping.rules.Naming;
import dev.cobtab.mapping.rules.Rules;
import dev.cobtab.mapping.rules.Shape;
import dev.cobtab.probe.FormatProbe;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.table.Schema;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A spec with its layout parsed and its tables planned. Every command that reads or writes records starts here. */
public final class SourcePlan {
    private final SourceSpec spec;
    private final TableModel model;

    private SourcePlan(SourceSpec spec, TableModel model) {
        this.spec = spec;
        this.model = model;
    }

    private SourcePlan(SourceSpec spec, Layout layout) {
        this(spec, new TableModel(layout, spec.dialect(), spec.rules(), spec.shape()));
    }

    public static SourcePlan of(SourceSpec spec) {
        Layout layout = Layouts.of(spec);
        return new SourcePlan(withDeclaredPage(spec, layout), layout);
    }

    /** A plan that is only to be described. No bytes are read, so double-byte fields need no code page to be named. */
    public static SourcePlan withoutData(SourceSpec given) {
        Layout layout = Layouts.of(given);
        SourceSpec spec = withDeclaredPage(given, layout);
        boolean needsPage = !spec.states(Aspect.ENCODING)
                && layout.root().tree().stream().anyMatch(item -> isGraphic(item.storage()));
        return new SourcePlan(needsPage ? spec.withPage(CodePage.named("cp939")) : spec, layout);
    }

    private static boolean isGraphic(@Nullable Storage storage) {
        if (storage instanceof Storage.VaryingText varying) {
            return isGraphic(varying.text());
        }
        return storage instanceof Storage.Text text && text.repertoire() == Storage.Repertoire.GRAPHIC;
    }

    /** A code page that the layout declares counts as stated. */
    private static SourceSpec withDeclaredPage(SourceSpec spec, Layout layout) {
        List<Declaration.Page> pages = Declaration.of(layout, Declaration.Page.class);
        if (pages.isEmpty() || spec.states(Aspect.ENCODING)) {
            return spec;
        }
        Set<Aspect> stated = EnumSet.of(Aspect.ENCODING);
        stated.addAll(spec.stated());
        try {
            return spec.withPage(CodePage.named(pages.get(0).name())).withStated(stated);
        } catch (BadValue unknown) {
            throw Diagnostic.of(unknown.reason())
                    .at(pages.get(0).place())
                    .help("name the data's code page with --encoding")
                    .inputFault();
        }
    }

    public SourcePlan withFraming(FramingSpec framing) {
        return new SourcePlan(spec.withFraming(framing), model);
    }

    public SourcePlan withPage(CodePage page) {
        return page.name().equals(spec.page().name())
                ? this
                : withRules(spec.rules().withPage(page));
    }

    public SourcePlan withShape(Shape shape) {
        return new SourcePlan(spec.withShape(shape), model.layout());
    }

    public SourcePlan withRules(Rules rules) {
        return new SourcePlan(spec.withRules(rules), model.layout());
    }

    /** The same reading with this {@code --primary-key} in the place of its keys and names. */
    public SourcePlan keyedBy(String fields) {
        return withRules(spec.rules().withNaming(Naming.keyedBy(fields)));
    }

    /** The same reading with no keys or names, which are no evidence for or against it, and may not suit another. */
    public SourcePlan withoutNaming() {
        return spec.rules().naming().isEmpty() && !model.hasBusinessKeys()
                ? this
                : withRules(spec.rules().withNaming(Naming.KEYLESS));
    }

    public SourceSpec spec() {
        return spec;
    }

    /** The spec with nothing left to look up or judge, so that it gives the same reading anywhere and at any time. */
    public SourceSpec settledSpec(Framing found) {
        FramingSpec framing = spec.framing().like(found);
        return spec.withLayout(new LayoutSource.Expanded(model.layout().source()))
                .withFraming(found.format() == RecordFormat.F ? framing.withLrecl(found.length()) : framing);
    }

    public TableModel model() {
        return model;
    }

    /** The tables of the chosen shape. */
    public List<Schema> tables() {
        return model.schemas().subList(model.firstOfShape(), model.schemas().size());
    }

    /** The index in the model of one of {@link #tables}, named in either spelling. */
    public int tableIndex(String name) {
        List<String> names = tables().stream().map(Schema::name).toList();
        int index = names.stream().map(Schema::fold).toList().indexOf(Schema.fold(name));
        if (index < 0) {
            throw Diagnostic.of("there is no table " + name)
                    .help(Words.suggest(name, names))
                    .usageFault();
        }
        return model.firstOfShape() + index;
    }

    /** The framing as far as the spec settles it. Its format may still be AUTO. */
    public Framing givenFraming() {
        FramingSpec given = spec.framing();
        boolean measured = given.format() == RecordFormat.AUTO
                && given.lrecl() == 0
                && spec.rules().absence().lengthField() != null;
        return framing(measured ? RecordFormat.IMPLIED : given.format());
    }

    /** The framing of a file whose format has been chosen already. */
    public Framing framing(RecordFormat format) {
        FramingNeeds needs = new FramingNeeds(model);
        return spec.framing()
                .as(format)
                .resolve(model.longestRecord(), spec.page())
                .with(needs.traits())
                .withSegments(needs.segmentTypes());
    }

    /** The framing that a sample shows, where the spec leaves it open. */
    public Framing framing(Sample sample) {
        Framing given = givenFraming();
        return given.format() == RecordFormat.AUTO
                ? framing(FormatProbe.choose(sample, given, model).format())
                : given.asHeaderSays(sample.bytes());
    }

    /** A file that was only judged to be VB may have a spanned record further on. */
    public Framing forWholeFile(Framing found) {
        return found.format() == RecordFormat.VB && found.header().isRdw() && !spec.states(Aspect.RECFM)
                ? found.as(RecordFormat.VBS)
                : found;
    }

    /** The framing of a new file. Where the spec leaves it open, records whose length varies get descriptor words. */
    public Framing framingToWrite() {
        if (spec.framing().format() == RecordFormat.INDEXED) {
            return framing(hasFixedRecords() ? RecordFormat.F : RecordFormat.MICROFOCUS);
        }
        if (givenFraming().format() != RecordFormat.AUTO) {
            return forWholeFile(givenFraming());
        }
        if (!model.segments().isEmpty() && spec.framing().lrecl() == 0) {
            return framing(new FramingNeeds(model).suitsHdUnload() ? RecordFormat.HD : RecordFormat.V);
        }
        boolean varies = model.readsLength()
                || model.variesWithinType()
                || !Declaration.of(model.layout(), Declaration.Descriptors.class)
                        .isEmpty();
        return framing(varies && spec.framing().lrecl() == 0 ? RecordFormat.V : RecordFormat.F);
    }

    private boolean hasFixedRecords() {
        return !model.readsLength()
                && spec.rules().absence().shortRecords() != Absence.ShortRecords.PAD
                && !model.variesWithinType()
                && model.regions().stream()
                        .filter(Region::hasTail)
                        .allMatch(
                                region -> region.item().end() == model.layout().length());
    }

    /** Stops if a REDEFINES set needs a rule. */
    public void requireSettled() {
        if (!model.ambiguousSets().isEmpty()) {
            throw ambiguity(List.of()).inputFault();
        }
    }

    /** @param suggested the --when values that the data suggests, if any */
    public Diagnostic ambiguity(List<String> suggested) {
        List<List<Item>> sets = model.ambiguousSets();
        Diagnostic fault = Diagnostic.of(Words.count(sets.size(), "set") + " of items that share their bytes "
                        + (sets.size() == 1 ? "needs" : "need") + " a rule to say which item each record holds")
                .at(sets.get(0).get(1).place());
        StringBuilder form = new StringBuilder();
        for (List<Item> set : sets) {
            List<String> names =
                    set.stream().map(item -> model.layout().uniqueName(item)).toList();
            fault = fault.note(
                    String.join(", ", names) + " (" + set.get(0).place().fileAndLine() + ")");
            names.subList(set.get(0).storage() != null && set.get(1).storage() == null ? 1 : 0, names.size())
                    .forEach(name -> form.append("\n  --when \"").append(name).append(": FIELD = 'VALUE'\""));
        }
        List<String> records = model.unrelatedRecords().stream()
                .filter(record -> !record.isFiller())
                .map(record -> "\n  --record " + record.name())
                .toList();
        if (!records.isEmpty()) {
            fault = fault.help("if the file holds only one of the 01s, name it:" + String.join("", records));
        }
        return fault.help(
                        suggested.isEmpty()
                                ? "give a rule for each item that occurs:" + form
                                : "the data suggests:\n  " + String.join("\n  ", suggested))
                .help(
                        "or read the sets without rules:\n  --redefines inline   every item as columns, null where its bytes do not fit"
                                + "\n  --redefines first    only the first item\n  --redefines all      every item as a table of its own");
    }
}
