package dev.cobtab.diagnostic;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passwords out of messages and manifests. */
public final class Secrets {
    public static final String MASK = "***";

    /** The ways in which a URL holds a password, each with the password as its group. */
    private static final List<String> FORMS = List.of(
            "(?i)[?&;:,(][\\w.-]{0,40}(?:password|passwd|pwd|secret|token|credential)[\\w.-]{0,40}\\s*=\\s*(\\{[^}]*}|[^&;\\n]*)",
            "://[^/:@\\s]*:([^\\s?;]*)@",
            "(?i)jdbc:oracle:\\w+:[^/@\\s]+/(\\S*)@");

    private Secrets() {}

    /** The text with the password of any connection URL in it replaced by stars. */
    public static String mask(String text) {
        if (!mayHoldUrl(text)) {
            return text;
        }
        for (String form : FORMS) {
            text = Pattern.compile(form)
                    .matcher(text)
                    .replaceAll(found ->
                            Matcher.quoteReplacement(found.group().substring(0, found.start(1) - found.start())
                                    + MASK
                                    + found.group().substring(found.end(1) - found.start())));
        }
        return text;
    }

    /** Whether {@link #mask} has put stars into a text. */
    public static boolean isMasked(String text) {
        return mayHoldUrl(text) && in(text).contains(MASK);
    }

    /** The passwords in a URL. */
    public static List<String> in(String url) {
        return FORMS.stream()
                .flatMap(form -> Pattern.compile(form).matcher(url).results())
                .map(found -> found.group(1))
                .toList();
    }

    /** A masked URL without the stars, so that the password can come from elsewhere. */
    public static String withoutMasked(String url) {
        return url.replaceAll("[\\w.-]+=\\*\\*\\*[&;]?", "")
                .replaceAll("[:/]\\*\\*\\*@", "@")
                .replaceAll("[?&;]$", "");
    }

    private static boolean mayHoldUrl(String text) {
        return text.contains("jdbc:") || text.contains("://");
    }
}
