package dev.cobtab.migration;

import static java.util.Objects.requireNonNull;

import dev.cobtab.command.flow.JobValues;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.option.DatabaseOptions;
import dev.cobtab.option.Document;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.option.YamlFile;
import dev.cobtab.table.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A migration file, read and checked. An option of the command line wins over its output and its defaults, and a file's own
 * wins over that.
 *
 * @param output the options of the whole run
 */
public record MigrationFile(Path path, Settings output, List<MigratedFile> files) {
    private static final List<Option<?>> OF_LOAD = OptionGroup.join(
            List.of(
                    RunOptions.FORMAT,
                    RunOptions.COMPRESSION,
                    RunOptions.OVERWRITE,
                    RunOptions.ON_ERROR,
                    RunOptions.MAX_ERRORS,
                    RunOptions.KEEP_BYTES,
                    RunOptions.NO_FIT_CHECK,
                    DatabaseOptions.MERGE,
                    DatabaseOptions.DELETE_MISSING,
                    DatabaseOptions.NO_CREATE),
            RunOptions.OF_CSV);

    private static final List<Option<?>> OF_OUTPUT = OptionGroup.join(
            List.of(RunOptions.OUTPUT, RunOptions.REPORT, RunOptions.SQL_DIALECT, RunOptions.THREADS),
            OF_LOAD,
            DatabaseOptions.OF_LOGIN);

    private static final List<Option<?>> OF_DEFAULTS =
            OptionGroup.join(ReadOptions.ALL, OF_LOAD, List.of(RunOptions.CHECK, RunOptions.FIRST_KEY));

    private static final List<Option<?>> OF_FILE = OptionGroup.join(
            List.of(ReadOptions.COPYBOOK, ReadOptions.DATA, RunOptions.RECORDS, RunOptions.TABLE), OF_DEFAULTS);

    private static final List<String> SECTIONS = List.of("files", "defaults", "output");

