package dev.cobtab.survey;

import dev.cobtab.handover.Chains;
import dev.cobtab.handover.DataSets;
import dev.cobtab.handover.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the data sets that a file may be, by its name. */
final class DataSetNames {
    /** Qualifiers and extensions that say how a file is stored, and not what it holds. */
    private static final Pattern STORAGE = Pattern.compile(
            "PS|DAT|DATA|BIN|TXT|EBC|EBCDIC|ASC|ASCII|GZ|RAW|SEQ|FLAT|VB|FB|RDW|VSAM|KSDS|ESDS|RRDS|CLUSTER|FILE|UNL|UNLD|UNLOAD|SYSREC|G\\d{4}V\\d\\d");

    /** Any file may end in one of these. */
    private static final Pattern VAGUE = Pattern.compile(
            "(?i)init|bkup|backup|old|new|copy|extract|master|mast|daily|sorted|temp|work|in|out|input|output|data|file|.{1,2}|.?\\d+");

    /** What a transfer adds to a name. */
    private static final Pattern SUFFIX = Pattern.compile("\\.(DAT|BIN|TXT|EBC|EBCDIC|GZ|RAW|G\\d{4}V\\d\\d)$");

    private final Set<String> names;
    private final Map<String, List<String>> byLastWord = new HashMap<>();

    DataSetNames(DataSets dataSets) {
        names = dataSets.names();
        for (String name : names) {
            List<String> words = words(name);
            if (!words.isEmpty() && !name.startsWith(Chains.ASSIGNED) && !name.contains(" ")) {
                byLastWord
                        .computeIfAbsent(words.get(words.size() - 1), word -> new ArrayList<>())
                        .add(name);
            }
        }
    }

    static String fileName(Member file) {
        return String.valueOf(file.path().getFileName()).toUpperCase(Locale.ROOT);
    }

    static boolean isVague(String word) {
        return VAGUE.matcher(word).matches();
    }

    /** The qualifiers that say what it holds. */
    static List<String> words(String name) {
        List<String> all =
                Stream.of(name.split("[._()]+")).filter(word -> !word.isEmpty()).toList();
        List<String> telling = all.stream()
                .filter(word -> !word.startsWith("&") && !STORAGE.matcher(word).matches())
                .toList();
        return telling.isEmpty() && !all.isEmpty() ? all.subList(0, 1) : telling;
    }

    /** The one that has its very name, but for what a transfer adds. */
    List<String> exact(Member file) {
        String name = fileName(file)
                .replaceFirst("\\([-+]?\\d+\\)", "")
                .replace('(', '.')
                .replace(")", "");
        while (!names.contains(name)) {
            String shorter = SUFFIX.matcher(name).replaceFirst("");
            if (shorter.equals(name)) {
                return List.of();
            }
            name = shorter;
        }
        return List.of(name);
    }

    /** Those whose names end as its does, as far as any: in all of its words, or in all but its first. */
    List<String> alike(Member file) {
        List<String> own = words(fileName(file));
        List<String> found = new ArrayList<>();
        int most = 0;
        for (String name : byLastWord.getOrDefault(KeyNames.last(own), List.of())) {
            List<String> other = words(name);
            int shared = 0;
            while (shared < Math.min(own.size(), other.size())
                    && own.get(own.size() - 1 - shared).equals(other.get(other.size() - 1 - shared))) {
                shared++;
            }
            boolean agrees = shared == own.size()
                    || (shared == other.size() && name.startsWith("&"))
                    || (shared == own.size() - 1 && shared > 1);
            if (agrees && shared >= most && !(shared == 1 && isVague(own.get(own.size() - 1)))) {
                if (shared > most) {
                    found.clear();
                }
                found.add(name);
                most = shared;
            }
        }
        return found;
    }

    /** The files of its name that programs assign, or that CICS gives them. */
    List<String> assigned(Member file) {
        return Stream.of(fileName(file), String.join(".", words(fileName(file))))
                .map(name -> Chains.ASSIGNED + name)
                .filter(names::contains)
                .limit(1)
                .toList();
    }
}
