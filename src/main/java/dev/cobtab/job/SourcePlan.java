package dev.cobtab.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.cobol.CopybookOptions;
import dev.cobtab.copybook.cobol.Copybooks;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.Environment;
import dev.cobtab.mapping.plan.Rules;
import dev.cobtab.mapping.plan.Shape;
import dev.cobtab.mapping.plan.TableModel;
import dev.cobtab.probe.CharsetFamily;
import dev.cobtab.probe.FormatProbe;
import dev.cobtab.probe.Sample;
import dev.cobtab.record.Framing;
import dev.cobtab.record.LengthHeader;
import dev.cobtab.record.RecordFormat;
import dev.cobtab.table.Schema;
import java.nio.file.Path;
import java.util.List;

/** A copybook, parsed and planned under the reading options. Every command that reads or writes records starts here. */
public final class SourcePlan {
    private final Settings settings;
    private final TableModel model;

    private SourcePlan(Settings settings, Layout layout, Environment environment) {
        this.settings = settings;
        Rules rules = new Rules(
                page(settings),
                settings.expressions(ReadOptions.WHEN),
                settings.get(ReadOptions.REDEFINES, Rules.Redefines.STOP),
                settings.expressions(ReadOptions.FIELD),
                settings.expressions(ReadOptions.SKIP),
                settings.expressions(ReadOptions.CHILD_OF),
                settings.is(ReadOptions.SKIP_EMPTY) ? Rules.Empties.SKIP : Rules.Empties.KEEP,
                settings.get(ReadOptions.RECORD_OFFSET, 0L).intValue(),
                environment);
        model = new TableModel(
                layout, copybookOptions(settings).dialect(), rules, settings.get(ReadOptions.SHAPE, Shape.TABLES));
    }

    public static SourcePlan of(Settings settings) {
        return of(settings, Environment.of(settings.parameters()));
    }

    static SourcePlan of(Settings settings, Environment environment) {
        settings.require(ReadOptions.COPYBOOK);
        List<Path> books =
                settings.texts(ReadOptions.COPYBOOK).stream().map(Path::of).toList();
        return new SourcePlan(settings, Copybooks.read(books, copybookOptions(settings)), environment);
    }

    /** Reads the expanded copybook that a {@link Layout} gave. */
    public static SourcePlan ofExpanded(Settings settings, String copybook) {
        Settings plain = settings.copy().remove(ReadOptions.REPLACE).add(ReadOptions.SOURCE_FORMAT, "free");
        return new SourcePlan(
                settings,
                Copybooks.parse("copybook", copybook, copybookOptions(plain)),
                Environment.of(settings.parameters()));
    }

    static CodePage page(Settings settings) {
        CodePage page = settings.get(ReadOptions.ENCODING);
        return page != null ? page : CodePage.named("cp037");
    }

    static CopybookOptions copybookOptions(Settings settings) {
        Dialect preset = settings.get(ReadOptions.DIALECT, Dialect.Compiler.IBM).preset();
        Dialect dialect = new Dialect(
                settings.get(ReadOptions.BINARY_SIZES, preset.binarySizes()),
                settings.get(ReadOptions.NATIVE_ORDER, preset.nativeOrder()),
                settings.get(ReadOptions.SYNC, preset.sync()),
                settings.get(ReadOptions.ODO, preset.odo()),
                settings.get(ReadOptions.FLOAT, preset.floats()),
                preset.compiler());
        return new CopybookOptions(
                dialect,
                settings.get(ReadOptions.COPYBOOK_ENCODING, UTF_8),
                settings.get(ReadOptions.SOURCE_FORMAT, CopybookOptions.SourceFormat.AUTO),
                settings.texts(ReadOptions.INCLUDE).stream().map(Path::of).toList(),
                settings.texts(ReadOptions.REPLACE),
                settings.get(ReadOptions.RECORD),
                settings.is(ReadOptions.DECIMAL_COMMA)
                        ? CopybookOptions.DecimalMark.COMMA
                        : CopybookOptions.DecimalMark.POINT,
                settings.get(ReadOptions.NSYMBOL, CopybookOptions.NSymbol.NATIONAL));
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
        int index = names.indexOf(Schema.fold(name));
        if (index < 0) {
            throw Diagnostic.of("there is no table " + name)
                    .help(Words.suggest(name, names))
                    .usageFault();
        }
        return model.firstOfShape() + index;
    }

    public long firstKey() {
        return RunOptions.firstKey(settings);
    }

    public Settings settings() {
        return settings;
    }

    /** The framing as far as the options settle it. Its format may still be AUTO. */
    public Framing givenFraming() {
        return givenFraming(settings, model.longestRecord(), model.rules().page());
    }

    static Framing givenFraming(Settings settings, int longestRecord, CodePage page) {
        LengthHeader header = settings.get(ReadOptions.RECORD_HEADER);
        Long adjust = settings.get(ReadOptions.LENGTH_ADJUST);
        RecordFormat format = settings.get(ReadOptions.RECFM, RecordFormat.AUTO);
        if (header != null && format != RecordFormat.AUTO && format != RecordFormat.V) {
            throw settings.refuse(ReadOptions.RECORD_HEADER, "it does not go with --recfm " + format);
        }
        if (header == null && adjust != null) {
            throw settings.refuse(ReadOptions.LENGTH_ADJUST, "it needs --record-header; an RDW is LL00 with -4");
        }
        boolean fixed = format == RecordFormat.F || (format == RecordFormat.AUTO && header == null);
        return new Framing(
                header != null ? RecordFormat.V : format,
                fixed ? settings.get(ReadOptions.LRECL, (long) longestRecord).intValue() : longestRecord,
                header == null
                        ? LengthHeader.RDW
                        : new LengthHeader(header.spec(), adjust == null ? 0 : adjust.intValue()),
                settings.get(ReadOptions.SKIP_START, 0L),
                settings.get(ReadOptions.SKIP_END, 0L).intValue(),
                page.isEbcdic());
    }

    /** The framing of a file, once its sample has shown that it can be read under these options. */
    public Framing framing(Sample sample) {
        Framing framing = probed(givenFraming(), sample);
        CharsetFamily.require(sample, framing, model);
        if (sample.bytes().length > 0) {
            model.requireSuits(framing.format());
        }
        return framing;
    }

    Framing probed(Framing given, Sample sample) {
        if (given.format() != RecordFormat.AUTO) {
            return given;
        }
        return withLength(FormatProbe.choose(sample, given, model));
    }

    /** The framing of a file whose format has been chosen already. */
    public Framing framing(RecordFormat format) {
        return withLength(givenFraming().as(format));
    }

    /** Only fixed records take their length from --lrecl. */
    private Framing withLength(Framing framing) {
        return framing.format() == RecordFormat.F ? framing : framing.withLength(model.longestRecord());
    }

    /** Stops if a REDEFINES set needs a rule. */
    public void requireSettled() {
        if (!model.ambiguousSets().isEmpty()) {
            throw ambiguity(List.of()).inputFault();
        }
    }

    /** @param suggested the --when values that the data suggests, if any */
    Diagnostic ambiguity(List<String> suggested) {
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
        return fault.help(
                        suggested.isEmpty()
                                ? "give a rule for each item that occurs:" + form
                                : "the data suggests:\n  " + String.join("\n  ", suggested))
                .help(
                        "or read the sets without rules:\n  --redefines inline   every item as columns, null where its bytes do not fit"
                                + "\n  --redefines first    only the first item\n  --redefines all      every item as a table of its own");
    }
}
