package dev.cobtab.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps passwords out of messages and manifests. Where it is not plain how far one goes, the longer reading holds. */
public final class Secrets {
    public static final String MASK = "***";

    private static final String WORD =
            "(?:password|passwd|passphrase|passcode|pwd|secret|token|credentials?|api[_-]?key|private_?key_base64)";
    private static final String NAME = "(?:[\\w.-]{0,40}" + WORD + "[\\w.-]{0,40}|pass|private_?key)\\s*=[ \\t]*";

    /** Inside braces or quotes a delimiter ends nothing, and a doubled closing mark stands for itself. */
    private static final String QUOTED = "(?:\\{(?:[^}]++|}})*+}|\"[^\"\\n]*+\"|'[^'\\n]*+')?+";

    private static final String NEXT_NAME = " *[\\w.-]+ *=";

    /** A port, and then a setting or other words: an @ after that is in a value, as in user=me@server. */
    private static final String NO_PORT = "(?!\\d{1,5}(?:[/?;,:\\\\][^@\\n]*?)?(?:[?;&:][\\w.-]+=|\\s))";

    /** Up to the @ before the host, which is the last before the settings begin. */
    private static final String BEFORE_HOST =
            "(" + QUOTED + "[^@\\n]*+(?:@(?![^@\\n]*[?;&:][\\w.-]+=)[^@\\n]*+(?=@))*+)@";

    /** The ways in which a URL holds a password, each with the password as its group. A path has lost one slash of two. */
    private static final List<String> IN_URL = List.of(
            "[?&]" + NAME + "(" + QUOTED + "[^\\n]*?)(?=&" + NEXT_NAME + "|&?$)",
            "[;:,(/] *" + NAME + "(" + QUOTED + "[^\\n]*?)(?=;" + NEXT_NAME + "|;?$)",
            "\\w://?[^/:\\s;?=\\[(]*:" + NO_PORT + BEFORE_HOST,
            "jdbc:oracle:\\w+:[^/@\\n]+/" + BEFORE_HOST);

    /** A key of a job file that is named for what it holds. */
    private static final String IN_YAML = WORD + "[\"']?[ \\t]*:[ \\t]+([^\\n]+)";

    /** A shorter piece would turn up in any message. */
    private static final int SHORTEST_PIECE = 3;

    private record Span(int from, int to) {}

    private Secrets() {}

    /** The text with the password of any connection URL in it replaced by stars. */
    public static String mask(String text) {
        return mayHoldUrl(text) ? starred(text, IN_URL) : text;
    }

    /** The same for a line of a file, where {@code password: ...} is one too. */
    public static String maskLine(String line) {
        return starred(mask(line), List.of(IN_YAML));
    }

    /** Whether a parameter's name, such as DB_PASSWORD, says that it holds one. */
    public static boolean isNameOfSecret(String name) {
        return name.matches("(?is).*" + WORD + "|(.*[_.-])?(pass|pw)");
    }

    /**
     * Masks what a driver or a server says. It may have decoded a password, or cut it at a delimiter and shown a piece
     * as a port or a setting.
     */
    public static String mask(String text, List<String> passwords) {
        List<String> spellings = new ArrayList<>();
        for (String password : passwords) {
            for (String spelling : spellings(password)) {
                spellings.add(spelling);
                Stream.of(spelling.split("[;&?/@:=,#(){}\"'\\s]+", -1))
                        .filter(piece -> piece.length() >= SHORTEST_PIECE)
                        .forEach(spellings::add);
            }
        }
        spellings.sort(Comparator.comparingInt(String::length).reversed());
        String masked = mask(text);
        for (String spelling : spellings) {
            masked = masked.replaceAll("(?iu)" + Pattern.quote(spelling), MASK);
        }
        return masked;
    }

    /** A password as it is, and as it is with the escapes of a URL put in or taken out. */
    public static List<String> spellings(String password) {
        List<String> all = new ArrayList<>(List.of(password, URLEncoder.encode(password, UTF_8)));
        if (password.matches("(?s)\\{.*}|\".*\"|'.*'")) {
            all.add(password.substring(1, password.length() - 1).replace("}}", "}"));
        }
        all.add(URLDecoder.decode(password.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
        return all.stream().filter(spelling -> !spelling.isBlank()).distinct().toList();
    }

    /** Whether {@link #mask} has put stars into a text. */
    public static boolean isMasked(String text) {
        return mayHoldUrl(text) && in(text).stream().anyMatch(found -> found.startsWith(MASK));
    }

    /** The passwords in a URL. */
    public static List<String> in(String url) {
        return spans(url, mayHoldUrl(url) ? IN_URL : List.of()).stream()
                .map(span -> url.substring(span.from, span.to))
                .toList();
    }

    /** A masked URL without the stars, so that the password can come from elsewhere. */
    public static String withoutMasked(String url) {
        return url.replaceAll("[\\w.-]+=\\*\\*\\*[&;]?", "")
                .replaceAll("[:/]\\*\\*\\*@", "@")
                .replaceAll("[?&;]$", "");
    }

    /** All forms are sought in the text as it was given, so that masking one cannot hide a part of another. */
    private static List<Span> spans(String text, List<String> forms) {
        List<Span> spans = new ArrayList<>();
        for (String form : forms) {
            Matcher found = Pattern.compile(form, Pattern.CASE_INSENSITIVE | Pattern.MULTILINE | Pattern.UNIX_LINES)
                    .matcher(text);
            while (found.find()) {
                spans.add(new Span(found.start(1), found.end(1)));
            }
        }
        spans.sort(Comparator.comparingInt(Span::from));
        return spans;
    }

    private static String starred(String text, List<String> forms) {
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (Span span : spans(text, forms)) {
            if (span.from > done) {
                masked.append(text, done, span.from).append(MASK);
            }
            done = Math.max(done, span.to);
        }
        return masked.append(text, done, text.length()).toString();
    }

    private static boolean mayHoldUrl(String text) {
        return text.contains(":/") || text.toLowerCase(Locale.ROOT).contains("jdbc:");
    }
}
