package dev.cobtab.diagnostic;

/** Where a fault is. */
public sealed interface Place {
    Place NOWHERE = new Nowhere();

    record Nowhere() implements Place {}

    /** A span of one line of a copybook, job file, CSV file or expression. Lines and columns count from 1. */
    record Source(String file, int line, int column, int length, String text) implements Place {
        public String fileAndLine() {
            return file + ":" + line;
        }

        /** The part of this line that starts {@code offset} characters after this span does. */
        public Source within(int offset, int width) {
            return new Source(file, line, column + offset, width, text);
        }
    }

    /**
     * Bytes of a data file.
     *
     * @param offset the position in the file of the first byte shown
     * @param hex the bytes to show, two digits each
     * @param mark the index among them of the byte at fault, or -1
     */
    record Bytes(String file, long record, long offset, String hex, int mark, String label) implements Place {}

    /** A place that has no text to show, such as "AMT.csv, row 12". */
    record Named(String description) implements Place {}
}
