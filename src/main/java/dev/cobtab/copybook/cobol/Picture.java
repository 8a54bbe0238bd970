package dev.cobtab.copybook.cobol;

import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Limit;
import org.jspecify.annotations.Nullable;

/**
 * A PICTURE with its repeat counts written out.
 *
 * @param symbols one character for each symbol; CR and DB are two, and every currency sign is $
 */
record Picture(Category category, String symbols, char point) {
    enum Category {
        TEXT,
        NATIONAL,
        GRAPHIC,
        UTF_8,
        NUMERIC,
        EDITED,
        FLOAT
    }

    private static final String SYMBOLS = "9XAZ*B0/,.+-$EVPSNGUCRD";
    private static final String FORMS = "write it like X(10), S9(7)V99 or ZZ,ZZ9.99-";

    static Picture parse(Token token, Constants constants, char point, String currencySigns) {
        String text = token.text();
        StringBuilder symbols = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            int close = c == '(' ? text.indexOf(')', at) : 0;
            if (close < 0 || (c == '(' && symbols.isEmpty())) {
                throw token.fault("the picture " + text + " has a ( that is not closed or repeats nothing")
                        .help(FORMS)
                        .inputFault();
            } else if (c == '(') {
                long count = constants.count(text.substring(at + 1, close), token);
                Limit.RECORD_BYTES.check(symbols.length() + count - 1, token.place());
                if (count < 1) {
                    throw token.fault("the picture " + text + " repeats a symbol " + count + " times")
                            .help(FORMS)
                            .inputFault();
                }
                symbols.append(symbols.substring(symbols.length() - 1).repeat((int) count - 1));
                at = close;
            } else if (currencySigns.indexOf(c) >= 0 || Character.getType(c) == Character.CURRENCY_SYMBOL) {
                symbols.append('$');
            } else if (SYMBOLS.indexOf(c) >= 0) {
                symbols.append(c);
            } else {
                throw token.fault("the picture " + text + " holds " + c + ", which is not a picture symbol")
                        .help(FORMS)
                        .inputFault();
            }
        }
        Category category = categorize(symbols.toString(), point);
        if (category == null) {
            throw token.fault("the picture " + text + " is not valid")
                    .help(categorize(symbols.toString(), otherMark(point)) != null ? tryOtherMark(point) : FORMS)
                    .inputFault();
        }
        Picture picture = new Picture(category, symbols.toString(), point);
        if (category == Category.NUMERIC || category == Category.EDITED) {
            Limit.DIGITS.check(picture.digits().precision(), token.place());
        }
        return picture;
    }

    static char otherMark(char point) {
        return point == '.' ? ',' : '.';
    }

    static String tryOtherMark(char point) {
        return point == '.'
                ? "if the program says DECIMAL-POINT IS COMMA, pass --decimal-comma"
                : "unless the program says DECIMAL-POINT IS COMMA, leave out --decimal-comma";
    }

    private static @Nullable Category categorize(String symbols, char point) {
        if (hasAny(symbols, "XA")) {
            return hasOnly(symbols, "XA9B0/") ? Category.TEXT : null;
        } else if (hasAny(symbols, "N")) {
            return hasOnly(symbols, "NB0/") ? Category.NATIONAL : null;
        } else if (hasAny(symbols, "G")) {
            return hasOnly(symbols, "GB") ? Category.GRAPHIC : null;
        } else if (hasAny(symbols, "U")) {
            return hasOnly(symbols, "U") ? Category.UTF_8 : null;
        } else if (hasOnly(symbols, "9SVP")) {
            return symbols.matches("S?(9++V?9*+|V9++|V?P++9++|9++P++V?)") ? Category.NUMERIC : null;
        } else if (hasAny(symbols, "E")) {
            return symbols.matches("[-+](9{1,16}[.,V]?9{0,16}|[.,V]9{1,16})E[-+]99") ? Category.FLOAT : null;
        }
        String body =
                symbols.endsWith("CR") || symbols.endsWith("DB") ? symbols.substring(0, symbols.length() - 2) : symbols;
        long points = body.chars().filter(c -> c == point || c == 'V').count();
        // A separator that follows the decimal point shows that the two marks are the other way round.
        boolean swapped = point == '.' && body.indexOf('.') >= 0 && body.indexOf(',', body.indexOf('.')) >= 0;
        boolean valid =
                hasOnly(body, "9Z*B0/,.+-$VP") && points <= 1 && !swapped && !body.matches(".*[9Z*][^-+]*+[-+].+");
        return valid && new Picture(Category.EDITED, symbols, point).digits().count() > 0 ? Category.EDITED : null;
    }

    private static boolean hasAny(String symbols, String wanted) {
        return wanted.chars().anyMatch(c -> symbols.indexOf(c) >= 0);
    }

    private static boolean hasOnly(String symbols, String allowed) {
        for (int i = 0; i < symbols.length(); i++) {
            if (allowed.indexOf(symbols.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    /** The symbols that take a position in the record. */
    String stored() {
        return symbols.replace("S", "").replace("V", "").replace("P", "");
    }

    Storage.Digits digits() {
        int count = 0;
        int scale = 0;
        boolean fraction = false;
        for (int at = 0; at < symbols.length() && symbols.charAt(at) != 'E'; at++) {
            char c = symbols.charAt(at);
            if (Storage.Edited.isDigitPosition(symbols, at)) {
                count++;
                scale += fraction ? 1 : 0;
            } else if (c == 'P') {
                fraction |= count == 0;
                scale += fraction ? 1 : -1;
            } else if (c == 'V' || c == point) {
                fraction = true;
            }
        }
        return new Storage.Digits(count, scale, hasAny(symbols, "S+-CD"));
    }
}
