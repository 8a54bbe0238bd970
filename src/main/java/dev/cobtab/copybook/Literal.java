package dev.cobtab.copybook;

import dev.cobtab.table.Schema;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value in a VALUE clause. The text of a hexadecimal one is its digits, and of a repeated one what ALL repeats. */
public record Literal(Kind kind, String text) {
    public enum Kind {
        NUMBER,
        TEXT,
        HEX,
        REPEATED_TEXT,
        REPEATED_HEX,
        ZERO,
        /** Text and bytes joined by &. Its text is the parts as COBOL spells them, such as {@code X'B4' & 'Hi'}. */
        JOINED
    }

    private static final Pattern PART = Pattern.compile("(X?)'((?:[^']++|'')*+)'");

    /** The literal that a word such as SPACES stands for, if it is such a word. */
    public static @Nullable Literal figurative(String word) {
        return switch (Schema.fold(word)) {
            case "SPACE", "SPACES" -> new Literal(Kind.REPEATED_TEXT, " ");
            case "QUOTE", "QUOTES" -> new Literal(Kind.REPEATED_TEXT, "\"");
            case "ZERO", "ZEROS", "ZEROES" -> new Literal(Kind.ZERO, "0");
            case "LOW_VALUE", "LOW_VALUES", "NULL", "NULLS" -> new Literal(Kind.REPEATED_HEX, "00");
            case "HIGH_VALUE", "HIGH_VALUES" -> new Literal(Kind.REPEATED_HEX, "FF");
            default -> null;
        };
    }

    public boolean isRepeated() {
        return kind == Kind.REPEATED_TEXT || kind == Kind.REPEATED_HEX || kind == Kind.ZERO;
    }

    /** Its bytes, once over, given the way to encode text. */
    public byte[] bytes(Function<String, byte[]> encoder) {
        if (kind != Kind.JOINED) {
            return isHex() ? HexFormat.of().parseHex(text) : encoder.apply(text);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PART.matcher(text)
                .results()
                .map(part -> new Literal(
                        part.group(1).isEmpty() ? Kind.TEXT : Kind.HEX,
                        part.group(2).replace("''", "'")))
                .forEach(part -> bytes.writeBytes(part.bytes(encoder)));
        return bytes.toByteArray();
    }

    public boolean isHex() {
        return kind == Kind.HEX || kind == Kind.REPEATED_HEX;
    }
}
