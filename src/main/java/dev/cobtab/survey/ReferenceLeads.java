package dev.cobtab.survey;

import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The columns whose names and types agree with another table's key. Their values are yet to be looked at. */
final class ReferenceLeads {
    /** A file's master table, with a business key. */
    record Parent(SurveyedFile file, Schema table, String noun, List<List<String>> keyWords) {}

    /** @param isNamedFor whether the columns are named for the parent's record itself, and not only like its key */
    record Lead(SurveyedFile child, Schema table, List<String> columns, Parent parent, boolean isNamedFor) {}

    /** So many parents for the same columns say nothing of any. */
    private static final int MOST_PARENTS = 8;

    private static final Set<Integer> DIGITS_OF_BINARIES = Set.of(5, 10, 19);

    private final Map<String, List<Parent>> parents = new HashMap<>();

    ReferenceLeads(List<SurveyedFile> files) {
        for (SurveyedFile file : files) {
            List<Schema> keyed = file.tables.stream()
                    .filter(table -> table.foreignKeys().isEmpty()
                            && table.columns().get(0).role() == Column.Role.VALUE)
                    .toList();
            if (keyed.size() == 1) {
                Schema table = keyed.get(0);
                String noun = KeyNames.ofRecord(table.name());
                List<List<String>> words = table.primaryKey().stream()
                        .map(KeyNames::ofColumn)
                        .map(own -> own.isEmpty() ? List.of(noun) : own)
                        .toList();
                Parent parent = new Parent(file, table, noun, words);
                Stream.of(KeyNames.last(words.get(0)), noun)
                        .map(word -> bucket(table.columns().get(0), word))
                        .distinct()
                        .forEach(bucket -> parents.computeIfAbsent(bucket, key -> new ArrayList<>())
                                .add(parent));
            }
        }
    }

    private static String bucket(Column column, String noun) {
        return pictureOf(column) + (noun.isEmpty() ? ' ' : noun.charAt(0));
    }

    /** A binary number has as many digits as its bytes hold, which is one more than its picture's. */
    private static boolean haveOnePicture(Column one, Column other) {
        int longer = Math.max(one.type().size(), other.type().size());
        int difference = longer - Math.min(one.type().size(), other.type().size());
        return pictureOf(one).equals(pictureOf(other))
                && (difference == 0 || (difference == 1 && DIGITS_OF_BINARIES.contains(longer)));
    }

    private static String pictureOf(Column column) {
        return column.type().kind() == ColumnType.Kind.DECIMAL
                ? "scale " + column.type().scale()
                : column.type().toString();
    }

    /** For each set of a file's columns, the parents that it may refer to. */
    List<List<Lead>> of(SurveyedFile child) {
        Map<List<String>, List<Lead>> leads = new LinkedHashMap<>();
        for (Schema table : child.tables) {
            for (Column column : table.columns()) {
                List<String> words = KeyNames.ofColumn(column.name());
                for (Parent parent : parents.getOrDefault(bucket(column, KeyNames.last(words)), List.of())) {
                    lead(child, table, column, words, parent)
                            .ifPresent(lead -> leads.computeIfAbsent(
                                            Stream.concat(Stream.of(table.name()), lead.columns.stream())
                                                    .toList(),
                                            key -> new ArrayList<>())
                                    .add(lead));
                }
            }
        }
        return leads.values().stream()
                .map(all -> all.stream().anyMatch(Lead::isNamedFor)
                        ? all.stream().filter(Lead::isNamedFor).toList()
                        : all)
                .filter(best -> best.size() <= MOST_PARENTS)
                .toList();
    }

    private static Optional<Lead> lead(
            SurveyedFile child, Schema table, Column first, List<String> words, Parent parent) {
        List<String> columns = new ArrayList<>(List.of(first.name()));
        boolean single = parent.keyWords.size() == 1;
        boolean isNamedFor =
                KeyNames.areAlike(KeyNames.last(words), parent.noun) && KeyNames.isIdentifier(first.name());
        boolean agrees = single
                ? KeyNames.agree(words, parent.keyWords.get(0))
                        || (isNamedFor && parent.keyWords.get(0).size() == 1)
                : KeyNames.areAlike(KeyNames.last(words), KeyNames.last(parent.keyWords.get(0)));
        if (!agrees
                || first.role() != Column.Role.VALUE
                || !KeyNames.mayHold(first.name(), parent.table.primaryKey().get(0))
                || !haveOnePicture(first, parent.table.columns().get(0))) {
            return Optional.empty();
        }
        for (int i = 1; i < parent.keyWords.size(); i++) {
            Column key = parent.table.columns().get(i);
            String noun = KeyNames.last(parent.keyWords.get(i));
            List<Column> alike = table.columns().stream()
                    .filter(column -> haveOnePicture(column, key)
                            && !columns.contains(column.name())
                            && KeyNames.areAlike(KeyNames.last(KeyNames.ofColumn(column.name())), noun))
                    .toList();
            List<Column> near = alike.size() > 1
                    ? alike.stream()
                            .filter(column -> namesParent(column.name(), parent))
                            .toList()
                    : alike;
            if (near.size() != 1) {
                return Optional.empty();
            }
            columns.add(near.get(0).name());
        }
        isNamedFor = single
                ? KeyNames.areAlike(KeyNames.last(words), parent.noun)
                : columns.stream().anyMatch(column -> namesParent(column, parent));
        // Of two tables with one key, only the names can say which is the parent.
        boolean isOwnKey = Set.copyOf(columns).equals(Set.copyOf(table.primaryKey()));
        if ((!single && !isNamedFor)
                || (isOwnKey && (!isNamedFor || KeyNames.areAlike(KeyNames.ofRecord(table.name()), parent.noun)))) {
            return Optional.empty();
        }
        return Optional.of(new Lead(child, table, columns, parent, isNamedFor));
    }

    private static boolean namesParent(String column, Parent parent) {
        return KeyNames.ofColumn(column).stream().anyMatch(word -> KeyNames.areAlike(word, parent.noun));
    }
}
