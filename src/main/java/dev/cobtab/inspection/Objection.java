package dev.cobtab.inspection;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.probe.Finding;
import dev.cobtab.probe.Shifts;

/**
 * Why a reading cannot be the right one for a file.
 *
 * @param evidence holds none of the file's data
 * @param mend what to do about it
 */
record Objection(Finding.Topic topic, String what, String evidence, String mend) {
    static final String TRANSFER_AGAIN = "no option mends that: transfer the file again in binary";

    static Objection ofReading(String what, String evidence, String mend) {
        return new Objection(Finding.Topic.MISFIT, what, evidence, mend);
    }

    static Objection ofDamage(String what, String evidence, String mend) {
        return new Objection(Finding.Topic.DAMAGE, what, evidence, mend);
    }

    /** @param where the part of the file that it holds for, as words to add; or empty */
    static Objection ofStep(Shifts.Shift shift, String where) {
        return ofDamage(
                "the records are out of step" + where + ": they fit when read " + Words.count(shift.by(), "byte")
                        + " later",
                shift.evidence(),
                "if the file has a header, pass --skip-start with its length; if not, bytes were lost or added, so transfer it again in binary");
    }

    Diagnostic diagnostic(String file) {
        Diagnostic told = Diagnostic.of(what).at(file);
        return (evidence.isEmpty() ? told : told.note(evidence)).help(mend);
    }

    Finding finding() {
        return Finding.likely(topic, what + (evidence.isEmpty() ? "" : " (" + evidence + ")") + "; " + mend);
    }
    /** Whether a finding has said the same already. */
    boolean repeats(Finding said) {
        return said.topic() == topic && said.text().equals(what);
    }
}
