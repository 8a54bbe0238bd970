package dev.cobtab.inspection;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.probe.Finding;

/**
 * Why a reading cannot be the right one for a file, or may not be.
 *
 * @param evidence holds none of the file's data
 * @param mend what to do about it
 */
public record Objection(Kind kind, String what, String evidence, String mend) {
    static final String TRANSFER_AGAIN = "no option mends that: transfer the file again in binary";

    enum Kind {
        READING(Finding.Topic.MISFIT),
        DAMAGE(Finding.Topic.DAMAGE),
        /** The reading may well be right, so the run goes on, and ends with something to look at. */
        DOUBT(Finding.Topic.DOUBTS);

        private final Finding.Topic topic;

        Kind(Finding.Topic topic) {
            this.topic = topic;
        }
    }

    static Objection ofReading(String what, String evidence, String mend) {
        return new Objection(Kind.READING, what, evidence, mend);
    }

    static Objection ofDamage(String what, String evidence, String mend) {
        return new Objection(Kind.DAMAGE, what, evidence, mend);
    }

    /** @param where the part of the file that it holds for, as words to add; or empty */
    static Objection ofStep(int by, String where, String evidence) {
        return ofDamage(
                "the records are out of step" + where + ": they fit when read " + Words.count(by, "byte") + " later",
                evidence,
                "if the file has a header, pass --skip-start with its length; if not, bytes were lost or added, so transfer it again in binary");
    }

    public boolean stops() {
        return kind != Kind.DOUBT;
    }

    public Diagnostic diagnostic(String file) {
        Diagnostic told = Diagnostic.of(what).at(file);
        return (evidence.isEmpty() ? told : told.note(evidence))
                .help(mend)
                .help("if you are sure of this reading, pass --no-fit-check");
    }

    public String sentence() {
        return what + (evidence.isEmpty() ? "" : " (" + evidence + ")") + "; " + mend;
    }

    Finding finding() {
        return stops() ? Finding.likely(kind.topic, sentence()) : Finding.doubt(sentence());
    }
}
