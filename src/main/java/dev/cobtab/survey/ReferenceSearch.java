package dev.cobtab.survey;

import static java.util.Objects.requireNonNull;

import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Name;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.pipeline.Source;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Proposes the references whose names agree, and whose values are found in the other file's key. */
final class ReferenceSearch {
    private static final int MOST_VALUES = 200;
    private static final long SAMPLE_BYTES = 4 << 20;

    /** In a key that has more than one in so many of the numbers in its range, any small number is likely to be found. */
    private static final int SPARSE = 5;

    private static final int LEAST_FOUND_OF_SPARSE = 3;
    private static final int SHORTEST_TELLING_TEXT = 4;
    private static final int FOUND_TO_EACH_MISSING = 9;

    /** A sample of one set of a child's columns. */
    private static final class Values {
        final Set<String> distinct = new HashSet<>();

        /** Whether some are zero or blank, which often stands for none. */
        boolean hasNone;
    }

    /** What a parent's key has of the values that were sought. */
    private static final class Keys {
        final Set<String> found = new HashSet<>();
        long count;
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        boolean hasNone;
        boolean hasText;

        void add(String key, Set<String> sought) {
            count++;
            hasNone |= isNone(key);
            if (sought.contains(key)) {
                found.add(key);
            }
            if (!key.isEmpty() && key.length() < 19 && key.chars().allMatch(c -> c >= '0' && c <= '9')) {
                least = Math.min(least, Long.parseLong(key));
                most = Math.max(most, Long.parseLong(key));
            } else {
                hasText |= key.length() >= SHORTEST_TELLING_TEXT;
            }
        }

        boolean isSparse() {
            return hasText || (most >= least && most - least >= SPARSE * count);
        }
    }

    private record Question(List<ReferenceLeads.Lead> leads, Values values) {}

    private ReferenceSearch() {}

    static void run(List<SurveyedFile> files) {
        ReferenceLeads leads = new ReferenceLeads(files);
        List<Question> questions = files.parallelStream()
                .flatMap(file -> sample(file, leads.of(file)).stream())
                .toList();
        Map<SurveyedFile, Set<String>> sought = new HashMap<>();
        Map<SurveyedFile, ReferenceLeads.Parent> parents = new HashMap<>();
        for (Question question : questions) {
            for (ReferenceLeads.Lead lead : question.leads) {
                parents.put(lead.parent().file(), lead.parent());
                sought.computeIfAbsent(lead.parent().file(), file -> new HashSet<>())
                        .addAll(question.values.distinct);
                if (question.values.hasNone) {
                    // The key is then read to its end, unless it has both.
                    requireNonNull(sought.get(lead.parent().file())).addAll(List.of("", "0"));
                }
            }
        }
        Map<SurveyedFile, Keys> keys = parents.values().parallelStream()
                .collect(Collectors.toConcurrentMap(
                        ReferenceLeads.Parent::file,
                        parent -> keysOf(parent, sought.getOrDefault(parent.file(), Set.of()))));
        questions.forEach(question -> answer(question, keys));
    }

    private static boolean isNone(String value) {
        return value.isEmpty() || value.equals("0");
    }

    /** Gives each row's columns as one text, but for those with a null. */
    private static void each(
            Source.Lane lane, SourcePlan plan, Schema table, List<String> columns, Consumer<String> values) {
        Batch rows = lane.table(plan.tableIndex(table.name()));
        List<Vector> vectors = columns.stream()
                .map(column -> rows.column(table.indexOf(column)))
                .toList();
        for (int row = 0; row < rows.rows(); row++) {
            StringJoiner value = new StringJoiner("\0");
            boolean whole = true;
            for (Vector vector : vectors) {
                whole &= !vector.isNull(row);
                value.add(whole ? vector.text(row) : "");
            }
            if (whole) {
                values.accept(value.toString());
            }
        }
    }

    private static List<Question> sample(SurveyedFile child, List<List<ReferenceLeads.Lead>> leads) {
        List<Question> questions =
                leads.stream().map(each -> new Question(each, new Values())).toList();
        if (!questions.isEmpty()) {
            SourcePlan plan = child.plan();
            RecordScan.of(plan, child.data, SAMPLE_BYTES, lane -> {
                questions.forEach(question -> each(
                        lane,
                        plan,
                        question.leads.get(0).table(),
                        question.leads.get(0).columns(),
                        value -> {
                            question.values.hasNone |= isNone(value);
                            if (!isNone(value) && question.values.distinct.size() < MOST_VALUES) {
                                question.values.distinct.add(value);
                            }
                        }));
                return true;
            });
        }
        return questions.stream()
                .filter(question -> !question.values.distinct.isEmpty())
                .toList();
    }

