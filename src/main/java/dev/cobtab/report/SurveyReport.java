package dev.cobtab.report;

import dev.cobtab.diagnostic.Words;
import dev.cobtab.survey.SurveyResult;
import dev.cobtab.survey.SurveyedFile;
import java.util.List;

/** What a survey found, for the terminal. */
public final class SurveyReport {
    private SurveyReport() {}

    public static String text(SurveyResult found) {
        TextTable settled = new TextTable("lll");
        StringBuilder doubts = new StringBuilder();
        for (SurveyedFile file : found.files()) {
            if (file.doubt().isEmpty()) {
                settled.row(file.name(), file.shown(), file.layout());
            } else {
                doubts.append("  ")
                        .append(file.name())
                        .append("  ")
                        .append(file.shown())
                        .append(": ")
                        .append(file.doubt())
                        .append('\n');
            }
        }
        long count = found.files().size() - found.doubts();
        return (count == 0 ? "" : "Settled\n" + settled.render("  "))
                + (doubts.isEmpty() ? "" : "In doubt\n" + Words.printable(doubts.toString()))
                + Words.count(found.files().size(), "data file") + ": " + Words.number(count) + " settled, "
                + Words.number(found.doubts()) + " in doubt.\n"
                + listed("identical copies, left out", found.leftOut())
                + listed("keyed data sets with no file", found.absent())
                + listed("members that could not be read", found.problems())
                + listed("files not taken for data", found.unused());
    }

    private static String listed(String what, List<String> all) {
        return all.isEmpty()
                ? ""
                : "Listed at the end of the migration, " + what + ": " + Words.number(all.size()) + "\n";
    }
}
