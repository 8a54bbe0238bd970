package dev.cobtab.job;

import dev.cobtab.survey.SurveyResult;
import dev.cobtab.survey.SurveyedFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a survey wrote into its migration file.
 *
 * @param settled the names of the files that have no doubt
 * @param doubts those of the others, each with its doubt
 */
public record Surveying(List<String> settled, Map<String, String> doubts) {
    static Surveying of(SurveyResult found) {
        List<String> settled = new ArrayList<>();
        Map<String, String> doubts = new LinkedHashMap<>();
        for (SurveyedFile file : found.files()) {
            if (file.doubt().isEmpty()) {
                settled.add(file.name());
            } else {
                doubts.put(file.name(), file.doubt());
            }
        }
        return new Surveying(List.copyOf(settled), Collections.unmodifiableMap(doubts));
    }
}