    /** It names a folder too, beside those of the migration's own, which start with an underscore. */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\d]([\\p{L}\\d_@#$ -]{0,98}[\\p{L}\\d_@#$])?");

    public static MigrationFile read(Path path, Settings given) {
        Document yaml = YamlFile.read(path, YamlFile.Kind.MIGRATION);
        for (Document.Member section : yaml.entries()) {
            if (!SECTIONS.contains(section.key())) {
                throw JobValues.unknown(section, SECTIONS);
            }
        }
        List<Document.Member> entries = yaml.get("files").entries();
        Map<String, String> names = names(entries, yaml);
        JobValues values = JobValues.withoutParameters(path.resolveSibling(""));
        Settings ofFile = values.read(JobValues.asOutput(yaml.get("output")), OF_OUTPUT, Set.of());
        String target = given.get(RunOptions.OUTPUT, ofFile.get(RunOptions.OUTPUT, ""));
        if (target.isEmpty()) {
            throw Diagnostic.of("the migration has no output")
                    .at(yaml.place())
                    .help("add one, such as: output: {to: out}; or pass -o")
                    .inputFault();
        }
        if (given.has(RunOptions.OUTPUT)) {
            suit(ofFile, target);
        }
        Settings passed = given.only(OF_OUTPUT);
        Settings output = ofFile.copy().overlay(passed);
        Settings shared = ofFile.overlay(suit(values.read(yaml.get("defaults"), OF_DEFAULTS, Set.of()), target))
                .overlay(passed);
        List<MigratedFile> files = new ArrayList<>();
        for (Document.Member entry : entries) {
            Settings own = suit(values.read(entry.value(), OF_FILE, Set.of("references", "doubt", "mask")), target);
            Settings settings = shared.copy().overlay(own);
            // Only the entry itself, or the command line, may put a replacement in the place of a merge.
            if (settings.is(DatabaseOptions.MERGE)
                    && !own.has(RunOptions.OVERWRITE)
                    && !passed.has(RunOptions.OVERWRITE)) {
                settings.remove(RunOptions.OVERWRITE);
            }
            files.add(file(entry, settings, names));
        }
        return new MigrationFile(path, output, files);
    }

    /** One file serves a trial into a folder and the load of a database, so each passes over the other's options. */
    private static Settings suit(Settings settings, String target) {
        if (DatabaseOptions.isUrl(target)) {
            OptionGroup.join(List.of(RunOptions.FORMAT, RunOptions.COMPRESSION), RunOptions.OF_CSV)
                    .forEach(settings::remove);
        } else {
            OptionGroup.join(List.of(RunOptions.REPORT), DatabaseOptions.ALL).forEach(settings::remove);
        }
        return settings;
    }

    /** Each file's name, by its folded spelling. */
    private static Map<String, String> names(List<Document.Member> entries, Document yaml) {
        if (entries.isEmpty()) {
            throw Diagnostic.of("the migration has no files")
                    .at(yaml.place())
                    .help("add one, such as: files: {account: {copybook: account.cpy, data: account.dat}}")
                    .inputFault();
        }
        Map<String, String> names = new LinkedHashMap<>();
        for (Document.Member entry : entries) {
            if (!NAME.matcher(entry.key()).matches()) {
                throw Diagnostic.of("this cannot name a table and a folder")
                        .at(entry.place())
                        .help("start with a letter or a digit, and use up to 100 of those, _ and -")
                        .inputFault();
            }
            String other = names.put(Schema.fold(entry.key()), entry.key());
            if (other != null) {
                throw Diagnostic.of(entry.key() + " and " + other + " would be one table")
                        .at(entry.place())
                        .help("give one another name; case and hyphens do not tell names apart")
                        .inputFault();
            }
        }
        return names;
    }

    private static MigratedFile file(Document.Member entry, Settings settings, Map<String, String> names) {
        Document file = entry.value();
        boolean doubted =
                file.entries().stream().anyMatch(member -> member.key().equals("doubt"));
        if (!doubted && (!settings.has(ReadOptions.COPYBOOK) || !settings.has(ReadOptions.DATA))) {
            throw Diagnostic.of(entry.key() + " needs both copybook and data")
                    .at(entry.place())
                    .help("write it like: {copybook: account.cpy, data: account.dat}")
                    .inputFault();
        }
        List<MigratedFile.Referral> references = new ArrayList<>();
        for (Document mapping : file.get("references").list()) {
            for (Document.Member reference : mapping.entries()) {
                List<Document> parents = reference.value().isNull()
                        ? List.of(reference.value())
                        : reference.value().list();
                parents.forEach(parent -> references.add(referral(reference, parent, names)));
            }
        }
        String doubt = file.string("doubt").isBlank()
                ? "it has a doubt"
                : file.string("doubt").strip();
        return new MigratedFile(entry.key(), settings, references, doubted ? doubt : "");
    }

    private static MigratedFile.Referral referral(
            Document.Member reference, Document parent, Map<String, String> names) {
        String[] parts = parent.string().split("\\.", 2);
        String file = names.get(Schema.fold(parts[0]));
        if (file == null) {
            throw Diagnostic.of("the migration has no file " + parts[0])
                    .at(parent.place())
                    .help(Words.suggest(parts[0], names.values()))
                    .inputFault();
        }
        return new MigratedFile.Referral(
                new PlacedText(reference.key(), reference.place()), file, parts.length > 1 ? parts[1] : "");
    }

    /** Each file after those that it refers to. In a cycle, the one that is listed first comes last. */
    public List<MigratedFile> parentsFirst() {
        Map<String, MigratedFile> byName = new HashMap<>();
        files.forEach(file -> byName.put(file.name(), file));
        return Depths.of(
                        files.stream().map(MigratedFile::name).toList(),
                        name -> requireNonNull(byName.get(name)).parents())
                .keySet()
                .stream()
                .map(name -> requireNonNull(byName.get(name)))
                .toList();
    }
}
