package dev.cobtab.handover.cobol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The words up to a period.
 *
 * @param copy the program's own COPY statement that brought it in, or null
 */
record Sentence(List<String> words, @Nullable Copy copy) {
    /** One COPY statement. Two of one member are not the same. */
    static final class Copy {
        final String member;
        final boolean replaces;
        final boolean isMissing;

        Copy(String member, boolean replaces, boolean isMissing) {
            this.member = member;
            this.replaces = replaces;
            this.isMissing = isMissing;
        }
    }

    String word(int index) {
        return index >= 0 && index < words.size() ? words.get(index) : "";
    }

    /** The first word after a keyword that is not one of the optional ones, or empty. */
    String after(String keyword, String... optional) {
        int at = words.indexOf(keyword);
        if (at < 0) {
            return "";
        }
        do {
            at++;
        } while (List.of(optional).contains(word(at)));
        return word(at);
    }

    /** Its level number, or 0 if it is no entry. */
    int level() {
        String first = word(0);
        return first.length() <= 2 && !first.isEmpty() && first.chars().allMatch(c -> c >= '0' && c <= '9')
                ? Integer.parseInt(first)
                : 0;
    }

    /** Whether it stands for a member that is not there. */
    boolean isGap() {
        return words.isEmpty();
    }
}
