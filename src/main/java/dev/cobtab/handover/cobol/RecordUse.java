package dev.cobtab.handover.cobol;

/**
 * A record that a program takes a file's bytes for.
 *
 * @param name that of its 01, or of an FD with several
 * @param member the copybook that gives just this layout; or empty, if it takes the program's own text
 */
public record RecordUse(String name, String member, Form form) {
    public enum Form {
        /** It is all of its member, or is in the program. */
        WHOLE,
        /** It is one of its member's 01s. */
        PART,
        /** It is one run of characters, or no 01 at all. */
        BUFFER,
        /** It names a few fields, such as a key, and leaves most as one run of characters. */
        SKETCH,
        /** The member that declares it is not there. */
        MISSING
    }

    /** Whether it says too little to be taken for a layout. */
    public boolean isSketch() {
        return form == Form.SKETCH || form == Form.BUFFER;
    }
}
