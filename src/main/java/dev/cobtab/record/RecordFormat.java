package dev.cobtab.record;

/** The ways in which a file marks off its records. */
public enum RecordFormat {
    AUTO("auto"),
    F("F"),
    V("V"),
    VB("VB"),
    VBS("VBS"),
    TEXT("text"),
    IMPLIED("implied"),
    MICROFOCUS("microfocus"),
    FUJITSU("fujitsu"),
    RELATIVE("relative"),
    RELATIVE_UNIX("relative-unix");

    private final String label;

    RecordFormat(String label) {
        this.label = label;
    }

    /** Whether the file says how long each record's data really is, rather than padding it. */
    public boolean hasTrueLengths() {
        return !isFixed() && this != TEXT;
    }

    /** Whether all records have one length. */
    public boolean isFixed() {
        return this == F || this == RELATIVE || this == RELATIVE_UNIX;
    }

    public boolean isBlocked() {
        return this == VB || this == VBS;
    }

    @Override
    public String toString() {
        return label;
    }
}
