package dev.cobtab.option;

import dev.cobtab.codec.CodePage;
import dev.cobtab.codec.Transcription;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Storage;
import dev.cobtab.copybook.Unload;
import dev.cobtab.copybook.cobol.CopybookOptions;
import dev.cobtab.copybook.ims.SegmentColumns;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.io.Claims;
import dev.cobtab.io.DataFile;
import dev.cobtab.mapping.rules.Absence;
import dev.cobtab.mapping.rules.Rules;
import dev.cobtab.mapping.rules.Shape;
import dev.cobtab.record.LengthHeader;
import dev.cobtab.record.RecordFormat;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The options that say how a copybook and its data are read. */
public final class ReadOptions {
    private static final int MOST_BYTES = Limit.RECORD_BYTES.most();

    public static final Option<String> COPYBOOK = Option.text(
                    "copybook", "BOOK", "A copybook, or a COBOL program. Several act as one with several 01s.")
            .many()
            .alias("-c");
    public static final Option<String> DATA = Option.text(
                    "data",
                    "DATA",
                    "Data files, in order. - is standard input, and a name that ends in .gz is unpacked.")
            .many();

    public static final Option<String> SEGMENT = Option.text(
                    "segment", Option.NAMED_PATH, "With a DBD as the copybook, the copybook of one IMS segment.")
            .many();
    static final Option<SegmentColumns> SEGMENT_COLUMNS = Option.of(
            "segment-columns",
            "NAME,DATA",
            "The columns at which a plain IMS unload has each segment's name and data. Default: 1,9.",
            SegmentColumns::parse);
    public static final Option<String> INCLUDE = Option.text(
                    "include", "DIR", "A folder in which to look for COPY members.")
            .many()
            .alias("-I");
    static final Option<String> REPLACE = Option.text(
                    "replace", "FROM=TO", "Replace text in the copybook, as REPLACING would.")
            .many();
    public static final Option<String> RECORD =
            Option.text("record", "NAME", "Read every record as this 01, as the 01s of this FD, or under this DBD.");
    public static final Option<Charset> COPYBOOK_ENCODING =
            Option.of("copybook-encoding", "NAME", "The copybook's own charset. Default: utf-8.", CodePage::charset);
    public static final Option<CopybookOptions.SourceFormat> SOURCE_FORMAT = Option.choice(
            "source-format",
            CopybookOptions.SourceFormat.values(),
            "auto|fixed|free",
            "The copybook's margins. Default: auto.");
    public static final Option<Dialect.Compiler> DIALECT = Option.choice(
            "dialect",
            Dialect.Compiler.values(),
            "ibm|ibm-i|microfocus|gnucobol|fujitsu",
            "The compiler, which presets the next five options. Default: ibm.");
    static final Option<Dialect.BinarySizes> BINARY_SIZES = Option.choice(
            "binary-sizes", Dialect.BinarySizes.values(), "2-4-8|1-2-4-8|1-8", "The bytes that binary items take.");
    static final Option<Dialect.Order> NATIVE_ORDER = Option.choice(
            "native-order",
            Dialect.Order.values(),
            "big|little",
            "The byte order of COMP-5, and of PIC N under microfocus.");
    static final Option<Dialect.Sync> SYNC =
            Option.choice("sync", Dialect.Sync.values(), "4|8|none", "The widest boundary for SYNC binary items.");
    static final Option<Dialect.Odo> ODO = Option.choice(
            "odo",
            Dialect.Odo.values(),
            "slide|fixed",
            "Whether fields after a DEPENDING ON table move with its count.");
    static final Option<Dialect.FloatFormat> FLOAT = Option.choice(
            "float", Dialect.FloatFormat.values(), "hex|ieee|ieee-little", "How COMP-1 and COMP-2 are stored.");
    static final Option<Dialect.BinarySpaces> BINARY_SPACES = Option.choice(
            "binary-spaces",
            Dialect.BinarySpaces.values(),
            "auto|null|number",
            "What a COMP field of spaces is. Default: auto, by its size and picture.");
    static final Option<CopybookOptions.NSymbol> NSYMBOL = Option.choice(
            "nsymbol",
            CopybookOptions.NSymbol.values(),
            "national|dbcs",
            "What PIC N means with no USAGE. Default: national (UTF-16).");
    public static final Option<Boolean> DECIMAL_COMMA =
            Option.flag("decimal-comma", "The decimal mark is a comma, as under DECIMAL-POINT IS COMMA.");

