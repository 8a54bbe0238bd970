package dev.cobtab.survey;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gives each file a name that a table can have: the last words of its own, as many as tell it from the others. */
final class FileNames {
    private static final int LONGEST = 40;

    private FileNames() {}

    static void assign(List<SurveyedFile> files) {
        Map<SurveyedFile, List<String>> words = new LinkedHashMap<>();
        files.forEach(file -> words.put(
                file, DataSetNames.words(DataSetNames.fileName(file.data).replace("_", "-"))));
        Map<String, List<SurveyedFile>> byName = new LinkedHashMap<>();
        words.forEach((file, own) -> byName.computeIfAbsent(spelled(own, 1), name -> new ArrayList<>())
                .add(file));
        Set<String> taken = new HashSet<>();
        byName.forEach((name, namesakes) -> {
            boolean needsMore = DataSetNames.isVague(name)
                    || namesakes.stream()
                                    .map(other -> spelled(words.getOrDefault(other, List.of()), 2))
                                    .distinct()
                                    .count()
                            > 1;
            for (SurveyedFile file : namesakes) {
                String stem = spelled(words.getOrDefault(file, List.of()), needsMore ? 2 : 1);
                file.name = stem;
                for (int number = 2; !taken.add(file.name); number++) {
                    file.name = stem + "_" + number;
                }
            }
        });
    }

    private static String spelled(List<String> words, int last) {
        String name = String.join("_", words.subList(Math.max(0, words.size() - last), words.size()))
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_");
        name = name.substring(0, Math.min(LONGEST, name.length())).replaceAll("^_|_$", "");
        return name.isEmpty() ? "file" : name;
    }
}
