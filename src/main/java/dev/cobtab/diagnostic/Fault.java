package dev.cobtab.diagnostic;

/**
 * One thing wrong with one record or row, as the reject log lists it.
 *
 * @param key the record's number, or the row's
 * @param offset where the field is in a data file, or -1 for a row of a table
 * @param line the line of a CSV file, or 0
 * @param content the field's bytes in hex, or the row as CSV
 */
public record Fault(
        long key,
        String file,
        long offset,
        long line,
        String field,
        String content,
        String reason,
        Diagnostic diagnostic) {
    public Fault help(String hint) {
        return new Fault(key, file, offset, line, field, content, reason, diagnostic.help(hint));
    }
}
