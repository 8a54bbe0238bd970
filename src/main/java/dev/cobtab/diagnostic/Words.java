package dev.cobtab.diagnostic;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.IntStream;

/** Small pieces of wording that many messages share. */
public final class Words {
    private static final int LONGEST_LIST = 12;

    private Words() {}

    /** 1,042 in every locale. */
    public static String number(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        int firstDigit = value < 0 ? 1 : 0;
        for (int at = digits.length() - 3; at > firstDigit; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** "1 record", "1,042 records". */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String hex(byte[] data, int from, int to) {
        return HexFormat.of().withUpperCase().formatHex(data, from, to);
    }

    /** The first few names, with commas. */
    public static String list(Collection<String> names) {
        String first = names.stream().limit(LONGEST_LIST).collect(joining(", "));
        return names.size() > LONGEST_LIST ? first + " and " + (names.size() - LONGEST_LIST) + " more" : first;
    }

    /** A user's value in quotes, cut to a length that suits a message. */
    public static String quote(String value) {
        return "'" + (value.length() > 60 ? cut(value) : value) + "'";
    }

    /** A password is masked first, as the cut could take away what shows it to be one. */
    private static String cut(String value) {
        String masked = Secrets.mask(value);
        return masked.length() > 60 ? masked.substring(0, 57) + "..." : masked;
    }

    /** Text that a POSIX shell reads as one word. */
    public static String shellWord(String word) {
        if (word.matches("[\\w@%+=:,./-]+")) {
            return word;
        }
        return word.matches("[^\"$`\\\\!]*") ? '"' + word + '"' : "'" + word.replace("'", "'\\''") + "'";
    }

    /** Keeps the control characters of users' files away from the terminal. */
    public static String printable(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] != '\n' && Character.isISOControl(characters[i])) {
                characters[i] = '?';
            }
        }
        return new String(characters);
    }

    /** The help for a name that is not known: the nearest valid one, or else the choices. */
    public static String suggest(String wrong, Collection<String> valid) {
        String nearest = null;
        int best = Math.max(2, wrong.length() / 3) + 1;
        for (String name : valid) {
            int distance = distance(wrong.toUpperCase(Locale.ROOT), name.toUpperCase(Locale.ROOT));
            if (distance < best) {
                best = distance;
                nearest = name;
            }
        }
        if (nearest != null) {
            return "did you mean " + nearest + "?";
        }
        return valid.isEmpty() ? "there is none to choose from here" : "choose from: " + list(valid);
    }

    private static int distance(String a, String b) {
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= Math.min(a.length(), 200); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[b.length()];
    }
}
