package dev.cobtab.copybook.cobol;

import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds edited pictures that look written for the other decimal mark. DECIMAL-POINT IS COMMA is in the program and not
 * in the copybook, and the wrong mark shifts every value by a power of ten.
 */
final class DecimalMarks {
    private static final int GROUP = 3;
    private static final Pattern END_OF_DIGITS = Pattern.compile("(?<=[9Z*)])B*(CR|DB|[-+])?$|$");

    private DecimalMarks() {}

    /** The fault in the first such picture at or below a node. A FILLER gives no value, so it has none. */
    static Optional<Diagnostic> firstDoubt(TreeNode node) {
        Picture picture = node.picture;
        Token token = node.entry.picture;
        if (picture == null || token == null) {
            return node.children.stream()
                    .flatMap(child -> firstDoubt(child).stream())
                    .findFirst();
        }
        boolean read = picture.category() == Picture.Category.EDITED && !node.entry.name.equals(Entry.FILLER);
        return Optional.ofNullable(read ? doubt(picture, token) : null);
    }

    private static @Nullable Diagnostic doubt(Picture picture, Token token) {
        String symbols = picture.symbols();
        char separator = Picture.otherMark(picture.point());
        int pointAt = symbols.indexOf(picture.point());
        int separatorAt = symbols.indexOf(separator);
        if (pointAt >= 0) {
            boolean groups =
                    digits(symbols, pointAt, symbols.length()) == GROUP && suppressesBeforeNine(symbols, pointAt);
            if (!groups && separatorAt < pointAt) {
                return null;
            }
            return token.fault("the " + name(picture.point()) + " in the picture " + token.text()
                            + " cannot be its decimal mark")
                    .help(Picture.tryOtherMark(picture.point()));
        }
        // A V settles the scale, and so does a separator that comes twice, as in 99,99,999.
        if (separatorAt < 0
                || separatorAt != symbols.lastIndexOf(separator)
                || symbols.indexOf('V') >= 0
                || !marksAFraction(symbols, separatorAt)) {
            return null;
        }
        String whole = END_OF_DIGITS.matcher(token.text()).replaceFirst("V$0");
        return token.fault("the " + name(separator) + " in the picture " + token.text()
                        + " groups no thousands, so it may be the decimal mark")
                .help(Picture.tryOtherMark(picture.point()))
                .help("if the number is whole, end its digits with V: --replace "
                        + Words.shellWord(token.text() + "=" + whole));
    }

    private static boolean marksAFraction(String symbols, int at) {
        int after = digits(symbols, at, symbols.length());
        if (after == 0 || suppressesBeforeNine(symbols, at)) {
            return false;
        }
        return after != GROUP || (digits(symbols, 0, at) > GROUP && symbols.indexOf('9', at) >= 0);
    }

    /** COBOL suppresses zeros after the decimal mark only in a picture that has no 9, so this mark is not it. */
    private static boolean suppressesBeforeNine(String symbols, int at) {
        return symbols.indexOf('9', at) > at + 1
                && symbols.charAt(at + 1) != '9'
                && Storage.Edited.isDigitPosition(symbols, at + 1);
    }

    private static int digits(String symbols, int from, int to) {
        return (int) IntStream.range(from, to)
                .filter(at -> Storage.Edited.isDigitPosition(symbols, at))
                .count();
    }

    private static String name(char mark) {
        return mark == '.' ? "point" : "comma";
    }
}
