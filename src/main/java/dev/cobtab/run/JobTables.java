package dev.cobtab.run;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The tables of a job by name, and which of them are written and checked. */
final class JobTables {
    private final Job job;
    private final List<JobTable> tables = new ArrayList<>();

    JobTables(Job job) {
        this.job = job;
    }

    void add(JobTable table) {
        tables.add(table);
    }

    List<JobTable> all() {
        return tables;
    }

    private List<JobTable> offered(Predicate<JobTable> test) {
        return tables.stream()
                .filter(table -> !table.isHidden() && test.test(table))
                .toList();
    }

    /** A step's output hides an earlier table of its name. SOURCE.TABLE tells those of two sources apart. */
    JobTable find(PlacedText name) {
        String wanted = Schema.fold(name.text());
        List<JobTable> found = offered(table -> Schema.fold(table.name).equals(wanted)
                || Schema.fold(table.storedName()).equals(wanted)
                || Schema.fold(table.qualifiedName()).equals(wanted));
        if (found.isEmpty()) {
            found = offered(table ->
                    table.isOfSource() && Schema.fold(table.origin.name()).equals(wanted));
        }
        if (found.isEmpty()) {
            String help = Words.suggest(
                    name.text(),
                    offered(table -> true).stream()
                            .map(JobTable::storedName)
                            .distinct()
                            .toList());
            throw job.purpose() == Job.Purpose.CONVERSION
                    ? Settings.refuse(RunOptions.TABLE, name, help)
                    : Diagnostic.of("there is no table " + name.text() + " here")
                            .at(name.place())
                            .help(help)
                            .inputFault();
        }
        JobTable last = found.get(found.size() - 1);
        if (found.size() > 1 && last.isOfSource()) {
            throw Diagnostic.of(name.text() + " could mean several tables")
                    .at(name.place())
                    .help("write one of: "
                            + Words.list(
                                    found.stream().map(JobTable::qualifiedName).toList()))
                    .inputFault();
        }
        return last;
    }

    /** Marks the tables that the options name, or else those that no step consumed. */
    void chooseOutputs() {
        List<PlacedText> named = job.settings().expressions(RunOptions.TABLE);
        List<JobTable> chosen = named.isEmpty()
                ? offered(table -> !table.consumed && table.origin.writesUnasked(table.name))
                : named.stream().map(this::find).distinct().toList();
        Map<String, List<JobTable>> byName =
                chosen.stream().collect(Collectors.groupingBy(table -> Schema.fold(table.name)));
        for (JobTable table : chosen) {
            table.written = true;
            List<JobTable> namesakes = requireNonNull(byName.get(Schema.fold(table.name)));
            if (namesakes.stream().filter(other -> !other.isOfSource()).count() > 1) {
                throw Diagnostic.of("two steps would each write a table named " + table.name)
                        .help("give one another name with `as`")
                        .inputFault();
            }
            if (namesakes.size() > 1 && table.isOfSource()) {
                table.origin.prefix(table.origin.name() + "_");
            }
        }
        requireDistinctNames(chosen);
        leftOut().forEach(table -> table.origin.leaveOut(table.name));
    }

    /** Names that differ only in case are one file on Windows and macOS, and one table in most databases. */
    private static void requireDistinctNames(List<JobTable> written) {
        Map<String, JobTable> seen = new HashMap<>();
        for (JobTable table : written) {
            JobTable other = seen.put(Schema.fold(table.storedName()), table);
            if (other != null) {
                throw Diagnostic.of(other.qualifiedName() + " and " + table.qualifiedName()
                                + " would both be written as " + table.storedName())
                        .help("give a source or a step another name; case does not tell names apart")
                        .inputFault();
            }
        }
    }

    List<JobTable> written() {
        return offered(table -> table.written);
    }

    /** The sources' own tables that are not written. */
    List<JobTable> leftOut() {
        return offered(table -> table.isOfSource() && !table.written);
    }

    /** A check may name a table that is not written, unless a written one has its name. */
    boolean isChecked(JobTable table) {
        if (job.purpose() == Job.Purpose.CONVERSION) {
            return table.isHidden() || table.origin.firstOffered() == 0;
        }
        return table.written
                || (!table.isHidden()
                        && offered(other ->
                                        other.written && Schema.fold(other.name).equals(Schema.fold(table.name)))
                                .isEmpty());
    }
}