    private static Keys keysOf(ReferenceLeads.Parent parent, Set<String> sought) {
        Keys keys = new Keys();
        SourcePlan plan = parent.file().plan();
        try {
            RecordScan.of(plan, parent.file().data, Long.MAX_VALUE, lane -> {
                each(lane, plan, parent.table(), parent.table().primaryKey(), key -> keys.add(key, sought));
                return keys.found.size() < sought.size() || keys.count < MOST_VALUES;
            });
        } catch (CobtabException furtherOn) {
            parent.file().doubt = "it cannot be read to its end under these options; `cobtab convert` says why";
            return new Keys();
        }
        return keys;
    }

    private static void answer(Question question, Map<SurveyedFile, Keys> all) {
        List<ReferenceLeads.Lead> borneOut = new ArrayList<>();
        ReferenceLeads.Lead first = question.leads.get(0);
        String fields = spelled(first);
        int sampled = question.values.distinct.size();
        for (ReferenceLeads.Lead lead : question.leads) {
            Keys keys = requireNonNull(all.get(lead.parent().file()));
            long found = question.values.distinct.stream()
                    .filter(keys.found::contains)
                    .count();
            long missing = sampled - found;
            boolean holds = FOUND_TO_EACH_MISSING * missing <= found || (missing == 1 && found > LEAST_FOUND_OF_SPARSE);
            String share = Words.number(found) + " of " + Words.count(sampled, "sampled value") + " of " + fields
                    + (found == 1 ? " is a key of " : " are keys of ")
                    + lead.parent().file().name;
            if (holds && (lead.isNamedFor() || (keys.isSparse() && found >= LEAST_FOUND_OF_SPARSE))) {
                borneOut.add(lead);
                first.child().evidence.add(share);
            } else if (lead.isNamedFor()) {
                first.child().evidence.add("no reference: only " + share);
            }
        }
        // A handover may hold two sets of files, each in its own folder.
        Predicate<ReferenceLeads.Lead> isElsewhere = lead -> !lead.parent()
                .file()
                .data
                .path()
                .resolveSibling("")
                .equals(first.child().data.path().resolveSibling(""));
        if (!borneOut.stream().allMatch(isElsewhere)) {
            borneOut.removeIf(isElsewhere);
        }
        if (borneOut.size() > 1) {
            first.child().evidence.add("no reference: nothing says which of those " + fields + " refers to");
        } else if (borneOut.size() == 1) {
            ReferenceLeads.Lead lead = borneOut.get(0);
            lead.child().references.put(fields, lead.parent().file());
            if (question.values.hasNone && !requireNonNull(all.get(lead.parent().file())).hasNone) {
                nullNone(lead);
            }
        }
    }

    private static String spelled(ReferenceLeads.Lead lead) {
        List<Schema> tables = lead.child().tables;
        boolean isShared = tables.stream()
                        .filter(table -> table.indexOf(lead.columns().get(0)) >= 0
                                && table.columns()
                                                .get(table.indexOf(
                                                        lead.columns().get(0)))
                                                .role()
                                        == Column.Role.VALUE)
                        .count()
                > 1;
        return ((isShared ? lead.table().name() + "." : "") + String.join(",", lead.columns())).replace('_', '-');
    }

    /** A foreign key takes only a null for none. */
    private static void nullNone(ReferenceLeads.Lead lead) {
        String column = lead.columns().get(0);
        List<Item> fields = lead.child().plan().model().layout().findAll(Name.parse(column));
        if (fields.size() != 1 || lead.table().primaryKey().contains(column)) {
            return;
        }
        String field = fields.get(0).name();
        boolean isText =
                lead.table().columns().get(lead.table().indexOf(column)).type().kind() == ColumnType.Kind.TEXT;
        Settings before = lead.child().options.copy();
        lead.child().options.add(ReadOptions.NULL_IF, field + ": " + field + (isText ? " = SPACES" : " = 0"));
        try {
            lead.child().plan();
            lead.child()
                    .evidence
                    .add((isText ? "a blank " : "a zero ") + field + " is no key there, and is read as null");
        } catch (CobtabException cannotBeNull) {
            lead.child().options = before;
        }
    }
}
