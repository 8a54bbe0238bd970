package dev.cobtab.survey;

import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What the names of columns and records say that they stand for. */
final class KeyNames {
    private static final Set<String> IDENTIFIERS =
            Set.of("ID", "NO", "NR", "NUM", "NBR", "NUMB", "NUMBER", "KEY", "CODE", "CD", "REF");
    private static final Set<String> CONTAINERS = Set.of(
            "REC", "RECORD", "MASTER", "MAST", "MSTR", "FILE", "DATA", "TABLE", "TBL", "ROW", "ENTRY", "INFO", "LAYOUT",
            "AREA", "IN", "OUT");

    /** Many things have one of these, so it takes the word before it too. */
    private static final Set<String> COMMON = Set.of(
            "TYPE",
            "TYP",
            "STATUS",
            "STAT",
            "SEQ",
            "SEQUENCE",
            "LINE",
            "DATE",
            "CLASS",
            "GROUP",
            "CAT",
            "CATEGORY",
            "REC",
            "RECORD",
            "ROW",
            "SERIAL",
            "LEVEL",
            "YEAR");

    private static final int SHORTEST_ABBREVIATION = 3;
    private static final int LONGEST_ABBREVIATION = 4;

    /** After one of these, a noun is no longer one of its kind. */
    private static final Set<String> MEASURES =
            Set.of("SORT", "DISPLAY", "PRINT", "MAX", "MIN", "NEXT", "TOTAL", "COUNT");

    private KeyNames() {}

    static boolean isIdentifier(String name) {
        return IDENTIFIERS.contains(lastWord(name));
    }

    private static String lastWord(String name) {
        return last(without(name, Set.of()));
    }

    /** Whether a column's name is that of an identifier, or ends as the key's does, and not that of a count or a place in a list. */
    static boolean mayHold(String column, String key) {
        List<String> words = ofColumn(column);
        return (isIdentifier(column) || lastWord(column).equals(lastWord(key)))
                && (words.size() < 2 || !MEASURES.contains(words.get(words.size() - 2)));
    }

    /** The words of a column's name, without those at its end that only say "identifier". */
    static List<String> ofColumn(String name) {
        return without(name, IDENTIFIERS);
    }

    /** What one of a record's rows is, or empty. */
    static String ofRecord(String name) {
        return last(without(name, CONTAINERS));
    }

    private static List<String> without(String name, Set<String> endings) {
        List<String> words = new ArrayList<>(List.of(Schema.fold(name).split("_")));
        while (!words.isEmpty() && (endings.contains(last(words)) || last(words).matches("\\d*"))) {
            words.remove(words.size() - 1);
        }
        return words;
    }

    static String last(List<String> words) {
        return words.isEmpty() ? "" : words.get(words.size() - 1);
    }

    /** Whether one is the other, or is short for it, as ACCT is for ACCOUNT. */
    static boolean areAlike(String one, String other) {
        if (one.length() > other.length()) {
            return areAlike(other, one);
        }
        if (one.length() < SHORTEST_ABBREVIATION
                || one.charAt(0) != other.charAt(0)
                || Character.isDigit(one.charAt(one.length() - 1))) {
            return !one.isEmpty() && one.equals(other);
        }
        if (one.length() > LONGEST_ABBREVIATION) {
            return other.equals(one) || other.equals(one + "S");
        }
        // An abbreviation drops either the end or the vowels, so CUR is not short for CUSTOMER.
        if (!other.startsWith(one) && one.substring(1).matches(".*[AEIOU].*")) {
            return false;
        }
        int matched = 0;
        for (int i = 0; i < other.length() && matched < one.length(); i++) {
            matched += other.charAt(i) == one.charAt(matched) ? 1 : 0;
        }
        return matched == one.length();
    }

    /** Whether a column is named as a key of one column is. */
    static boolean agree(List<String> column, List<String> key) {
        if (!areAlike(last(column), last(key))) {
            return false;
        }
        if (!COMMON.contains(last(key))) {
            return true;
        }
        String owner = key.size() > 1 ? key.get(key.size() - 2) : "";
        return !owner.isEmpty()
                && column.size() > 1
                && (column.get(column.size() - 2).contains(owner) || areAlike(column.get(column.size() - 2), owner));
    }
}
