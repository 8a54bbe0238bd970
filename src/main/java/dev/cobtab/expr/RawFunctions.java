package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.function;

import dev.cobtab.codec.CodePage;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Arguments;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.List;

/** The functions on bytes. A raw value is text in hexadecimal, as a hex field and an X'..' literal are. */
final class RawFunctions {
    private RawFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                function(
                        "RawLength(raw r) -> integer",
                        "Its number of bytes.",
                        "RawLength(X'C1C2C3')",
                        "3",
                        a -> bytes(a).length),
                function(
                        "RawNumAt(raw r, number index) -> integer",
                        "The byte at an index from 0, or 0 outside it.",
                        "RawNumAt(StringToRaw('hello'), 0)",
                        "104",
                        a -> a.count(1) < 0 || a.count(1) >= bytes(a).length ? 0 : bytes(a)[a.count(1)] & 0xFF),
                function(
                        "RawToString(raw r, text encoding?) -> text",
                        "Its characters, by default in UTF-8.",
                        "RawToString(X'C1C2', 'cp037')",
                        "AB",
                        RawFunctions::decode),
                function(
                        "StringToRaw(text s, text encoding?) -> raw",
                        "Its bytes, by default in UTF-8.",
                        "StringToRaw('hello')",
                        "68656C6C6F",
                        a -> HexFormat.of().withUpperCase().formatHex(page(a).encode(a.text(0)))));
    }

    private static CodePage page(Arguments a) {
        return a.compiled(a.text(1, "utf-8"), CodePage.class, CodePage::named);
    }

    private static byte[] bytes(Arguments a) {
        try {
            return HexFormat.of().parseHex(a.text(0));
        } catch (IllegalArgumentException notHex) {
            throw new BadValue(
                    Words.quote(a.text(0)) + " is not bytes in hexadecimal; StringToRaw makes them from text");
        }
    }

    private static String decode(Arguments a) {
        try {
            return page(a).charset()
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes(a)))
                    .toString();
        } catch (CharacterCodingException malformed) {
            throw new BadValue(Words.quote(a.text(0)) + " is not text in " + page(a).name());
        }
    }
}
