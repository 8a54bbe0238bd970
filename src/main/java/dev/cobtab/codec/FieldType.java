package dev.cobtab.codec;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DatePattern;
import dev.cobtab.table.TypedAs;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What --field says about a field that its copybook cannot. */
public sealed interface FieldType {
    enum Plain implements FieldType {
        TEXT,
        NUMBER,
        HEX,
        SKIP
    }

    record Dated(ColumnType type, DatePattern pattern) implements FieldType {}

    record Encoded(CodePage page) implements FieldType {}

    static FieldType parse(String spelling) {
        Matcher parts = Pattern.compile("(?s)\\s*(\\w+)\\s*(?:\\((.*)\\))?\\s*").matcher(spelling);
        String word = parts.matches() ? parts.group(1).toLowerCase(Locale.ROOT) : "";
        String argument =
                word.isEmpty() || parts.group(2) == null ? "" : parts.group(2).replaceAll("^(['\"])(.*)\\1$", "$2");
        return switch (argument.isEmpty() ? word : word + "()") {
            case "text", "number", "hex", "skip" -> Plain.valueOf(word.toUpperCase(Locale.ROOT));
            case "date()", "timestamp()" -> {
                ColumnType.Kind kind = ColumnType.parse(word).kind();
                DatePattern pattern = new DatePattern(argument, kind);
                yield new Dated(TypedAs.dated(kind, pattern).type(), pattern);
            }
            case "encoding()" -> new Encoded(CodePage.named(argument));
            default ->
                throw new BadValue(Words.quote(spelling)
                        + " is not one of text, number, hex, skip, date(FORMAT), timestamp(FORMAT), encoding(NAME)");
        };
    }
}
