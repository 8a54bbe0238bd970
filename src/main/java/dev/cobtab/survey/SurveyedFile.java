package dev.cobtab.survey;

import dev.cobtab.handover.Member;
import dev.cobtab.option.Settings;
import dev.cobtab.option.SourceOptions;
import dev.cobtab.spec.SourcePlan;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a survey makes of one data file. */
public final class SurveyedFile {
    final Member data;
    final List<String> evidence = new ArrayList<>();

    /** Its fields, each with the name of the file that they refer to. */
    final Map<String, SurveyedFile> references = new LinkedHashMap<>();

    /** As far as they are known. */
    Settings options = new Settings();

    String name = "";
    String doubt = "";

    /** Null unless it has been paired with one. */
    @Nullable
    LayoutChoice layout;

    /** Whether a member names its layout, as against the bytes alone. */
    boolean isNamed;

    /** The data sets that have its records. */
    Set<String> dataSets = Set.of();

    /** None unless it is settled. */
    List<Schema> tables = List.of();

    SurveyedFile(Member data) {
        this.data = data;
    }

    public String name() {
        return name;
    }

    /** Its path within the folder. */
    public String shown() {
        return data.shown();
    }

    /** Empty if it is settled. */
    public String doubt() {
        return doubt;
    }

    /** Empty if it has none. */
    public String layout() {
        return layout == null ? "" : layout.describe();
    }

    SourcePlan plan() {
        return SourcePlan.of(SourceOptions.parse(options));
    }
}
