package dev.cobtab.handover;

import dev.cobtab.handover.cobol.FileUse;
import dev.cobtab.handover.cobol.ProgramOutline;
import java.util.List;

/** One thing that a member says of a data set. */
public sealed interface Fact {
    /** The member, or the job, that says it. */
    String source();

    /** Those of a catalog come first. */
    enum Authority {
        CATALOG,
        DEFINITION,
        JOB
    }

    record Key(String source, Authority authority, int length, int offset) implements Fact {}

    /** @param length of its longest record, without a descriptor word */
    record Length(String source, Authority authority, int length, boolean mayVary) implements Fact {}

    record Count(String source, long records) implements Fact {}

    /**
     * Another data set has the same records.
     *
     * @param how what copies them, such as REPRO
     * @param fills whether this one is written from the other
     */
    record Copy(String source, String how, String other, boolean fills) implements Fact {}

    /** A batch step, or CICS, gives it to a program. */
    record Use(String source, Member program, ProgramOutline outline, FileUse file) implements Fact {}

    /** What writes it makes records of its own, which no layout need describe. */
    record Reshaped(String source, String how) implements Fact {}

    /** It is loaded into one of these tables, or unloaded from it. */
    record Unload(String source, List<String> tables) implements Fact {}
}
