package dev.cobtab.spec;

/** Which source bytes that no column holds are kept. */
public enum KeepBytes {
    FILLER,
    NONE,
    EXACT
}
