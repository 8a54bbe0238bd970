package dev.cobtab.normalize;

/** What becomes of a record with a bad field. */
public enum OnError {
    REJECT,
    NULL,
    FAIL
}