    static final Option<Storage.Padding> VARCHAR = Option.choice(
            "varchar",
            new Storage.Padding[] {Storage.Padding.SPACES, Storage.Padding.NONE},
            "padded|unpadded",
            "Whether a level-49 text takes all its room, or the fields after it move up. Default: padded.");

    static final Option<Unload> UNLOAD = Option.choice(
            "unload",
            Unload.values(),
            "dsntiaul|unload|nopad|plain",
            "With Db2 DDL or a DCLGEN and no LOAD statement, what wrote the rows.");

    public static final Option<CodePage> ENCODING = Option.of(
                    "encoding", "NAME", "The data's code page, by name or CCSID. Default: cp037.", CodePage::named)
            .printedBy(CodePage::name);
    public static final Option<RecordFormat> RECFM = Option.choice(
            "recfm",
            RecordFormat.values(),
            "auto|F FB FBA FBM FBS|V|VB VBA|VBS VS|text|implied|microfocus|microfocus-indexed|fujitsu|relative|relative-unix|V+RDW|VB+RDW|ims-hd|ims-hd-blocked",
            "The record format. Default: auto.");
    public static final Option<Long> LRECL =
            Option.number("lrecl", 1, MOST_BYTES, "The length of a fixed record. Default: the longest layout.");
    static final Option<LengthHeader> RECORD_HEADER = Option.of(
                    "record-header",
                    "SPEC",
                    "A length prefix, one letter a byte: L big-endian length, l little-endian, D decimal digit,"
                            + " 0 zero, x ignored. Under --recfm VB, blocks have it too.",
                    spec -> new LengthHeader(spec, 0))
            .printedBy(LengthHeader::spec);
    static final Option<Long> LENGTH_ADJUST = Option.number(
            "length-adjust",
            -MOST_BYTES,
            MOST_BYTES,
            "What to add to a prefix's length, or a length field's, to get that of the data.");
    static final Option<Long> SKIP_START =
            Option.number("skip-start", 0, MOST_BYTES, "Bytes before the first record of each file.");
    static final Option<Long> SKIP_END =
            Option.number("skip-end", 0, MOST_BYTES, "Bytes after the last record of each file.");
    public static final Option<Long> RECORD_OFFSET =
            Option.number("record-offset", 0, MOST_BYTES / 2, "Bytes ahead of the layout in each record.");

    static final Option<String> LENGTH_FIELD =
            Option.text("length-field", "NAME", "The field that gives each record's whole length.");
    static final Option<Absence.ShortRecords> SHORT_RECORDS = Option.choice(
            "short-records",
            Absence.ShortRecords.values(),
            "reject|pad",
            "With pad, cut text is kept, absent fields are null and absent tables empty. Default: reject.");
    static final Option<CodePage> OVERPUNCH = Option.of(
                    "overpunch",
                    "CODEPAGE",
                    "The EBCDIC page from which signed digits were translated.",
                    CodePage::named)
            .printedBy(CodePage::name);
    static final Option<Transcription.Bidi> BIDI = Option.choice(
            "bidi",
            Transcription.Bidi.values(),
            "logical|visual",
            "The order in which Hebrew and Arabic are stored. Default: logical.");

