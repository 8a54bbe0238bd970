package dev.cobtab.table;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** How the numbers in a text file are spelled. */
public enum NumberStyle {
    /** A point is the decimal mark. Commas may group digits only where a point follows, so that they cannot be it. */
    PLAIN("[-+]?[1-9]\\d{0,2}(,\\d{3})+\\.\\d+|[-+]?[1-9]\\d{0,2}(,\\d{3}){2,}"),
    THOUSANDS("[-+]?[1-9]\\d{0,2}([, '\u00A0\u202F]\\d{2,3})*[, '\u00A0\u202F]\\d{3}(\\.\\d*)?"),
    DECIMAL_COMMA("[-+]?([1-9]\\d{0,2}([. '\u00A0\u202F]\\d{3})+|\\d*)(,\\d*)?([eE][-+]?\\d+)?");

    private static final Map<String, Pattern> FORMS = new ConcurrentHashMap<>();

    private final String form;

    NumberStyle(String form) {
        this.form = form;
    }

    /** The same number with a point and no grouping. Text that is no number in this style stays no number. */
    String plain(String text) {
        if (!FORMS.computeIfAbsent(form, Pattern::compile).matcher(text).matches()) {
            if (this == DECIMAL_COMMA) {
                throw new BadValue(Words.quote(text) + " is not a number under --decimal-comma");
            }
            return text;
        }
        return text.replaceAll(this == DECIMAL_COMMA ? "[. '\u00A0\u202F]" : "[, '\u00A0\u202F]", "")
                .replace(',', '.');
    }
}
