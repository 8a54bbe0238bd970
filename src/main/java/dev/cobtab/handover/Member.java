package dev.cobtab.handover;

import dev.cobtab.copybook.LayoutText;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * One file of the folder.
 *
 * @param shown its path within the folder
 * @param charset that of its text
 */
public record Member(Path path, String shown, Kind kind, Charset charset, long size) {
    public enum Kind {
        DATA,
        COPYBOOK,
        PROGRAM,
        JCL,
        /** Statements of IDCAMS or SORT. */
        CONTROL,
        LISTCAT,
        CSD,
        /** A LOAD statement or DDL. */
        SQL,
        DBD,
        /** Text in none of those languages. COPY and SYSIN may still name it. */
        TEXT,
        OTHER
    }

    /** What JCL and COPY call it: its name up to the first dot, or what LIBRARY(MEMBER) has in brackets. */
    public String name() {
        return nameOf(path);
    }

    public static String nameOf(Path path) {
        String file = String.valueOf(path.getFileName()).toUpperCase(Locale.ROOT);
        int bracket = file.indexOf('(');
        if (bracket >= 0 && file.indexOf(')') > bracket) {
            return file.substring(bracket + 1, file.indexOf(')'));
        }
        return file.indexOf('.') > 0 ? file.substring(0, file.indexOf('.')) : file;
    }

    public LayoutText text() {
        return LayoutText.read(path, charset);
    }

    public List<String> lines() {
        return text().lines();
    }
}
