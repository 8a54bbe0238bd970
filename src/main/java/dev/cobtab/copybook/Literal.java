package dev.cobtab.copybook;

import dev.cobtab.table.Schema;
import org.jspecify.annotations.Nullable;

/** A value in a VALUE clause. The text of a hexadecimal one is its digits, and of a repeated one what ALL repeats. */
public record Literal(Kind kind, String text) {
    public enum Kind {
        NUMBER,
        TEXT,
        HEX,
        REPEATED_TEXT,
        REPEATED_HEX,
        ZERO
    }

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

    public boolean isHex() {
        return kind == Kind.HEX || kind == Kind.REPEATED_HEX;
    }
}