    public static final Option<String> NULL_IF = Option.text(
                    "null-if", "'FIELD: CONDITION'", "The field is null, and is not decoded, where this holds.")
            .many();
    public static final Option<String> WHEN = Option.text(
                    "when",
                    "'ITEM: CONDITION'",
                    "Pick an item of a REDEFINES set, or an 01. The first rule that holds wins; `otherwise` always holds.")
            .many();
    static final Option<Rules.Redefines> REDEFINES = Option.choice(
            "redefines",
            Rules.Redefines.values(),
            "stop|inline|first|all",
            "What to do with ambiguous sets that have no rule. Default: stop.");
    public static final Option<String> FIELD = Option.text(
                    "field",
                    "NAME=TYPE",
                    "Read a field as text, number, hex, skip, date(FORMAT), timestamp(FORMAT) or encoding(NAME). NAME may hold *.")
            .many();
    static final Option<String> SKIP = Option.text("skip", "CONDITION", "Pass over the records for which this holds.")
            .many();
    static final Option<String> CHILD_OF = Option.text(
                    "child-of", "CHILD=PARENT", "Give each CHILD record the key of the last PARENT record before it.")
            .many();
    public static final Option<String> PRIMARY_KEY = Option.text(
                    "primary-key",
                    "[TABLE=]FIELD,...",
                    "The business key that replaces GK_: fields, a group, KEYS(LENGTH OFFSET) as in IDCAMS, or none.")
            .many();
    public static final Option<Boolean> KEEP_GENERATED_KEYS =
            Option.flag("keep-generated-keys", "With --primary-key, keep GK_ too, as a plain column.");
    public static final Option<String> NAME = Option.text(
                    "name", "OLD=NEW", "Rename a table, or a column as TABLE.COLUMN=NEW.")
            .many();
    static final Option<Boolean> SKIP_EMPTY =
            Option.flag("skip-empty", "Leave out occurrences that hold only spaces, low-values or zeros.");
    public static final Option<Shape> SHAPE = Option.choice(
            "shape", Shape.values(), "tables|rows|wide|nested", "How repeating parts are laid out. Default: tables.");
    public static final Option<String> PARAM = Option.text(
                    "param", "NAME=VALUE", "A value that expressions can use by name.")
            .many();

    static final List<Option<?>> OF_COPYBOOK = List.of(
            SEGMENT,
            SEGMENT_COLUMNS,
            INCLUDE,
            REPLACE,
            RECORD,
            COPYBOOK_ENCODING,
            SOURCE_FORMAT,
            DIALECT,
            BINARY_SIZES,
            NATIVE_ORDER,
            SYNC,
            ODO,
            FLOAT,
            BINARY_SPACES,
            NSYMBOL,
            DECIMAL_COMMA,
            VARCHAR,
            UNLOAD);
    static final List<Option<?>> OF_FILE = List.of(
            ENCODING,
            RECFM,
            LRECL,
            RECORD_HEADER,
            LENGTH_ADJUST,
            SKIP_START,
            SKIP_END,
            RECORD_OFFSET,
            LENGTH_FIELD,
            SHORT_RECORDS,
            OVERPUNCH,
            BIDI);
    static final List<Option<?>> OF_MODEL = List.of(
            PRIMARY_KEY,
            KEEP_GENERATED_KEYS,
            NAME,
            WHEN,
            REDEFINES,
            FIELD,
            NULL_IF,
            SKIP,
            CHILD_OF,
            SKIP_EMPTY,
            SHAPE,
            PARAM);

    /** All that says how records become tables. */
    public static final List<Option<?>> ALL = OptionGroup.join(OF_COPYBOOK, OF_FILE, OF_MODEL);

    public static final OptionGroup COPYBOOK_GROUP = new OptionGroup("Copybook", OF_COPYBOOK);
    public static final OptionGroup FILE_GROUP = new OptionGroup("Data file", OF_FILE);
    public static final OptionGroup MODEL_GROUP = new OptionGroup("Tables", OF_MODEL);

    private ReadOptions() {}

    /** The help for an option that is not known. The nearest to "key" is --keys, which is seldom what was meant. */
    public static String suggest(String wrong, Collection<String> valid) {
        String dashes = wrong.startsWith("-") ? "--" : "";
        boolean meansKey =
                wrong.matches("(?i)-*(pk|primary.*|((business|record|natural|unique|vsam).?)?key(.?(field|col).*)?)");
        return Words.suggest(
                meansKey && valid.contains(dashes + PRIMARY_KEY.name()) ? dashes + PRIMARY_KEY.name() : wrong, valid);
    }

    /** Claims the data files and copybooks before their readers do, for a run that writes something first. */
    public static void claimInputs(Settings settings) {
        Stream.of(DATA, COPYBOOK)
                .flatMap(input -> settings.texts(input).stream())
                .filter(input -> !input.equals("-"))
                .map(Path::of)
                .filter(Files::isRegularFile)
                .forEach(Claims::read);
    }

    /** The files that the arguments name. */
    public static List<DataFile> dataFiles(Settings settings) {
        List<String> names = settings.texts(DATA);
        if (Collections.frequency(names, "-") > 1) {
            throw settings.refuse(DATA, "standard input can be read only once");
        }
        return names.stream().map(DataFile::of).toList();
    }
}
