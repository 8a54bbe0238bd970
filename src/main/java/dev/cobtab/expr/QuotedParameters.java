package dev.cobtab.expr;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a parameter inside a literal. It is a value and never pasted text, so it would silently stay unfilled. */
final class QuotedParameters {
    private static final Pattern LITERAL = Pattern.compile("'[^']*+'|\"[^\"]*+\"");

    /** The mark that ends one name may start the next. */
    private static final Pattern NAME = Pattern.compile("#([^#]++)(?=#)");

    private QuotedParameters() {}

    static void refuse(PlacedText expression, Environment environment) {
        Matcher literal = LITERAL.matcher(expression.text());
        Matcher found = NAME.matcher(expression.text());
        while (literal.find()) {
            found.region(literal.start(), literal.end());
            while (found.find()) {
                String name = found.group(1);
                if (name.equals(name.strip()) && environment.parameter(name) != null) {
                    throw Diagnostic.of("the parameter " + name + " is not filled in inside quotes")
                            .at(expression.place().within(found.start(), name.length() + 2))
                            .help("write the parameter outside the quotes, as in #" + name + "# or 'text' : #" + name
                                    + "#")
                            .help("for these very characters, write '#' : '" + name + "#'")
                            .inputFault();
                }
            }
        }
    }
}
