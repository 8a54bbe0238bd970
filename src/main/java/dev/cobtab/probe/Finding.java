package dev.cobtab.probe;

/**
 * One thing that a sample shows.
 *
 * @param text holds none of the file's data
 * @param values what it rests on, where that is data from the file; or empty
 */
public record Finding(Topic topic, Certainty certainty, String text, String values) {
    public enum Topic {
        FORMAT("Record format"),
        CHARSET("Characters"),
        DAMAGE("Damage"),
        COPYBOOKS("Copybooks"),
        /** How many records fit. */
        FIT("Fit"),
        /** What does not fit, or fits in doubt. */
        MISFIT("Fit"),
        /** What has to be said for it to fit. */
        OPTIONS("Fit"),
        RULES("REDEFINES"),
        FIELDS("Fields"),
        /** What the bytes leave open. While there is any, no command is given. */
        DOUBTS("Not settled");

        private final String label;

        Topic(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public enum Certainty {
        /** Counted or seen in the sample. */
        SEEN(""),
        LIKELY("likely"),
        GUESS("guess");

        private final String label;

        Certainty(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public static Finding seen(Topic topic, String text) {
        return new Finding(topic, Certainty.SEEN, text, "");
    }

    public static Finding likely(Topic topic, String text) {
        return new Finding(topic, Certainty.LIKELY, text, "");
    }

    public static Finding guess(Topic topic, String text) {
        return new Finding(topic, Certainty.GUESS, text, "");
    }

    public static Finding doubt(String text) {
        return seen(Topic.DOUBTS, text);
    }

    public Finding with(String data) {
        return new Finding(topic, certainty, text, data);
    }

    public String sentence() {
        return (certainty == Certainty.SEEN ? "" : certainty.label + ": ")
                + text
                + (values.isEmpty() ? "" : ": " + values);
    }
}
