package dev.cobtab.survey;

import java.util.List;

/**
 * All that a survey found.
 *
 * @param leftOut the copies of other files, in words
 * @param absent the clusters that have no file
 * @param problems the members that could not be read
 * @param unused the files that are neither data nor in a language that it reads
 */
public record SurveyResult(
        List<SurveyedFile> files,
        List<String> leftOut,
        List<String> absent,
        List<String> problems,
        List<String> unused) {
    public long doubts() {
        return files.stream().filter(file -> !file.doubt.isEmpty()).count();
    }
}
