package dev.cobtab.handover.cobol;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts a program into sentences, with its members copied in. REPLACING is carried out only where it renames. */
final class Sentences {
    private static final int MOST_DEPTH = 8;
    private static final int MOST_SENTENCES = 500_000;

    private final Function<String, List<String>> members;
    private final List<Sentence> sentences = new ArrayList<>();
    private final Set<String> copied = new LinkedHashSet<>();
    private List<String> open = new ArrayList<>();

    /** @param members gives a member's words; none if it is not there */
    Sentences(List<String> words, Function<String, List<String>> members) {
        this.members = members;
        add(words, null, 0);
        close(null);
    }

    List<Sentence> all() {
        return sentences;
    }

    /** The names of the members, at any depth. */
    Set<String> copied() {
        return copied;
    }

    private void add(List<String> words, Sentence.@Nullable Copy copy, int depth) {
        for (int at = 0; at < words.size() && sentences.size() < MOST_SENTENCES; at++) {
            String word = words.get(at);
            boolean includes =
                    word.equals("INCLUDE") && at > 0 && words.get(at - 1).equals("SQL");
            if ((word.equals("COPY") || includes) && at + 1 < words.size()) {
                int end = endOfStatement(words, at, includes ? "END-EXEC" : ".");
                if (includes) {
                    open = new ArrayList<>();
                }
                copy(words.subList(at + 1, Math.max(at + 2, end)), copy, depth);
                at = end;
            } else if (word.equals(".")) {
                close(copy);
            } else {
                open.add(word);
            }
        }
    }

    private static int endOfStatement(List<String> words, int from, String last) {
        boolean inText = false;
        int at = from;
        for (; at < words.size() && (inText || !words.get(at).equals(last)); at++) {
            inText ^= words.get(at).equals("==");
        }
        return at;
    }

    private void close(Sentence.@Nullable Copy copy) {
        if (!open.isEmpty()) {
            sentences.add(new Sentence(open, copy));
            open = new ArrayList<>();
        }
    }

    private void copy(List<String> statement, Sentence.@Nullable Copy outer, int depth) {
        String name = statement
                .get(0)
                .replaceFirst("^'(.*/)?", "")
                .replaceFirst("\\..*", "")
                .toUpperCase(Locale.ROOT);
        List<String> words = depth < MOST_DEPTH ? members.apply(name) : List.of();
        int replacing = statement.indexOf("REPLACING");
        Sentence.Copy copy = outer != null ? outer : new Sentence.Copy(name, replacing >= 0, words.isEmpty());
        // 01 NAME COPY MEMBER is an old way to rename a member's record.
        close(outer);
        if (!words.isEmpty()) {
            copied.add(name);
            add(
                    replacing < 0 ? words : renamed(words, statement.subList(replacing + 1, statement.size())),
                    copy,
                    depth + 1);
        } else if (!name.matches("SQL[CD]A|DFH.*")) {
            sentences.add(new Sentence(List.of(), copy));
        }
    }

    private static List<String> renamed(List<String> words, List<String> phrase) {
        List<String> pairs =
                phrase.stream().filter(word -> !word.matches("==|[()]")).toList();
        List<String> result = new ArrayList<>(words);
        for (int by = 1; by + 1 < pairs.size(); by++) {
            String from = pairs.get(by - 1);
            String to = pairs.get(by + 1);
            boolean partial =
                    from.startsWith(":") || (by > 1 && pairs.get(by - 2).matches("LEADING|TRAILING"));
            if (pairs.get(by).equals("BY")) {
                result.replaceAll(word -> partial || word.equals(from) ? word.replace(from, to) : word);
            }
        }
        return result;
    }
}
