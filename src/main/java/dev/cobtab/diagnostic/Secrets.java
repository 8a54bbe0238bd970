package dev.cobtab.diagnostic;

/** Keeps passwords out of messages and manifests. */
public final class Secrets {
    private Secrets() {}

    /** The text with the password of any connection URL in it replaced by stars. */
    public static String mask(String text) {
        if (!text.contains("jdbc:") && !text.contains("://")) {
            return text;
        }
        return text.replaceAll(
                        "(?i)([?&;:,(][\\w.-]*(?:password|passwd|pwd|secret|token|credential)[\\w.-]*\\s*=\\s*)(\\{[^}]*}|[^&;\\n]*)",
                        "$1***")
                .replaceAll("(://[^/:@\\s]*:)[^\\s?;]*@", "$1***@")
                .replaceAll("(?i)(jdbc:oracle:\\w+:[^/@\\s]+/)[^\\s]*@", "$1***@");
    }
}
