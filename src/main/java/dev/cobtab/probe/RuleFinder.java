package dev.cobtab.probe;

import static java.util.Objects.requireNonNull;

import dev.cobtab.copybook.Condition;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Layout;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.mapping.decode.DecodedField;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field that says which item of a REDEFINES set is live, and the --when rules that follow. */
public final class RuleFinder {
    private static final int WIDEST_SELECTOR = 10;
    private static final int WIDEST_CODE = 4;

    /** A sample has too few rows of each of more items than this to tell them apart. */
    static final int MOST_ITEMS = 100;

    private static final int ROWS_PER_CODE = 3;
    private static final int NAME_BONUS = 3;
    private static final int CLEAR_LEAD = 3;

    /** @param masked the condition without the file's values */
    public record Rule(String item, String condition, String masked, Finding.Certainty certainty) {
        public String text() {
            return item + ": " + condition;
        }
    }

    /** @param isSupported whether the bytes or the names bear out every rule, so that no others would do as well */
    public record Proposal(List<Rule> rules, List<Finding> findings, boolean isSupported) {
        static final Proposal NONE = new Proposal(List.of(), List.of(), false);
    }

    /** The rows in which the selector has one value. */
    private static final class Group {
        final List<SetScores.Row> rows = new ArrayList<>();
        final double[] totals;

        @Nullable
        Condition name;

        Group(int members) {
            totals = new double[members];
        }

        /** Set where the rules give it an item other than the one that its bytes suit best. */
        int given = -1;

        /** The item that its bytes suit best, worked out once all of its rows are in. */
        private int suited = -1;

        int best() {
            if (given >= 0) {
                return given;
            }
            if (suited < 0) {
                suited = IntStream.range(0, totals.length)
                        .reduce(0, (best, member) -> totals[member] > totals[best] ? member : best);
            }
            return suited;
        }

        boolean fits(int member) {
            return 10 * rows.stream().filter(row -> row.faulty[member]).count() <= rows.size();
        }

        boolean fitsOnly(int member) {
            return IntStream.range(0, totals.length).allMatch(other -> fits(other) == (other == member));
        }

        boolean isClear() {
            int best = best();
            return fits(best)
                    && 10
                                    * rows.stream()
                                            .filter(row -> row.prefersOtherThan(best, CLEAR_LEAD))
                                            .count()
                            <= rows.size()
                    && IntStream.range(0, totals.length)
                            .allMatch(
                                    other -> other == best || totals[best] - totals[other] >= CLEAR_LEAD * rows.size());
        }
    }

    private record Selector(Item item, Map<String, Group> groups, double merit) {}

    private final Fit fit;
    private final SetScores set;
    private final List<Rule> rules = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    private RuleFinder(Fit fit, SetScores set) {
        this.fit = fit;
        this.set = set;
    }

    /** A field that tells the items apart is better than their lengths, since it says what a record is meant to be. */
    public static Proposal propose(Fit fit, List<Item> items) {
        if (items.size() > MOST_ITEMS) {
            return Proposal.NONE;
        }
        SetScores set = new SetScores(fit, items);
        Proposal byField = new RuleFinder(fit, set).byField(items);
        Proposal byLength = byField.isSupported ? Proposal.NONE : LengthRules.propose(fit, set);
        return byLength.isSupported ? byLength : byField;
    }

    private Proposal byField(List<Item> items) {
        Selector best = fit.fields.keySet().stream()
                .filter(item -> couldSelect(item, items))
                .map(this::selector)
                .filter(Objects::nonNull)
                .max(Comparator.comparingDouble(Selector::merit))
                .orElse(null);
        if (best == null) {
            return Proposal.NONE;
        }
        Layout layout = fit.model.layout();
        boolean clear = best.groups.size() > 1 && best.groups.values().stream().allMatch(Group::isClear);
        findings.add(new Finding(
                Finding.Topic.RULES,
                clear ? Finding.Certainty.LIKELY : Finding.Certainty.GUESS,
                layout.uniqueName(best.item) + " selects among "
                        + Words.list(items.stream().map(layout::uniqueName).toList()),
                ""));
        IntStream.range(0, set.members.size()).forEach(member -> ruleFor(member, best));
        return new Proposal(rules, findings, isSupported(best));
    }

    /** Each value needs bytes that suit one item, or a name that points to one, or else no other item that is left for it. */
    private boolean isSupported(Selector selector) {
        List<Group> open = new ArrayList<>();
        Set<Integer> settled = new HashSet<>();
        selector.groups.forEach((value, group) -> {
            int item = group.best();
            boolean named = group.name != null ? namesake(group.name) == item : isInitialOf(value, item);
            if (group.isClear() || (group.fits(item) && (named || group.fitsOnly(item)))) {
                settled.add(item);
            } else {
                open.add(group);
            }
        });
        if (open.size() != 1) {
            return open.isEmpty();
        }
        Group last = open.get(0);
        return !settled.isEmpty()
                && !settled.contains(last.best())
                && IntStream.range(0, set.members.size())
                        .allMatch(item -> settled.contains(item) || last.fits(item) == (item == last.best()));
    }

