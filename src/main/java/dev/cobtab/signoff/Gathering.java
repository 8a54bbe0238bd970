package dev.cobtab.signoff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cobtab.command.verify.Reconciliation;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.manifest.ManifestFile;
import dev.cobtab.manifest.RunManifest;
import dev.cobtab.manifest.SourceEntry;
import dev.cobtab.manifest.StoredReading;
import dev.cobtab.manifest.TableTotals;
import dev.cobtab.option.CommandText;
import dev.cobtab.option.RunOptions;
import dev.cobtab.read.RejectColumns;
import dev.cobtab.spec.LayoutSource;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.store.StoredOutput;
import dev.cobtab.table.Column;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.csv.CSVParser;

/** Makes the evidence of an output from its manifest, its logs and its reconciliation. */
public final class Gathering {
    private static final int MOST_REJECTS = 5;

    private final List<Digest> layouts = new ArrayList<>();
    private final List<String> readings = new ArrayList<>();
    private final Map<String, Schema> schemas = new HashMap<>();

    private Gathering() {}

    /** The sign-off of an output that is no migration's. */
    public static SignOff ofOutput(StoredOutput output, Reconciliation found, String started) {
        Evidence evidence =
                of(output.folder, found, found.inputs().stream().map(Digest::of).toList(), List.of());
        String name = Words.list(requireNonNull(output.manifest).sources().stream()
                .map(SourceEntry::name)
                .toList());
        return new SignOff(
                output.folder.toString(),
                "verify",
                SignOff.describe(output.database, output.folder),
                started,
                Evidence.now(),
                List.of(FileOutcome.of(name, FileOutcome.Status.VERIFIED, evidence)),
                List.of(),
                List.of());
    }

    /** @param books the layout's files, where those are known to be the ones that it was read from */
    public static Evidence of(Path folder, Reconciliation found, List<Digest> inputs, List<Digest> books) {
        RunManifest manifest = ManifestFile.read(folder);
        Gathering gathering = new Gathering();
        gathering.layouts.addAll(books);
        manifest.sources().forEach(gathering::add);
        List<String> checks = new ArrayList<>(manifest.options().getOrDefault(RunOptions.CHECK.name(), List.of()));
        manifest.options()
                .getOrDefault(RunOptions.RECORDS.name(), List.of())
                .forEach(count -> checks.add("records read = " + count));
        return new Evidence(
                Evidence.now(),
                inputs,
                gathering.layouts,
                gathering.readings,
                manifest.counts(),
                found.tables().stream().map(gathering::table).toList(),
                checks,
                manifest.files().contains(RejectColumns.FILE)
                        ? firstRejects(folder.resolve(RejectColumns.FILE))
                        : List.of(),
                manifest.doubts(),
                unverified(found),
                found.differences());
    }

    private void add(SourceEntry source) {
        if (source.reading() instanceof StoredReading.OfRecords records) {
            SourcePlan plan = SourcePlan.of(records.spec());
            String text = plan.model().layout().source();
            if (records.spec().layout() instanceof LayoutSource.Expanded stored) {
                text = stored.text();
            }
            layouts.add(new Digest(
                    "the whole layout, as the manifest has it",
                    "",
                    text.getBytes(UTF_8).length,
                    DigestUtils.sha256Hex(text)));
            readings.add(CommandText.options(records.spec()));
            plan.tables().stream()
                    .map(table -> table.prefixed(source.tablePrefix()))
                    .forEach(table -> schemas.put(table.name(), table));
        }
    }

    private Evidence.Table table(Reconciliation.Table table) {
        TableTotals source = table.source();
        Schema schema = schemas.getOrDefault(source.name(), source.schema());
        List<Evidence.Sum> sums = new ArrayList<>();
        for (int i = 0; i < source.columns().size(); i++) {
            TableTotals.ColumnTotal column = source.columns().get(i);
            if (column.sum() != null && column.column().role() == Column.Role.VALUE) {
                sums.add(new Evidence.Sum(
                        column.name(),
                        spelled(column),
                        spelled(table.target().columns().get(i))));
            }
        }
        return new Evidence.Table(
                source.name(),
                schema.primaryKey(),
                schema.foreignKeys().stream().map(Schema.ForeignKey::table).toList(),
                source.rows(),
                table.target().rows(),
                sums);
    }

    private static String spelled(TableTotals.ColumnTotal column) {
        return column.sum() == null ? "" : column.sum().toPlainString();
    }

    private static List<String> firstRejects(Path log) {
        try (InputStream in = Files.newInputStream(log);
                CSVParser rows = RejectColumns.parse(in)) {
            return rows.stream()
                    .limit(MOST_REJECTS)
                    .map(row -> "record " + row.get("record") + ", " + row.get("action") + ": "
                            + (row.get("field") + " " + row.get("reason")).strip())
                    .toList();
        } catch (IOException e) {
            throw CobtabException.reading(log, e);
        } catch (UncheckedIOException | IllegalArgumentException damaged) {
            // The reconciliation has that as a difference.
            return List.of();
        }
    }

    private static List<String> unverified(Reconciliation found) {
        List<String> all = new ArrayList<>();
        found.omissions().stream()
                .filter(omission -> !omission.kept())
                .forEach(omission -> all.add("not in the tables: " + omission.describe()));
        Reconciliation.Unchecked unchecked = found.unchecked();
        unchecked.notWritten().forEach(table -> all.add(table + " was never written"));
        unchecked.madeBySteps().forEach(table -> all.add(table + " was made by a step"));
        unchecked.appendedWithoutKeys().forEach(table -> all.add(table + " has no key to tell this load's rows by"));
        unchecked.shared().forEach(table -> all.add("any rows that other loads put into " + table));
        if (unchecked.spared() > 0) {
            all.add("the rows of " + Words.count(unchecked.spared(), "record") + " that this load did not convert");
        }
        found.unjudged()
                .forEach(each -> all.add(
                        "whether the reading of " + each.source() + " suits its bytes, since it had no fit check"));
        return all;
    }
}
