package dev.cobtab.handover;

import java.util.List;
import java.util.regex.Pattern;

/** The names of the tables that SQL and utility statements speak of, without their qualifiers. The text is in upper case. */
public final class Db2Tables {
    private static final String NAME = "(?:\"?[\\w@#$&]+\"?\\s*\\.+\\s*){0,3}\"?([\\w@#$]+)\"?";
    private static final Pattern LOADED = Pattern.compile("\\bINTO\\s+TABLE\\s+" + NAME);
    private static final Pattern CREATED = Pattern.compile("\\bCREATE\\s+TABLE\\s+" + NAME);
    private static final Pattern DECLARED = Pattern.compile("\\bDECLARE\\s+" + NAME + "\\s+TABLE\\b");
    private static final Pattern MOVED =
            Pattern.compile("\\b(?:FROM|INTO)\\s+(?:TABLE\\s+)?" + NAME + "|^\\s*\\w+\\.(\\w+)\\s*$");

    private Db2Tables() {}

    public static List<String> loadedBy(String text) {
        return text.contains("LOAD") ? names(text, LOADED) : List.of();
    }

    public static List<String> createdBy(String text) {
        return text.contains("CREATE") ? names(text, CREATED) : List.of();
    }

    public static List<String> declaredBy(String text) {
        return text.contains("DECLARE") ? names(text, DECLARED) : List.of();
    }

    /** Those that a step loads or unloads. DSNTIAUL takes a bare name too. */
    static List<String> movedBy(String text) {
        return names(text, MOVED);
    }

    static String withoutComments(String text) {
        return text.replaceAll("(?m)--.*|^//\\*.*|/\\*.*?\\*/", "");
    }

    private static List<String> names(String text, Pattern pattern) {
        return pattern.matcher(withoutComments(text))
                .results()
                .map(found -> found.group(found.group(1) == null ? 2 : 1))
                .toList();
    }
}