    /** Whether a value starts like a word of an item's name, as 'H' does for FILE-HEADER, and of no other's. */
    private boolean isInitialOf(String literal, int member) {
        IntPredicate starts = item -> literal.length() > 2
                && Stream.of(set.members.get(item).key().split("_", -1))
                        .filter(word -> set.members.stream()
                                .anyMatch(other -> !other.key().contains(word)))
                        .anyMatch(word -> !word.isEmpty() && literal.startsWith("'" + word.charAt(0)));
        return IntStream.range(0, set.members.size()).allMatch(item -> starts.test(item) == (item == member));
    }

    /**
     * Codes seldom share an item while another item has none. A header or trailer, seen once, often suits the detail's
     * layout as well as its own, and must not be added to the details.
     */
    private void shareOut(Map<String, Group> groups) {
        List<Map.Entry<String, Group>> bySize = groups.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().rows.size()))
                .toList();
        Set<Integer> taken = new HashSet<>();
        Set<Integer> wanted = new HashSet<>();
        groups.values().forEach(group -> wanted.add(group.best()));
        for (Map.Entry<String, Group> entry : bySize) {
            Group group = entry.getValue();
            int best = group.best();
            if (!taken.add(best) && group.name == null) {
                group.given = IntStream.range(0, set.members.size())
                        .filter(member -> !wanted.contains(member))
                        .filter(member -> group.rows.stream().noneMatch(row -> row.faulty[member])
                                && (group.rows.size() == 1 || !group.isClear()))
                        .boxed()
                        .max(Comparator.comparingDouble(member -> group.totals[member] / group.rows.size()
                                + (isInitialOf(entry.getKey(), member) ? 10 : 0)))
                        .orElse(-1);
                wanted.add(group.best());
            }
        }
    }

    /** A short field outside the set, or one that each of its items has in the same place. */
    private boolean couldSelect(Item field, List<Item> items) {
        boolean inside = items.stream().anyMatch(field::isWithin);
        return field.size() <= WIDEST_SELECTOR
                && field.storage() != null
                && !(field.storage() instanceof Storage.Floating)
                && (inside
                        ? field.isWithin(set.members.get(0))
                                && field != set.members.get(0)
                                && (field.offset() == items.get(0).offset()
                                        || set.members.stream()
                                                .allMatch(member ->
                                                        twin(field, member) != field || field.isWithin(member)))
                        : !requireNonNull(fit.fields.get(field)).get(0).isTentative());
    }

    /** An item's own field over the same bytes, or else the given one. */
    private static Item twin(Item field, Item member) {
        return member.tree().stream()
                .filter(own -> !own.isFiller()
                        && own.offset() == field.offset()
                        && Objects.equals(own.storage(), field.storage()))
                .findFirst()
                .orElse(field);
    }

    private @Nullable Selector selector(Item item) {
        List<DecodedField> chunks = requireNonNull(fit.fields.get(item));
        Map<String, Group> groups = new LinkedHashMap<>();
        for (SetScores.Row row : set.rows) {
            DecodedField field = chunks.get(row.chunk);
            int index = field.rowAt(row.spot);
            if (index < 0 || groups.size() > 3 * set.members.size() + 4) {
                return null;
            }
            String literal = literal(field, index);
            if (literal != null) {
                Group group = groups.computeIfAbsent(literal, value -> newGroup(field, index));
                group.rows.add(row);
                Arrays.setAll(
                        group.totals,
                        member -> group.totals[member]
                                + row.scores[member]
                                + (group.name != null && namesake(group.name) == member ? NAME_BONUS : 0));
            }
        }
        boolean typed = item.key().matches(".*(TYP|KIND|SEG|FMT|FORMAT|CLASS).*");
        boolean named = typed || item.key().matches(".*(REC|CODE|_CD|IND|FLAG).*");
        boolean declared = item.conditions().stream().anyMatch(condition -> namesake(condition) >= 0);
        shareOut(groups);
        long picked = groups.values().stream().map(Group::best).distinct().count();
        int covered =
                groups.values().stream().mapToInt(group -> group.rows.size()).sum();
        // A key's values tell the sample's records apart too, and say nothing of the next record. A code's come again
        // and again.
        boolean onePerItem = picked == groups.size();
        boolean repeats =
                covered >= ROWS_PER_CODE * groups.size() && (onePerItem || typed || item.size() <= WIDEST_CODE);
        boolean isCode = (typed && onePerItem)
                || (repeats && (picked > 1 || (named && onePerItem)))
                || (named && onePerItem && picked > 1 && item.size() <= 2);
        if (groups.isEmpty() || 10 * covered < 9 * set.rows.size() || !(declared || isCode)) {
            return null;
        }
        double merit = groups.values().stream()
                        .mapToDouble(group -> group.totals[group.best()])
                        .sum()
                / covered;
        return new Selector(
                item,
                groups,
                merit + (declared ? 2 : 0) + (named ? 1 : 0) - 0.2 * (groups.size() - picked) - 1e-6 * item.offset());
    }

    private Group newGroup(DecodedField field, int row) {
        Group group = new Group(set.members.size());
        group.name = field.item().conditions().stream()
                .filter(condition ->
                        namesake(condition) >= 0 && field.rowsWhere(condition).get(row))
                .findFirst()
                .orElse(null);
        return group;
    }

    private @Nullable String literal(DecodedField field, int row) {
        if (!field.isPresent(row) || !(field.item().storage() instanceof Storage.Text)) {
            return field.values().isNull(row) || !(field.values() instanceof DecimalVector)
                    ? null
                    : field.values().text(row);
        }
        int start = field.start(row);
        String text = FieldEvidence.characters(
                field.data(),
                start,
                start + field.item().size(),
                fit.model.rules().page());
        return text.matches("[ -~&&[^'\"#\\\\]]*")
                ? "'" + text.replaceFirst("(?<=.) +$", "") + "'"
                : "X'" + Words.hex(field.data(), start, start + field.item().size()) + "'";
    }

    /** The one item whose name shares a word with a level-88's, or -1. */
    private int namesake(Condition condition) {
        List<String> words = List.of(Schema.fold(condition.name()).split("_", -1));
        int[] shared = set.members.stream()
                .mapToInt(member -> (int) Stream.of(member.key().split("_", -1))
                        .filter(word -> words.stream()
                                .anyMatch(other -> word.equals(other)
                                        || (Math.min(word.length(), other.length()) > 3
                                                && (word.startsWith(other) || other.startsWith(word)))))
                        .count())
                .toArray();
        int most = Arrays.stream(shared).max().orElse(0);
        int[] leaders = IntStream.range(0, shared.length)
                .filter(member -> shared[member] == most)
                .toArray();
        return leaders.length == 1 ? leaders[0] : -1;
    }

    private void ruleFor(int member, Selector selector) {
        Item item = set.members.get(member);
        Layout layout = fit.model.layout();
        Item own = twin(selector.item, item);
        String field = own.isWithin(item)
                        && item.tree().stream()
                                        .filter(part -> part.name().equals(own.name()))
                                        .count()
                                == 1
                ? own.name()
                : layout.uniqueName(own);
        // A level-88 also covers the values that the sample lacks, unless the bytes speak against it.
        List<Condition> names = selector.item.conditions().stream()
                .filter(name -> namesake(name) == member
                        && selector.groups.values().stream()
                                .noneMatch(group -> name.equals(group.name) && group.best() != member))
                .toList();
        List<Group> groups = selector.groups.values().stream()
                .filter(group -> group.best() == member)
                .toList();
        List<String> values = selector.groups.entrySet().stream()
                .filter(entry -> entry.getValue().best() == member
                        && (entry.getValue().name == null || !names.contains(entry.getValue().name)))
                .map(Map.Entry::getKey)
                .toList();
        if (names.isEmpty() && values.isEmpty()) {
            findings.add(Finding.guess(
                    Finding.Topic.RULES,
                    "no record in the sample holds " + layout.uniqueName(item)
                            + ", so it has no rule; records that meet no rule are rejected"));
            return;
        }
        List<String> terms = new ArrayList<>(names.stream().map(Condition::name).toList());
        List<String> masked = new ArrayList<>(terms);
        if (!values.isEmpty()) {
            terms.add(field + (values.size() == 1 ? " = " + values.get(0) : " In (" + String.join(", ", values) + ")"));
            masked.add(field + " = ?");
        }
        boolean settled = !groups.isEmpty()
                && selector.groups.size() > 1
                && groups.stream().allMatch(Group::isClear);
        Rule rule = new Rule(
                layout.uniqueName(item),
                String.join(" Or ", terms),
                String.join(" Or ", masked),
                settled ? Finding.Certainty.LIKELY : Finding.Certainty.GUESS);
        rules.add(rule);
        int rows = groups.stream().mapToInt(group -> group.rows.size()).sum();
        findings.add(new Finding(
                Finding.Topic.RULES,
                rule.certainty,
                rule.item + " in " + Words.count(rows, "row") + " of the sample",
                rule.condition));
    }
}
